---@type Field
local position = { type = "number", min = -16000, max = 16000, precision = 0.01 }

---@param rgb integer
---@return Field
local function colour(rgb)
  return { min = 0, max = 0xFFFFFF, initial = rgb }
end

---@type table<string, Class>
return {
  player = {
    fields = {
      colour = colour(0),
      gliding = { type = "flag" },
      pounding = { type = "flag" },
      rope = { type = "flag" },
      rope_x = position,
      rope_y = position,
      bombs = { min = 0, max = 9, seen_by = "owner" },
      next_throw = { min = 0, max = 1e15, seen_by = "owner" },
    },
  },
  bomb = {
    fields = { colour = colour(0xFF6A3D) },
    shape = "circle",
    size = { 0.6, 0.6 },
    density = 0.4,
    bounciness = 0.45,
  },
  crawler = {
    fields = { colour = colour(0xE5566E) },
    size = { 1.1, 0.9 },
    walker = { run_speed = 2.5 },
  },
}
