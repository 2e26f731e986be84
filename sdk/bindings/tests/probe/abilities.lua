---@type Abilities
local abilities = {}

function abilities.on_tick(player)
  if not player.pressed.a then return end
  player.fields.waves = player.fields.waves + 1
  player:emit("wave", player.position, 7)
end

return abilities
