-- Bots hold buttons as people do. They know no route: they head for a point, and act on what is
-- just ahead. A level can help them with points of the class `hook_here`.
local NAMES = {
  "Acorn", "Biscuit", "Clover", "Doodle", "Ember", "Fig", "Gizmo", "Hazel", "Inky", "Jelly", "Kiwi",
  "Lentil", "Mango", "Noodle", "Olive", "Pickle", "Quince", "Radish", "Sprout", "Toffee", "Umber",
  "Velvet", "Waffle", "Xylo", "Yam", "Zest", "Bean", "Crumb", "Dumpling", "Pebble", "Turnip", "Wisp",
}
local THINK_EVERY = 3

---@class Bot
---@field player Player
---@field jump_until integer
---@field hook_until integer
---@field held Held

---@alias Rectangle {position: Vector, size: Vector}

local bots = {}
local seated = {} ---@type table<integer, Bot>
local hazards, hooks = {}, {} ---@type Rectangle[], Rectangle[]

---@param room Room
function bots.fill_seats(room)
  for id = room:seats() - 1, 0, -1 do
    if not room:player(id) then room:add_bot(NAMES[id % #NAMES + 1]) end
  end
end

---@param player Player
function bots.add(player)
  seated[player.id] = { player = player, jump_until = 0, hook_until = 0, held = {} }
end

---@param player Player
function bots.remove(player)
  seated[player.id] = nil
end

---Each is a little slower than a person, and by a new amount in each round.
---@param room Room
function bots.learn_level(room)
  hazards, hooks = {}, room:level():find("hook_here")
  for _, zone in ipairs(room:level().zones) do
    if zone.role == "hazard" then table.insert(hazards, { position = zone.position, size = zone.size }) end
  end
  for id in pairs(seated) do room:set_player_settings(id, { run_speed = 7.8 + 1.8 * math.random() }) end
end

---@param rectangles Rectangle[]
---@param point Vector
---@param margin number
---@return boolean
local function is_near(rectangles, point, margin)
  local x, y = point.x, point.y
  for _, each in ipairs(rectangles) do
    local centre, size = each.position, each.size
    if math.abs(x - centre.x) < size.x / 2 + margin and math.abs(y - centre.y) < size.y / 2 + margin then
      return true
    end
  end
  return false
end

---@param room Room
---@param from Vector
---@param depth number
---@return boolean
local function has_floor(room, from, depth)
  local hit = room:cast { from = from, to = from - vec(0, depth), size = { 0.3, 0.1 }, players = false }
  return hit ~= nil and not is_near(hazards, hit.point, 0.3)
end

---@param room Room
---@param bot Bot
---@param body Body
---@param target Vector
---@return Held
local function choose_buttons(room, bot, body, target)
  local now, position = room:tick(), body.position
  local way = target.x >= position.x and 1 or -1
  local held = { right = way > 0, left = way < 0 } ---@type Held
  local ahead = room:cast { from = position, to = position + vec(way * 1.6, 0), size = { 0.4, 0.9 }, ignore = body }
  local obstacle = ahead and room:body(ahead.body)
  local is_blocked = ahead ~= nil and ahead.normal.y < 0.5

  if obstacle and obstacle.class == "breakable" then
    held.dash = not bot.held.dash
  elseif bot.held.jump and now >= bot.jump_until and (body.grounded or body.velocity.y <= 0) then
    held.jump = room:field(body, "gliding") and not has_floor(room, position - vec(way * 0.5, 0), 9)
  elseif body.grounded or body.wall_sliding then
    local wants_up = target.y > position.y + 1.5 and math.abs(target.x - position.x) < 4
    if is_blocked or wants_up or not has_floor(room, position + vec(way * 1.1, 0), 4) then
      held.jump, bot.jump_until = true, now + room:ticks_in(0.4)
    end
  else
    held.jump = now < bot.jump_until or (body.velocity.y < 0 and not has_floor(room, position + vec(way, 0), 9))
  end

  if now >= bot.hook_until and not bot.held.b and is_near(hooks, position, 2.2) then
    bot.hook_until = now + room:ticks_in(0.45 + 0.2 * math.random())
  end
  held.b = now < bot.hook_until
  held.a = math.random() < 0.003
  held.down = obstacle ~= nil and obstacle.is_player and math.random() < 0.02 and has_floor(room, position, 4)
  return held
end

---@param room Room
---@param target_of fun(body: Body): Vector?
function bots.steer_all(room, target_of)
  if next(seated) == nil then return end
  for id = room:tick() % THINK_EVERY, room:seats() - 1, THINK_EVERY do
    local bot = seated[id]
    local body = bot and room:body(id)
    if body then
      local target = not body.frozen and target_of(body)
      bot.held = target and choose_buttons(room, bot, body, target) or {}
      room:set_input(id, bot.held)
    end
  end
end

return bots
