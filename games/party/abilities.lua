-- The four moves. Each runs on the server and in the player's own client.
local GLIDE_FALL_SPEED <const> = 3.5
local POUND_SPEED <const> = 30
local HOOK_RANGE <const> = 13
local HOOK_PULL <const> = 70
local HOOK_TOP_SPEED <const> = 19
local THROW_INTERVAL <const> = 0.6
local TOP_SPEED_X <const> = 15
local TOP_SPEED_Y <const> = 29

---Press jump again in the air, and hold it.
---@param player Self
---@param fields Fields
---@param pressed Input
local function glide(player, fields, pressed)
  if not (fields.gliding or pressed.jump) then return end
  local velocity = player.velocity
  local can_glide = player.input.jump and not (player.grounded or player.climbing or player.wall_sliding)
  fields.gliding = can_glide and not (fields.rope or fields.pounding)
  if fields.gliding and velocity.y < 0 then
    player.velocity = vec(velocity.x, math.max(velocity.y, -GLIDE_FALL_SPEED))
    player:tune { max_fall_speed = GLIDE_FALL_SPEED }
  end
end

---Press down in the air. The rules hear of the landing, and throw back whoever is near.
---@param player Self
---@param fields Fields
---@param pressed Input
local function pound(player, fields, pressed)
  local is_pounding = fields.pounding
  if is_pounding and (player.grounded or player.velocity.y > -POUND_SPEED / 2) then
    fields.pounding = false
    local ground = player:contact("below")
    if ground then player:emit("pound", player.position - vec(0, player.size.y / 2), 2) end
  elseif is_pounding or (pressed.down and not (player.grounded or player.climbing)) then
    fields.pounding = true
    player.velocity = vec(0, -POUND_SPEED)
    player:tune { air_control = 0, wall_slide = false }
  end
end

---Looks for something to hold, from ahead to straight up.
---@param player Self
---@param world World
local function throw_hook(player, world)
  for degrees = 45, 90, 15 do
    local way = vec(player.facing, 0):rotated(player.facing * math.rad(degrees))
    local hit = world:cast {
      from = player.position,
      to = player.position + way * HOOK_RANGE,
      players = false,
      things = false,
    }
    if hit then
      player.fields.rope, player.fields.rope_x, player.fields.rope_y = true, hit.point.x, hit.point.y
      player:emit("hook", hit.point)
      return
    end
  end
end

---Hold B to be reeled in, and let go to fly on.
---@param player Self
---@param world World
---@param fields Fields
---@param pressed Input
local function hook(player, world, fields, pressed)
  if pressed.b then throw_hook(player, world) end
  if not fields.rope then return end
  local rope = vec(fields.rope_x, fields.rope_y) - player.position
  if not player.input.b or fields.pounding or rope:length() < 1.5 or rope:length() > HOOK_RANGE + 1 then
    fields.rope = false
    return
  end
  local way = rope:unit()
  local outwards = math.min(player.velocity:dot(way), 0)
  local velocity = player.velocity + way * (HOOK_PULL / world:settings().tick_rate - outwards)
  if player.grounded then velocity = vec(velocity.x, 6) end
  player.velocity = velocity:unit() * math.min(velocity:length(), HOOK_TOP_SPEED)
  player:tune { air_control = 0, wall_slide = false }
end

---Press A. The rules light the fuse.
---@param player Self
---@param world World
---@param fields Fields
---@param pressed Input
local function throw_bomb(player, world, fields, pressed)
  if not pressed.a or fields.bombs == 0 or world:tick() < fields.next_throw then return end
  fields.bombs = fields.bombs - 1
  fields.next_throw = world:tick() + world:ticks_in(THROW_INTERVAL)
  player:launch {
    class = "bomb",
    position = player.position + vec(0, 0.3),
    velocity = vec(player.facing * 11 + player.velocity.x * 0.7, 11),
    spin = -player.facing * 8,
  }
end

---Whoever jumps off a running player's head would keep both speeds, and a tower of them would fly.
---@param player Self
---@param fields Fields
local function limit_speed(player, fields)
  if player.grounded then return end
  local velocity = player.velocity
  if math.abs(velocity.x) <= TOP_SPEED_X and velocity.y <= TOP_SPEED_Y then return end
  if not (player.dashing or fields.rope) then player.velocity = vec(velocity.x, math.min(velocity.y, TOP_SPEED_Y)) end
end

---@type Abilities
local abilities = {}

function abilities.on_tick(player, world)
  -- Each look at a record is a call into the server, and this runs for every player in every tick.
  local fields, pressed = player.fields, player.pressed
  limit_speed(player, fields)
  if pressed.buttons == 0 and not (fields.pounding or fields.rope or fields.gliding) then return end
  pound(player, fields, pressed)
  hook(player, world, fields, pressed)
  glide(player, fields, pressed)
  throw_bomb(player, world, fields, pressed)
end

return abilities
