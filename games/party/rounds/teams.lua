-- Two teams gather coins, and a blast knocks some loose. The poorer team is out.
local hud = require "hud"
local stage = require "stage"

local TEAMS = { { name = "Red", colour = 0xFF6B6B }, { name = "Blue", colour = 0x5CA8FF } }
local COINS_LOST_IN_A_BLAST = 2

---@param room Room
---@return fun(body: Body): Vector?
local function coin_finder(room)
  local coins = room:things("coin")
  local chosen = {} ---@type table<integer, Body>
  return function(body)
    local coin = chosen[body.id]
    if not coin or not room:device(coin).active or math.random() < 0.03 then
      coin = coins[math.random(#coins)]
      for _ = 1, 4 do
        local other = coins[math.random(#coins)]
        local is_nearer = (other.position - body.position):length() < (coin.position - body.position):length()
        if is_nearer and room:device(other).active then coin = other end
      end
      chosen[body.id] = coin
    end
    return coin.position
  end
end

---The richer team first, and each by its players' coins. Red takes a tie.
---@param room Room
---@param players Player[]
---@param team_of table<Player, integer>
---@return Row[] rows
---@return integer[] totals
local function ranking(room, players, team_of)
  local rows, totals = {}, { 0, 0 }
  for _, player in ipairs(stage.present(room, players)) do
    local coins, team = room:carried(player, "coin"), team_of[player]
    totals[team] = totals[team] + coins
    table.insert(rows, { player = player, text = tostring(coins), coins = coins, team = team })
  end
  local leader = totals[2] > totals[1] and 2 or 1
  table.sort(rows, function(a, b)
    if a.team ~= b.team then return a.team == leader end
    return a.coins > b.coins
  end)
  return rows, totals
end

---@param room Room
---@param plan Plan
---@param players Player[] In the order of the last round, so that the teams are even.
---@return Row[] rows
---@return integer kept
return function(room, plan, players)
  local team_of = {} ---@type table<Player, integer>
  stage.open(room, plan.level, players)
  for place, player in ipairs(players) do
    team_of[player] = (place - 1) % 2 + 1
    room:set_field(player, "colour", TEAMS[team_of[player]].colour)
    hud.note(room, player, "You are " .. TEAMS[team_of[player]].name)
  end
  hud.title(room, plan.title, "The team with more coins goes on")
  stage.count_down(room, players)

  stage.round = {
    target_of = coin_finder(room),
    on_blast = function(hit)
      for _, id in ipairs(hit) do
        room:set_carried(id, "coin", math.max(room:carried(id, "coin") - COINS_LOST_IN_A_BLAST, 0))
      end
    end,
  }
  hud.title(room, plan.title, nil, room:option("team_time"))
  local deadline = room:tick() + room:ticks_in(room:option("team_time"))
  local rows, totals
  repeat
    room:wait(0.25)
    rows, totals = ranking(room, players, team_of)
    hud.board(room, rows)
    room:publish("hud.detail", ("Red %d – %d Blue"):format(totals[1], totals[2]))
  until room:tick() >= deadline

  local winner, kept = rows[1] and team_of[rows[1].player] or 1, 0
  for _, row in ipairs(rows) do kept = kept + (team_of[row.player] == winner and 1 or 0) end
  stage.close(room, rows, kept, ("%s wins, %d to %d"):format(TEAMS[winner].name, totals[winner], totals[3 - winner]))
  for _, player in ipairs(stage.present(room, players)) do room:set_field(player, "colour", 0) end
  return rows, kept
end
