local probe = require "probe"
local seamless = require "seamless"

local expect, hears, join, play_until = probe.expect, probe.hears, probe.join, probe.play_until
local tests = {}

function tests.joins_and_runs(room)
  local game = join { room = room }
  local state = game:state()
  expect(state, { room = room, mode = "probe", level = "yard", level_width = 20, tick_rate = 60, uses_aim = true })
  expect(game:players(), { { id = state.player, name = "Zoë", is_bot = false } })
  play_until(game, function() return game:own_body().x < 1 end, { left = true, right = false })
  expect(game:own_body(), { class = "player", is_player = true, facing_left = true, motion = "controlled" })
  expect(game:own_body().owner, nil)
  expect(seamless.version, probe.given("VERSION"))
end

function tests.sends_all_of_its_input(room)
  local game = join { room = room }
  play_until(game, function()
    game:send("input")
    for notice in game:notices() do
      if notice.text == "32772 -0.5 1.0 -1.0" then return true end
    end
  end, { up = true, j = true, stick_x = -0.5, stick_y = 1, aim = -math.pi / 2 })
end

function tests.carries_bytes(room)
  local game = join { room = room }
  assert(game:send("\0\255日本") and not game:send(("x"):rep(20000)))
  local message = hears(game, { kind = "message" })
  expect(message.text, "\0\255日本")
  expect(message.event, nil)
  expect(game:published("bytes"), "\0\255")
  expect(game:published("missing"), nil)
end

function tests.uses_an_ability(room)
  local game = join { room = room }
  local id = assert(game:state().player)
  expect(hears(game, { label = "wave" }, { a = true }), { kind = "event", event = "emitted", body = id, subject = 7 })
  play_until(game, function() return game:field(id, "waves") > 0 end)
end

function tests.hears_the_result(room)
  local game = join { room = room }
  game:send("bot")
  hears(game, { kind = "joined", text = "Robo" })
  expect(probe.find(game:players(), { is_bot = true }), { name = "Robo" })
  game:send("finish")
  hears(game, { kind = "result", text = "It is over" })
  expect(game:standings(), { { name = "Zoë", place = 1, score = 12.5, note = "alone" } })
end

function tests.spectates(room)
  local player = join { room = room }
  local spectator, id = join { room = room, spectate = true }, assert(player:state().player)
  spectator:watch(id)
  play_until(spectator, function() return spectator:body(id) end)
  assert(spectator:state().player == nil and spectator:own_body() == nil)
  assert(spectator:field(id, "waves") == nil and player:field(id, "waves") == 0)
end

function tests.measures_a_worse_link(room)
  local game = join { room = room, added_round_trip_ms = 200, added_loss_percent = 20 }
  play_until(game, function()
    local link = game:link()
    return link.round_trip_ms > 190 and link.loss_percent > 1 and link.inputs > 0
  end)
  expect(type(game:link().inputs), "number")
end

function tests.reconnects_with_a_ticket()
  local server, ticket = probe.given("CLOSED_SERVER"), probe.given("TICKET")
  local state, game = probe.refusal { server = server }
  expect(state, { status = "closed", error_code = "ticket_required", error_is_temporary = false })
  game:reconnect(ticket)
  play_until(game, function() return game:own_body() end)
  expect(probe.refusal { server = server, ticket = ticket }, { error_code = "ticket_used" })
end

return tests
