-- Everyone roams and tries the moves, until enough people have been there for long enough.
local bots = require "bots"
local hud = require "hud"
local stage = require "stage"

---@param room Room
return function(room)
  if room:level().name ~= "lobby" then room:start_level("lobby") end
  local width = room:level().size.x
  stage.round = {
    target_of = function(body)
      local errand = (room:tick() // room:ticks_in(4) + body.id * 7) % 9
      return vec(width * (errand + 1) / 10, 0)
    end,
  }
  local needed, left = room:option("min_players"), nil
  repeat
    room:wait(0.25)
    if room:option("bots") then bots.fill_seats(room) end
    local people = stage.count_people(room:players())
    for _, player in ipairs(room:players()) do room:set_field(player, "bombs", 2) end
    if people < needed then
      left = nil
      hud.title(room, "Waiting for players", people .. " of " .. needed)
    elseif not left then
      left = room:option("lobby_time")
      hud.title(room, "The party is about to start", "Try your moves", left)
    else
      left = left - 0.25
    end
  until left and left <= 0
end
