-- A race from left to right. It ends once enough have finished.
local hud = require "hud"
local stage = require "stage"

---@param room Room
---@return Zone
local function goal_of(room)
  for _, zone in ipairs(room:level().zones) do
    if zone.role == "goal" then return zone end
  end
  error("the level " .. room:level().name .. " needs a goal")
end

---The finishers, and then the others by how far they have come.
---@param room Room
---@param racers Player[]
---@param times table<Player, number>
---@param length number
---@return Row[]
local function ranking(room, racers, times, length)
  local rows = {}
  for _, player in ipairs(stage.present(room, racers)) do
    local body, time = room:body(player), times[player]
    local share = body and math.min(body.position.x / length, 0.99) or 0
    local text = time and ("%.2f s"):format(time) or ("%d%%"):format(math.floor(share * 20) * 5)
    table.insert(rows, { player = player, text = text, rank = time and time - 1e6 or -share })
  end
  table.sort(rows, function(a, b) return a.rank < b.rank end)
  return rows
end

---@param room Room
---@param plan Plan
---@param racers Player[]
---@return Row[] rows
---@return integer kept
return function(room, plan, racers)
  local kept = math.max(math.ceil(#racers * plan.share), 1)
  local wanted = plan.share > 0 and kept or math.min(#racers, 3)
  local rule = plan.share > 0 and "The first " .. kept .. " go on" or "The first one wins"
  stage.open(room, plan.level, stage.shuffled(racers))
  hud.title(room, plan.title, rule)
  stage.count_down(room, racers)

  local start, goal = room:tick(), goal_of(room).position
  local times, finished = {}, 0
  stage.round = {
    target_of = function() return goal end,
    on_event = function(event)
      local player = room:player(event.body)
      if event.type ~= "finish" or not player or times[player] then return end
      times[player], finished = (event.tick - start) / room:settings().tick_rate, finished + 1
      room:remove(player)
      hud.note(room, player, "You finished in place " .. finished)
    end,
  }
  hud.title(room, plan.title, rule, room:option("race_time"))
  local deadline = start + room:ticks_in(room:option("race_time"))
  repeat
    room:wait(0.25)
    local rows = ranking(room, racers, times, goal.x)
    hud.board(room, rows)
  until finished >= wanted or room:tick() >= deadline or #rows == 0 or times[rows[#rows].player]

  local rows = ranking(room, racers, times, goal.x)
  local winner = plan.share == 0 and rows[1]
  stage.close(room, rows, winner and #rows or kept, winner and winner.player.name .. " wins" or "Who goes on")
  return rows, kept
end
