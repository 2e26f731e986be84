-- One player is "it" and runs faster, and a touch passes that on. The longest free wins.
---@type Game
local game = {}
local it, caught_tick, thaw_tick = nil, 0, 0
local lost_ticks = {} ---@type table<integer, integer> Before each player came, or as "it".

---@param room Room
---@param id integer?
local function make_it(room, id)
  if it then lost_ticks[it] = lost_ticks[it] + room:tick() - caught_tick end
  room:set_player_settings(it, {})
  room:set_player_settings(id, { run_speed = room:settings().player.run_speed * 1.2 })
  it, caught_tick, thaw_tick = id, room:tick(), room:tick() + room:ticks_in(1)
  room:set_frozen(id, true) -- A head start for the others.
  room:schedule(id, { tick = thaw_tick + 1, frozen = false })
  room:publish("it", id)
  room:publish("hud.title", id and room:player(id).name .. " is it")
  room:send(id, "You are it!")
end

function game.on_start(room)
  room:publish("hud.until", room:tick() + room:ticks_in(room:option("time")))
  room:wait(room:option("time"))
  local standings = {}
  for place, player in ipairs(room:players()) do
    local free_ticks = (player.id == it and caught_tick or room:tick()) - lost_ticks[player.id]
    standings[place] = { player = player, score = free_ticks / room:settings().tick_rate }
  end
  table.sort(standings, function(a, b) return a.score > b.score end)
  room:finish { summary = "Time is up", standings = standings }
end

function game.on_join(room, player)
  room:spawn(player)
  lost_ticks[player.id] = room:tick()
  if not it then make_it(room, player.id) end
end

function game.on_leave(room, player)
  local others = room:players()
  if player.id == it then make_it(room, others[1] and others[math.random(#others)].id) end
end

function game.on_touch(room, one, other)
  if room:tick() > thaw_tick and (one == it or other == it) then make_it(room, one + other - it) end
end

return game
