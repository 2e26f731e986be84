-- A studio's game, for the page's tests. It fills the HUD, and publishes what its first player holds.
---@type Game
local game = { classes = { player = { fields = { lives = { min = 0, max = 9, initial = 3 } } } } }

function game.on_start(room)
  room:publish("hud.title", "<b>Echo</b>")
  room:publish("hud.detail", "Waiting for " .. room:option("min_players"))
  room:publish("hud.keys", "a=shout\nb=finish")
  room:publish("hud.fields", "lives")
end

function game.on_join(room, player)
  room:spawn(player)
  room:publish("hud.note." .. player.id, "Hello, " .. player.name)
end

function game.on_tick(room)
  local players, board, held = room:players(), {}, {}
  for place, player in ipairs(players) do board[place] = player.id .. " " .. place .. "0 points" end
  room:publish("hud.board", table.concat(board, "\n"))
  if #players == 0 then return end
  local input = room:input(players[1])
  for _, button in ipairs { "left", "right", "up", "down", "jump", "dash", "a" } do
    if input[button] then table.insert(held, button) end
  end
  room:publish("held", table.concat(held, " "))
  room:publish("aim", input.aim.x < 0 and "left" or "right")
  room:publish("hud.shout", input.a and "Hey!" or nil)
  if input.b then room:finish { summary = "All over", standings = { { player = players[1], score = 7 } } } end
end

return game
