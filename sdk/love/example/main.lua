-- Plays the party game: love example [SERVER | LOBBY_URL [CODE]]
local seamless = require "seamless"
local gfx = love.graphics

local SCALE = 32 -- Pixels in a metre.
local KEYS = { left = "left", right = "right", up = "up", down = "down", jump = "space", dash = "x", a = "c", b = "v" }
local HELP = "Arrows run · Space jumps and glides · Down pounds · X dashes · C throws a bomb · V hooks"
local PLAYERS = { 0xFFD24D, 0x5FB4FF, 0xFF7EA8, 0x7BE495, 0xC49BFF, 0xFF9F68 }
local ROLES = { pickup = 0xFFC933, hazard = 0xE5566E, goal = 0x7BE495, wind = 0x27406B, checkpoint = 0x253250 }

local game ---@type seamless.Client
local art ---@type love.SpriteBatch
local input, bodies, shapes, devices, players, camera = {}, {}, {}, {}, {}, { x = 0, y = 0 }

---@param rgb integer
local function set_colour(rgb)
  gfx.setColor(math.floor(rgb / 0x10000) / 255, math.floor(rgb / 0x100) % 0x100 / 255, rgb % 0x100 / 255)
end

local function load_art()
  art:clear()
  for _, layer in ipairs(game:tile_layers()) do
    for _, tile in ipairs(layer.tiles) do
      local width, height = tile.source_width, tile.source_height
      local quad = gfx.newQuad(tile.source_x, tile.source_y, width, height, art:getTexture():getDimensions())
      local scale_x = (tile.flip_x and -1 or 1) * tile.width / width
      art:add(quad, tile.x, tile.y, 0, scale_x, -tile.height / height, width / 2, height / 2)
    end
  end
end

---@param body seamless.Body
local function draw_body(body)
  local colour = game:field(body.id, "colour")
  set_colour(colour ~= 0 and colour or body.is_player and PLAYERS[body.id % #PLAYERS + 1] or 0xC48A4F)
  if game:field(body.id, "rope") then
    gfx.line(body.x, body.y, game:field(body.id, "rope_x"), game:field(body.id, "rope_y"))
  end
  gfx.push()
  gfx.translate(body.x, body.y)
  gfx.rotate(body.angle)
  local radius = body.shape == "circle" and body.width / 2 or body.is_player and 0.3 or 0.05
  gfx.rectangle("fill", -body.width / 2, -body.height / 2, body.width, body.height, radius, radius, 8)
  if game:field(body.id, "gliding") then gfx.arc("fill", 0, 0.8, 0.8, 0, math.pi, 12) end
  set_colour(0x161C28)
  if body.motion == "controlled" then gfx.circle("fill", body.facing_left and -0.18 or 0.18, 0.25, 0.1, 8) end
  gfx.pop()
end

---@param arguments string[]
function love.load(arguments)
  local where = arguments[1] or "127.0.0.1:7777"
  local way = where:find("://") and "lobby" or "server"
  game = seamless.connect { [way] = where, code = arguments[2], game = "party", name = "Kit" }
  art = gfx.newSpriteBatch(gfx.newImage("tiles.png"))
  art:getTexture():setFilter("nearest")
  gfx.setBackgroundColor(0.09, 0.12, 0.2)
  gfx.setLineStyle("rough")
  gfx.setLineWidth(0.07)
end

function love.update()
  for button, key in pairs(KEYS) do input[button] = love.keyboard.isDown(key) end
  game:update(input)
  for notice in game:notices() do
    if notice.kind == "level_ready" then load_art() end
  end
  bodies, shapes, devices = game:bodies(bodies), game:shapes(shapes), game:devices(devices)
  local me = game:own_body()
  if not me and bodies[1] then game:watch(bodies[1].id) end
  camera = me or bodies[1] or camera
end

function love.draw()
  local width, height = gfx.getDimensions()
  local view = love.math.newTransform(width / 2, height * 0.65, 0, SCALE, -SCALE, camera.x, camera.y)
  gfx.replaceTransform(view)
  for _, shape in ipairs(shapes) do
    set_colour(ROLES[shape.role] or 0x6C7BA8)
    if shape.object then gfx.polygon("fill", shape.points) end -- The rest are tiles.
  end
  for _, device in ipairs(devices) do
    set_colour(ROLES[device.role] or 0xA98F6B)
    for _, shape in ipairs(device.active and device.shapes or {}) do gfx.polygon("fill", shape.points) end
  end
  set_colour(0xFFFFFF)
  gfx.draw(art)
  for _, body in ipairs(bodies) do draw_body(body) end

  gfx.origin()
  set_colour(0xFFFFFF)
  for _, player in ipairs(game:players(players)) do
    local body = game:body(player.id)
    if body then
      local x, y = view:transformPoint(body.x, body.y + (game:field(body.id, "gliding") and 2.1 or 1.3))
      gfx.printf(player.name, math.floor(x) - 60, math.floor(y), 120, "center")
    end
  end
  local state = game:state()
  local title = state.status == "playing" and (game:published("hud.shout") or game:published("hud.title") or "")
  gfx.printf(title or state.error_text ~= "" and state.error_text or state.status, 0, 16, width, "center")
  gfx.print(("%d ms  %s"):format(game:link().round_trip_ms, state.code), 16, 16)
  gfx.printf(HELP, 0, 36, width, "center")
end

function love.quit()
  game:close()
end
