-- The enemy. It patrols, and throws back whoever it meets, unless they come from above.
local crawlers = {}

---@param room Room
function crawlers.spawn_all(room)
  for _, object in ipairs(room:level():find("crawler")) do
    room:spawn_thing { class = "crawler", object = object }
  end
end

---At a wall, at a ledge, or when it is `range` metres from where it was drawn.
---@param room Room
---@param crawler Body
---@return boolean
local function has_to_turn(room, crawler)
  if not crawler.grounded then return false end
  local home, position, facing = assert(room:object_of(crawler)), crawler.position, crawler.facing
  local ahead = position + vec(facing * 0.9, 0)
  return (ahead.x - home.position.x) * facing > (home.properties.range or 5)
    or room:cast { from = position, to = ahead, players = false, things = false } ~= nil
    or room:cast { from = ahead, to = ahead - vec(0, 1.5), players = false, things = false } == nil
end

---@param room Room
function crawlers.steer_all(room)
  for _, crawler in ipairs(room:things("crawler")) do
    local turns = has_to_turn(room, crawler)
    if turns or not crawler.steering then
      room:steer(crawler, crawler.facing_left ~= turns and { left = true } or { right = true })
    end
  end
end

---@param room Room
---@param crawler Body
function crawlers.squash(room, crawler)
  local home = room:object_of(crawler)
  room:emit("squash", crawler.position)
  room:remove(crawler)
  room:after(4, function() room:spawn_thing { class = "crawler", object = home } end)
end

---@param room Room
---@param crawler Body
---@param player Body
function crawlers.meet(room, crawler, player)
  if player.position.y - crawler.position.y > 0.8 and not player.grounded then
    crawlers.squash(room, crawler)
    room:set_velocity(player, vec(player.velocity.x, 16))
  else
    room:emit("ouch", player.position, player)
    room:set_velocity(player, vec(player.position.x < crawler.position.x and -20 or 20, 9))
  end
end

return crawlers
