-- The rules run on the server. The first player with enough coins wins.
---@type Game
local game = {}

game.classes = {
  player = { fields = { flips = { min = 0, max = 10, seen_by = "owner" } } },
}

function game.on_start(room)
  room:publish("hud.title", "First to " .. room:option("coins_to_win") .. " coins")
  room:publish("hud.keys", "a=flip")
end

function game.on_join(room, player)
  room:spawn(player)
end

function game.on_event(room, event)
  local player = room:player(event.body)
  if event.type ~= "pickup" or not player then return end
  local coins = room:carried(player, "coin")
  if coins >= room:option("coins_to_win") then
    room:finish { summary = player.name .. " wins", standings = { { player = player, score = coins } } }
  end
end

return game
