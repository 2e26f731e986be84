-- Keeps the players in bombs, and prints each move.
local game = { classes = require "classes" }

function game.on_join(room, player)
  room:spawn(player)
end

function game.on_tick(room)
  for _, player in ipairs(room:players()) do
    room:set_field(player, "bombs", 1)
    if room:field(player, "gliding") then print("glides", player) end
  end
end

function game.on_event(_, event)
  if event.type == "launched" then print("bombs", event.tick) end
  if event.type == "emitted" then print(event.label .. "s", event.tick) end
end

return game
