-- What bombs and ground pounds do to all around them.
local crawlers = require "crawlers"

local FUSE = 1.1
local BOMB_RADIUS = 4
local COINS_PER_BOMB = 3
local MOST_BOMBS = 5

local blasts = {}

---@param room Room
---@param centre Vector
---@param radius number
---@param speed number
---@param spared integer? Whoever set it off.
---@return integer[] players Those who were hit.
function blasts.burst(room, centre, radius, speed, spared)
  local players = {}
  for _, id in ipairs(room:query { centre = centre, size = vec(radius, radius) * 2, shape = "circle" }) do
    local body = assert(room:body(id))
    if body.class == "crawler" then
      crawlers.squash(room, body)
    elseif body.class == "breakable" then
      room:set_active(id, false)
    elseif id ~= spared and body.motion ~= "timed" and body.motion ~= "fixed" then
      room:set_velocity(id, ((body.position - centre):unit() + vec(0, 0.9)):unit() * speed)
      if body.is_player then table.insert(players, id) end
    end
  end
  return players
end

---@param room Room
---@param id integer
---@param on_hit fun(players: integer[])
function blasts.light_fuse(room, id, on_hit)
  local lit = room:body(id)
  room:after(FUSE, function()
    local bomb = room:thing(lit)
    if not bomb then return end
    room:remove(bomb)
    room:emit("blast", bomb.position, nil, BOMB_RADIUS)
    on_hit(blasts.burst(room, bomb.position, BOMB_RADIUS, 21, bomb.owner))
  end)
end

---Every few coins are worth a bomb.
---@param room Room
---@param id integer
function blasts.count_coin(room, id)
  if room:carried(id, "coin") % COINS_PER_BOMB ~= 0 then return end
  room:set_field(id, "bombs", math.min(room:field(id, "bombs") + 1, MOST_BOMBS))
end

return blasts
