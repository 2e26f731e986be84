-- Abilities run on the server and in the player's client, so they act in the frame of the press.
-- All that they remember is in the player's fields, which rules.lua declares.
---@type Abilities
local abilities = {}

function abilities.on_tick(player)
  if player.grounded then
    player.fields.flips = 1
  elseif player.pressed.a and player.fields.flips > 0 then
    player.fields.flips = player.fields.flips - 1
    player.velocity = vec(player.velocity.x, 16)
    player:emit("flip")
  end
end

return abilities
