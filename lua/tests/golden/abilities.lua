-- The party game's moves, and after them all of Lua that a platform might do in its own way.
local party = require "party"

local function numbers(x, y)
  return {
    math.sin(x), math.cos(x * 1e5), math.tan(y), math.asin(y / 14), math.acos(x / 41),
    math.atan(y, x), math.exp(y), math.log(x), math.log(x, 10), math.sqrt(x), x ^ y, x ^ -0.5, 2 ^ 0.1,
    x % 0.3, -x // 0.7, math.fmod(x, -y), math.floor(x * 1e15), math.random(), math.random(1 << 40),
    tonumber(tostring(x / 3)), tonumber("0x1.8p-3"), 1e-310 * x, vec(x, y):rotated(x):length(),
  }
end

local function text(x, y)
  return table.concat({
    x * 1e100, y * 1e-100, x // 1, math.mininteger, math.huge, -math.huge, tostring(0 / 0),
    ("%5.2f %g %e %a %q %x %5s"):format(x, y, x, y, x, math.floor(x * 1e12), "é"),
    ("%.0f %.0f %.1f %.20g"):format(0.5, 2.5, 0.25, x),
    tostring("a" < "B"), tostring("é" < "z"), (("é, Ab1"):upper():gsub("%a", "<%0>")),
    select(2, pcall(error, "caught")), select(2, pcall(function() return x + {} end)),
  }, " ")
end

---Keys of every kind in the order of `pairs`, and then sorted with many ties.
local function order(values)
  local keyed, list = { [{}] = 1, [{}] = 2, [true] = 3, [text] = 4 }, {}
  for index, value in ipairs(values) do keyed[index % 2 == 0 and value or "key" .. value] = index end
  for _, index in pairs(keyed) do list[#list + 1] = index end
  table.sort(list, function(one, other) return one % 3 < other % 3 end)
  return list
end

local function on_tick(player, world)
  party.on_tick(player, world)
  if world:tick() % 10 ~= 0 then return end
  local x, y = player.position.x, player.position.y
  local values = numbers(x, y)
  local list = order(values)
  print("sums", ("%.17g "):rep(#values):format(table.unpack(values)))
  print("texts", text(x, y), table.concat(list, " "))
  player.velocity = player.velocity + vec(math.sin(values[list[1]]), 0)
end

return { on_tick = on_tick }
