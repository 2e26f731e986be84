-- A party: a lobby, three knock-out races with a team round among them, and a podium.
local blasts = require "blasts"
local bots = require "bots"
local crawlers = require "crawlers"
local hud = require "hud"
local stage = require "stage"
local lobby = require "rounds.lobby"
local podium = require "rounds.podium"
local race = require "rounds.race"
local teams = require "rounds.teams"

---@class Plan
---@field play fun(room: Room, plan: Plan, players: Player[]): Row[], integer
---@field level string
---@field title string
---@field share? number Of a race's field that goes on.

---@type Plan[]
local ROUNDS = {
  { play = race, level = "orchard", title = "Round 1: Orchard", share = 3 / 4 },
  { play = race, level = "clockworks", title = "Round 2: Clockworks", share = 2 / 3 },
  { play = teams, level = "vault", title = "Round 3: The Vault" },
  { play = race, level = "summit", title = "Final: Summit", share = 0 },
}

---@type Game
local game = { classes = require "classes" }
local is_open = true
local coins = {} ---@type table<Player, integer>

---Plays rounds for as long as a person is in them.
---@param room Room
---@return Standing[]
local function play_rounds(room)
  local players, standings = room:players(), {}
  ---@param player Player
  ---@param note string?
  local function rank(player, note)
    table.insert(standings, 1, { player = player, score = coins[player] or 0, note = note })
  end
  for number = room:option("first_round"), #ROUNDS do
    players = stage.present(room, players)
    if stage.count_people(players) == 0 then break end
    local rows, kept = ROUNDS[number].play(room, ROUNDS[number], players)
    players = {}
    for place = #rows, 1, -1 do
      if place <= kept then
        table.insert(players, 1, rows[place].player)
      else
        rank(rows[place].player, number < #ROUNDS and "out in round " .. number or nil)
      end
    end
  end
  for place = #players, 1, -1 do rank(players[place]) end
  return standings
end

function game.on_start(room)
  room:publish("hud.keys", "jump jump=glide\ndown=pound\na=bomb\nb=hook")
  room:publish("hud.fields", "bombs")
  lobby(room)
  is_open = false
  room:set_started(true)
  local standings = play_rounds(room)
  if #standings == 0 then return room:finish { summary = "Everyone has left" } end
  podium(room, standings)
  room:finish { summary = standings[1].player.name .. " wins the party", standings = standings }
end

function game.on_join(room, player)
  if player.is_bot then bots.add(player) end
  if is_open then
    stage.spawn(room, player)
  else
    hud.note(room, player, "You will join the next party")
  end
end

function game.on_leave(room, player)
  bots.remove(player)
  hud.note(room, player, nil)
end

function game.on_event(room, event)
  local player = room:player(event.body)
  if event.type == "launched" then
    blasts.light_fuse(room, event.subject, function(hit)
      if stage.round.on_blast then stage.round.on_blast(hit) end
    end)
  elseif event.label == "pound" then
    blasts.burst(room, event.position, event.subject, 14, event.body)
  elseif event.type == "pickup" and event.device.kind == "coin" and player then
    coins[player] = (coins[player] or 0) + (is_open and 0 or 1)
    blasts.count_coin(room, player.id)
  end
  if stage.round.on_event then stage.round.on_event(event) end
end

function game.on_enter(room, sensor, other)
  local crawler, player = room:body(sensor), room:body(other)
  if crawler and player and player.is_player then crawlers.meet(room, crawler, player) end
end

function game.on_tick(room)
  if stage.round.target_of then bots.steer_all(room, stage.round.target_of) end
  if room:tick() % 8 == 0 then crawlers.steer_all(room) end
end

return game
