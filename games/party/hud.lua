-- What seamless-play shows of a game. Each is a published key.
local hud = {}

---@class Row
---@field player Player
---@field text string

---@param room Room
---@param title string?
---@param detail string?
---@param seconds number? To count down.
function hud.title(room, title, detail, seconds)
  room:publish("hud.title", title)
  room:publish("hud.detail", detail)
  room:publish("hud.until", seconds and room:tick() + room:ticks_in(seconds))
end

---With a heading, it takes the middle of the screen.
---@param room Room
---@param rows Row[]
---@param heading string?
function hud.board(room, rows, heading)
  local lines = {}
  for _, row in ipairs(rows) do
    if room:player(row.player) == row.player then table.insert(lines, row.player.id .. " " .. row.text) end
  end
  room:publish("hud.board", table.concat(lines, "\n"))
  room:publish("hud.heading", heading)
end

---@param room Room
---@param player Player
---@param text string?
function hud.note(room, player, text)
  room:publish("hud.note." .. player.id, text)
end

---@param room Room
---@param text string?
function hud.shout(room, text)
  room:publish("hud.shout", text)
end

return hud
