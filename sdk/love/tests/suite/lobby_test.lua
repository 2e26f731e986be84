local probe = require "probe"
local seamless = require "seamless"

local expect, join, lobby = probe.expect, probe.join, probe.given("LOBBY")
local tests = {}

function tests.meets_by_a_code()
  local host = join {
    lobby = lobby,
    private_room = {
      size = 2,
      levels = { "shed", "yard" },
      options = { greeting = "a=b" },
      settings = { ["player.run_speed"] = 7, ["player.collide"] = true },
    },
  }
  local code = host:state().code:lower()
  local friend = join { lobby = lobby, code = code }
  expect(friend:state(), { room = host:state().room, level = "shed" })
  expect(probe.play_until(friend, function() return friend:published("run_speed") end), "7")
  expect(friend:published("greeting"), "a=b")
  expect(probe.refusal { lobby = lobby, code = code }, { error_code = "room_full" })
  host:close()
end

function tests.lists_only_public_rooms()
  local public, private = join { lobby = lobby }, join { lobby = lobby, private_room = true }
  local list = seamless.list_rooms { lobby = lobby, connect_timeout_s = 60 }
  local rooms = probe.wait_until(function() return list:update() end)
  expect(probe.find(rooms, { name = public:state().room }), { game = "probe", size = 4 })
  expect(probe.find(rooms, { name = private:state().room }), nil)
  list:close()
  assert(not pcall(list.update, list))
end

function tests.signs_in_with_a_token()
  expect(probe.refusal { lobby = probe.given("CLOSED_LOBBY") }, { error_code = "token_required" })
  join { lobby = probe.given("CLOSED_LOBBY"), token = probe.given("TOKEN") }
end

function tests.passes_on_refusals()
  expect(probe.refusal { lobby = lobby, code = "AAAAAA" }, { error_code = "unknown_code" })
  assert(probe.refusal { lobby = lobby, party = 5 }.error_text:find("party"))
  local list = seamless.list_rooms { lobby = "nonsense://" }
  expect(probe.wait_until(function() return select(2, list:update()) end), { code = "bad_option" })
end

return tests
