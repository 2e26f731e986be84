-- What every round does: start a level, put players on it, and count down.
local bots = require "bots"
local crawlers = require "crawlers"
local hud = require "hud"

local LONGEST_LOADING = 10

---@class Round
---@field on_event? fun(event: Event)
---@field on_blast? fun(players: integer[])
---@field target_of? fun(body: Body): Vector? Where a bot heads.

local stage = {}

---The one that is being played.
---@type Round
stage.round = {}

---@param room Room
---@param players Player[]
---@return Player[] those who have not left
function stage.present(room, players)
  local present = {}
  for _, player in ipairs(players) do
    if room:player(player) == player then table.insert(present, player) end
  end
  return present
end

---@param players Player[]
---@return integer
function stage.count_people(players)
  local count = 0
  for _, player in ipairs(players) do count = count + (player.is_bot and 0 or 1) end
  return count
end

---@param players Player[]
---@return Player[]
function stage.shuffled(players)
  local result = {}
  for _, player in ipairs(players) do table.insert(result, math.random(#result + 1), player) end
  return result
end

---@param room Room
---@param player Player
---@param feet Vector?
function stage.spawn(room, player, feet)
  room:spawn(player)
  if feet then room:teleport(player, feet + vec(0, room:settings().player.height / 2)) end
  for _, move in ipairs { "gliding", "pounding", "rope" } do room:set_field(player, move, false) end
  room:set_field(player, "bombs", 2)
end

---The first of `players` gets the level's first spawn, and so on.
---@param room Room
---@param level string
---@param players Player[]
function stage.open(room, level, players)
  stage.round = {}
  room:start_level(level)
  local spawns = room:level().spawns
  for place, player in ipairs(players) do
    stage.spawn(room, player, spawns[(place - 1) % #spawns + 1])
    hud.note(room, player, nil)
  end
  bots.learn_level(room)
  crawlers.spawn_all(room)
  hud.board(room, {})
end

---The thaw is scheduled, so that each client sets off on "Go!" and not a round trip later.
---@param room Room
---@param players Player[]
function stage.count_down(room, players)
  for _, player in ipairs(players) do room:set_frozen(player, true) end
  local give_up = room:tick() + room:ticks_in(LONGEST_LOADING)
  for _, player in ipairs(players) do
    repeat room:wait() until not room:is_loading(player) or room:tick() >= give_up
  end
  local start = room:tick() + room:ticks_in(3)
  for _, player in ipairs(players) do room:schedule(player, { tick = start, frozen = false }) end
  for count = 3, 1, -1 do
    hud.shout(room, tostring(count))
    room:wait(1)
  end
  hud.shout(room, "Go!")
  room:after(0.7, function() hud.shout(room, nil) end)
end

---Shows who goes on, and gives the others their leave.
---@param room Room
---@param rows Row[] The best first.
---@param kept integer
---@param heading string
function stage.close(room, rows, kept, heading)
  stage.round = {}
  for place, row in ipairs(rows) do
    if room:player(row.player) == row.player then
      room:set_frozen(row.player, true)
      hud.note(room, row.player, place > kept and "You are knocked out" or nil)
    end
    if place > kept then row.text = "out" end
  end
  hud.title(room, nil)
  hud.shout(room, nil)
  hud.board(room, rows, heading)
  room:wait(room:option("pause_time"))
end

return stage
