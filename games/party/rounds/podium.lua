-- The first three stand on the steps, and everyone else cheers.
local hud = require "hud"
local stage = require "stage"

---@param room Room
---@param standings Standing[]
return function(room, standings)
  local players = {}
  for _, standing in ipairs(standings) do table.insert(players, standing.player) end
  players = stage.present(room, players)
  stage.open(room, "podium", players)
  hud.title(room, standings[1].player.name .. " wins the party!", nil, 2 * room:option("pause_time"))
  local rows = {}
  for place, standing in ipairs(standings) do
    rows[place] = { player = standing.player, text = standing.score .. " coins" }
  end
  hud.board(room, rows)

  local top = room:level().spawns[1]
  for _ = 1, math.floor(2 * room:option("pause_time") / 0.2) do
    room:emit("confetti " .. math.random(7), top + vec(math.random() * 20 - 10, 2 + math.random() * 6))
    for place, player in ipairs(players) do
      room:set_input(player, { jump = math.random() < (place == 1 and 0.5 or 0.15) })
    end
    room:wait(0.2)
  end
end
