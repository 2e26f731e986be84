local probe = require "probe"
local seamless = require "seamless"

local expect, join = probe.expect, probe.join
local tests = {}

local function expect_error(words, action, ...)
  local arguments = { ... }
  local passes, failure = pcall(function() return (action(unpack(arguments))) end)
  assert(not passes, "it was allowed: " .. words)
  assert(tostring(failure):find("^safety_test.lua:%d+: seamless: .*" .. words), failure)
end

local function methods_of(game)
  local methods = {}
  for name, method in pairs(getmetatable(game)) do
    if type(method) == "function" and name ~= "close" then table.insert(methods, method) end
  end
  assert(#methods > 20)
  return methods
end

function tests.names_a_wrong_argument(room)
  local game = join { room = room }
  expect_error("with a colon", game.update, { left = true })
  expect_error("'lfet' is not a button", game.update, game, { lfet = true })
  expect_error("jump must be true or false, not 1", game.update, game, { jump = 1 })
  expect_error("aim must be a finite number", game.update, game, { aim = 0 / 0 })
  expect_error("the id must be a whole number", game.body, game, -1)
  expect_error("the key must be a string with no zero", game.published, game, "greeting\0")
  expect_error("the message must be a string, not nil", game.send, game)
  expect_error("into must be a table", game.bodies, game, 3)

  local server = probe.given("SERVER")
  expect_error("no option 'nmae'", seamless.connect, { server = server, nmae = "Kit" })
  expect_error("the option name must be a string", seamless.connect, { server = server, name = 7 })
  local setup = { options = { greeting = "hi\nbots=true" } }
  expect_error("no line break", seamless.connect, { server = server, private_room = setup })
  local state, refused = probe.refusal { server = server, added_loss_percent = -1 }
  expect(state, { error_code = "bad_option" })
  expect(refused:link(), { inputs = 0 })
end

function tests.survives_any_arguments(room)
  local game = join { room = room }
  local odd = { false, -1, 0, 0.5, 2 ^ 32 - 1, 2 ^ 53, 0 / 0, "", "\0", print, require("ffi").cast("void*", 1) }
  for _, method in ipairs(methods_of(game)) do
    for first = 0, #odd do
      for second = 0, #odd do
        local passes, failure = pcall(method, game, odd[first], odd[second])
        assert(passes or failure:find("seamless: "), failure)
      end
    end
  end
end

function tests.refuses_calls_once_closed(room)
  local game = join { room = room }
  local players, next_notice = game:players(), game:notices()
  game:close()
  game:close()
  expect(players, { { name = "Zoë" } })
  expect_error("has been closed", next_notice, game)
  for _, method in ipairs(methods_of(game)) do expect_error("has been closed", method, game) end
end

function tests.leaves_when_forgotten(room)
  local witness = join { room = room }
  local kept = { join { room = room } }
  probe.play_until(witness, function() return #witness:players() == 2 end)
  table.remove(kept)
  collectgarbage()
  collectgarbage()
  -- A player that only fell silent would keep its seat for 30 s.
  local given_up = witness:state().tick + 20 * witness:state().tick_rate
  probe.hears(witness, { kind = "left" })
  assert(witness:state().tick < given_up)
end

function tests.can_be_reloaded()
  package.loaded.seamless = nil
  local again = require "seamless"
  assert(again ~= seamless and again.version == seamless.version)
end

return tests
