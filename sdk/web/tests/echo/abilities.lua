---@type Abilities
local abilities = {}

function abilities.on_tick(player)
  if player.pressed.a then
    player.fields.flips = player.fields.flips + 1
    player:emit("flip")
  end
end

return abilities
