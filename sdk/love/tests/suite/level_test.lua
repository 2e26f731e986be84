local probe = require "probe"

local expect, find, join, play_until = probe.expect, probe.find, probe.join, probe.play_until
local tests = {}

function tests.reads_a_thing(room)
  local game = join { room = room }
  local statue = play_until(game, function() return find(game:bodies(), { class = "statue" }) end)
  play_until(game, function() return game:field(statue.id, "motto") ~= "" end)
  local class = game:classes()[statue.class_index]
  expect(class, { name = "statue", sensor = true, shape = "polygon", motion = "fixed" })
  expect(#class.points, 6)
  expect(find(class.fields, { name = "weight" }), { type = "number", max = 10, seen_by = "everyone" })
  expect(game:objects()[statue.object].name, "Founder")
  local rival = { id = statue.id, generation = statue.generation }
  for name, value in pairs { age = 1200, lit = true, weight = 2.5, motto = "größer ✓", rival = rival } do
    expect(game:field(statue.id, name), value)
  end
  expect(game:field(statue.id, "missing"), nil)
end

function tests.reads_objects(room)
  local objects = join { room = room }:objects()
  local statue = find(objects, { name = "Founder" })
  expect(statue, { id = "5", class_name = "statue", x = 3.5, y = 4.5, tile = { id = 3, source_x = 48, tileset = 1 } })
  expect(statue.properties, { height = 1.5, old = true, plaque = "Née ici", year = -44 })
  expect(objects[statue.properties.faces.object].class_name, "gate")
  expect(find(objects, { name = "Path" }), { shape = "polyline", points = { 1, 5, 3, 5, 3, 4 } })
end

function tests.reads_tiles(room)
  local game = require("seamless").connect { server = probe.given("SERVER"), room = room, connect_timeout_s = 60 }
  probe.hears(game, { kind = "level_ready" })
  expect(game:tilesets(), { { image = "tiles.png", columns = 14, tile_count = 14, tile_width = 16 } })
  local layers = game:tile_layers()
  expect(layers, { { name = "Ground", opacity = 0.5, visible = true } })
  expect(#layers[1].tiles, 20)
  expect(layers[1].tiles[1], { x = 0.5, flip_x = true, flip_y = false })
  expect(layers[1].tiles[20], { x = 19.5, y = 0.5, flip_x = false })
end

function tests.follows_what_moves(room)
  local game = join { room = room }
  local platform = play_until(game, function()
    local shape = find(game:shapes(), { moving = true })
    return shape.offset_x > 1 and shape
  end)
  expect(math.min(platform.points[1], platform.points[5]) - platform.offset_x, 6)
  expect(game:joints(), { { role = "hinge", limited = true, in_view = true, second_x = 15, second_y = 4.75 } })
  expect(game:joints()[1].second, nil)
end

function tests.opens_a_gate_with_a_key(room)
  local game = join { room = room }
  local gate = find(game:devices(), { role = "switch", kind = "key" }).targets[1]
  expect(game:devices()[gate], { index = gate, role = "gate", active = true, shapes = { { moving = false } } })
  local taken = probe.hears(game, { event = "pickup" }, { right = true })
  expect(game:devices()[taken.device].role, "pickup")
  play_until(game, function()
    return not game:devices()[gate].active and game:carried(taken.body, "key") == 1
  end, { right = true })
end

function tests.fills_tables_again(room)
  local yard, shed = join { room = room }, join { room = "shed", level = "shed" }
  local shapes = yard:shapes()
  local first, points = shapes[1], shapes[1].points
  assert(#shapes > 1 and shed:shapes(shapes) == shapes and shapes[1] == first and first.points == points)
  expect(shapes, shed:shapes())
end

return tests
