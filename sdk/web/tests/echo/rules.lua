-- Shows a client one of everything that rules can.
---@type Game
local game = {}

game.classes = {
  player = {
    fields = {
      flips = { seen_by = "owner" },
      motto = { type = "text" },
      pet = { type = "reference" },
      secret = { seen_by = "nobody" },
    },
  },
  pet = { shape = "circle", motion = "fixed", sensor = true },
}

function game.on_start(room)
  room:publish("greeting", room:option("greeting") --[[@as string]])
end

function game.on_join(room, player)
  room:spawn(player)
  room:set_field(player, "motto", "I am " .. player.name)
  local pet = room:spawn_thing { class = "pet", position = vec(3, 5), owner = player }
  if pet then room:set_field(player, "pet", room:body(pet).thing_id) end
end

function game.on_message(room, sender, text)
  local player = room:player(sender)
  if player and text == "finish" then
    room:finish { summary = "Over", standings = { { player = player, score = 7.5, note = "asked" } } }
  else
    room:broadcast(text)
  end
end

return game
