-- Shows a client one of everything, and tells it what it sent.
---@type Game
local game = {}

game.classes = {
  player = { fields = { waves = { min = 0, max = 1000, seen_by = "owner" } } },
  statue = {
    motion = "fixed",
    sensor = true,
    outline = { { -1, -1 }, { 1, -1 }, { 0, 1 } },
    fields = {
      age = { min = -5, max = 5000, initial = 1200 },
      lit = { type = "flag", initial = true },
      motto = { type = "text" },
      rival = { type = "reference" },
      weight = { type = "number", min = 0, max = 10, precision = 0.25, initial = 2.5 },
    },
  },
}

function game.on_start(room)
  room:publish("greeting", room:option("greeting"))
  room:publish("bytes", "\0\255")
  room:publish("run_speed", string.format("%g", room:settings().player.run_speed))
  for _, object in ipairs(room:level():find("statue")) do
    local statue = room:spawn_thing { class = "statue", object = object }
    room:set_field(statue, "motto", "größer ✓")
    room:set_field(statue, "rival", room:body(statue))
  end
end

function game.on_message(room, sender, message)
  if message == "input" then
    local input = room:input(sender)
    room:send(sender, string.format("%d %.1f %.1f %.1f", input.buttons, input.stick.x, input.stick.y, input.aim.y))
  elseif message == "bot" then
    room:add_bot("Robo")
  elseif message == "finish" then
    local standing = { player = assert(room:player(sender)), score = 12.5, note = "alone" }
    room:finish { summary = "It is over", standings = { standing } }
  else
    room:send(sender, message)
  end
end

return game
