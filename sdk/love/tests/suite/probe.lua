-- Plays sdk/bindings/tests/probe, on the servers that the environment names.
local seamless = require "seamless"

local PATIENCE_S = 60
local probe = {}

function probe.given(name)
  return (assert(os.getenv("PROBE_" .. name), "run sdk/love/check"))
end

function probe.wait_until(condition)
  local give_up = love.timer.getTime() + PATIENCE_S
  while true do
    local result = condition()
    if result then return result end
    assert(love.timer.getTime() < give_up, "it never happened")
    love.timer.sleep(0.01)
  end
end

function probe.play_until(game, condition, input)
  return probe.wait_until(function()
    assert(game:update(input) ~= "closed", game:state().error_text)
    return condition()
  end)
end

local function connect(options)
  if not options.lobby then options.server = options.server or probe.given("SERVER") end
  options.name, options.connect_timeout_s = "Zoë", PATIENCE_S
  return seamless.connect(options)
end

function probe.join(options)
  local game = connect(options)
  probe.play_until(game, function() return options.spectate and game:bodies()[1] or game:own_body() end)
  return game
end

function probe.refusal(options)
  local game = connect(options)
  probe.wait_until(function() return game:update() == "closed" end)
  return game:state(), game
end

---Whether it has all that `wanted` has, at any depth, with numbers that are near enough.
local function matches(actual, wanted)
  if type(wanted) == "number" then return type(actual) == "number" and math.abs(actual - wanted) < 0.02 end
  if type(wanted) ~= "table" or type(actual) ~= "table" then return actual == wanted end
  for key, value in pairs(wanted) do
    if not matches(actual[key], value) then return false end
  end
  return #wanted == 0 or #actual == #wanted
end

local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  for key, each in pairs(value) do table.insert(entries, key .. " = " .. show(each)) end
  return "{ " .. table.concat(entries, ", ") .. " }"
end

function probe.expect(actual, wanted)
  if not matches(actual, wanted) then error("expected " .. show(wanted) .. ", but got " .. show(actual), 2) end
end

function probe.find(list, wanted)
  for _, each in ipairs(list) do
    if matches(each, wanted) then return each end
  end
end

function probe.hears(game, wanted, input)
  return probe.play_until(game, function()
    for notice in game:notices() do
      if matches(notice, wanted) then return notice end
    end
  end, input)
end

return probe
