-- What the addon's tests play. A client's message is an order, and any other is sent back.
---@type Game
local game = {
  classes = {
    player = {
      fields = {
        score = { initial = 7 },
        is_ready = { type = "flag" },
        heat = { type = "number", initial = 1.5 },
        motto = { type = "text" },
        pet = { type = "reference" },
        hand = { seen_by = "owner", initial = 3 },
      },
    },
    kite = { outline = { vec(-0.5, -0.5), vec(0.5, -0.5), vec(0, 1) }, motion = "timed" },
  },
}

---@type table<string, fun(room: Room, sender: integer)>
local orders = {}

function orders.kite(room, sender)
  local kite = assert(room:spawn_thing {
    class = "kite", position = vec(5, 6), velocity = vec(0, 0.01), angle = 0.5, owner = sender,
  })
  room:set_field(sender, "pet", assert(room:body(kite)).thing_id)
  room:set_field(sender, "motto", "héllo ✓")
  room:set_field(sender, "is_ready", true)
end

function orders.clear(room)
  for _, kite in ipairs(room:things("kite")) do room:remove(kite) end
end

function orders.input(room, sender)
  local input = room:input(sender)
  local is_up_left = input.stick.y > 0.9 and input.aim.x < -0.6 and input.aim.y > 0.6
  room:publish("input", is_up_left and "up left " .. input.buttons or "other")
end

function orders.shout(room, sender) room:emit("shout", vec(2, 7), sender, 42) end

function orders.next(room)
  room:start_level("second")
  for _, player in ipairs(room:players()) do room:spawn(player) end
end

function orders.finish(room, sender)
  local winner = assert(room:player(sender))
  room:finish { summary = "Done", standings = { { player = winner, score = 2.5, note = "well" } } }
end

function game.on_start(room)
  local gravity = math.floor(room:settings().physics.gravity)
  room:publish("setup", room:option("greeting") .. " " .. room:seats() .. " " .. gravity)
end

function game.on_message(room, sender, text)
  if orders[text] then orders[text](room, sender) else room:send(sender, text) end
end

return game
