-- The Seamless client for LÖVE. docs/love.md in Seamless's manual is the guide.
--
-- Units are metres, seconds and radians, with y up. All that it gives is a copy in plain tables.
-- An index counts from 1, and an id is the server's own. Give a reader what it returned before, as
-- `into`, and it fills those tables again and makes no new ones.
local bit = require "bit"
local ffi = require "ffi"

local folder = (...):gsub("%.init$", ""):gsub("%.", "/")

---@param pointer ffi.cdata*
---@param size integer?
---@return string
local function copy_text(pointer, size)
  if pointer == nil then return "" end
  return size and ffi.string(pointer, size) or ffi.string(pointer)
end

---@generic T
---@param list T[]
---@param length integer
---@return T[]
local function cut(list, length)
  for index = #list, length + 1, -1 do list[index] = nil end
  return list
end

---As love.graphics.polygon takes them.
---@param raw {point_count: integer, x: number[], y: number[]}
---@param into number[]
---@return number[]
local function copy_points(raw, into)
  for index = 0, raw.point_count - 1 do
    into[2 * index + 1], into[2 * index + 2] = raw.x[index], raw.y[index]
  end
  return cut(into, 2 * raw.point_count)
end

local declare = require "declarations"
local declared = declare(copy_text, copy_points, bit.band)

-- The library

---A library that links the system's Lua 5.4, as the installed one does, would otherwise be given
---LuaJIT's functions of the same names, and crash in a game with abilities.
---@param path string
local function open_with_own_symbols(path)
  local RTLD_NOW, RTLD_DEEPBIND = 2, 8
  ffi.cdef 'void* seamless_dlopen(const char*, int) asm("dlopen");'
  ffi.C.seamless_dlopen(path, RTLD_NOW + RTLD_DEEPBIND)
end

---@return ffi.namespace*
local function load_library()
  local file = ({ Windows = "seamless.dll", OSX = "libseamless.dylib" })[ffi.os] or "libseamless.so"
  local platform = ffi.os == "OSX" and "macos" or ffi.os:lower() .. "-" .. ffi.arch
  local own = ("%s/%s/%s"):format(folder, platform, file)
  local failures = {}
  for _, path in ipairs {
    (love.filesystem.getRealDirectory(own) or love.filesystem.getSource()) .. "/" .. own,
    love.filesystem.getSourceBaseDirectory() .. "/" .. file,
    file,
  } do
    if ffi.os == "Linux" then open_with_own_symbols(path) end
    local loaded, library = pcall(ffi.load, path)
    if loaded then return library end
    table.insert(failures, library)
  end
  error(("Seamless could not load its library for %s. A packed game needs %s beside it, not inside.\n%s")
    :format(platform, file, table.concat(failures, "\n")), 0)
end

-- The FFI keeps its types when a game reloads its modules, and refuses to have them twice.
if not pcall(ffi.typeof, "seamless_state") then ffi.cdef(declared.cdef) end
local C = load_library()

---@param kind string
---@return any
local function new_struct(kind)
  local name = "seamless_" .. kind
  return ffi.new(name, ffi.sizeof(name))
end

---One struct of each kind, for the library to fill in.
---@type table<string, any>
local scratch = setmetatable({}, {
  __index = function(structs, kind)
    structs[kind] = new_struct(kind)
    return structs[kind]
  end,
})

-- Arguments

---Blames the line of the game that called.
---@param message string
---@param ... any
local function fail(message, ...)
  local own, level = debug.getinfo(1, "S").source, 2
  while (debug.getinfo(level, "S") or {}).source == own do level = level + 1 end
  error("seamless: " .. message:format(...), level)
end

---What each type of argument must be, in words and as a test.
---@type table<string, {[1]: string, [2]: fun(value: any): boolean}>
local TYPES = {
  boolean = { "true or false", function(value) return type(value) == "boolean" end },
  table = { "a table", function(value) return type(value) == "table" end },
  bytes = { "a string", function(value) return type(value) == "string" end },
  number = { "a finite number", function(value) return type(value) == "number" and math.abs(value) < math.huge end },
  integer = {
    "a whole number from 0",
    function(value) return type(value) == "number" and value >= 0 and value < 2 ^ 32 and value % 1 == 0 end,
  },
  string = {
    "a string with no zero byte",
    function(value) return type(value) == "string" and not value:find("\0", 1, true) end,
  },
}

---@generic T
---@param value T
---@param wanted string
---@param name string
---@return T
local function check(value, wanted, name)
  if not TYPES[wanted][2](value) then
    local given = type(value) == "string" and ("%q"):format(value:sub(1, 40)) or tostring(value)
    fail("%s must be %s, not %s", name, TYPES[wanted][1], given)
  end
  return value
end

---@param entries table?
---@param name string
---@param as_pairs boolean KEY=VALUE, where a list has only values.
---@return string
local function lines_of(entries, name, as_pairs)
  local lines = {}
  for key, value in (as_pairs and pairs or ipairs)(check(entries or {}, "table", name)) do
    if type(value) == "number" or type(value) == "boolean" then value = tostring(value) end
    local line = check(value, "string", "each of " .. name)
    if as_pairs then
      if string.find(check(key, "string", "a key of " .. name), "=") then fail("a key of %s must have no '='", name) end
      line = key .. "=" .. line
    end
    -- In what a player typed, it would otherwise add an entry.
    if line:find("\n") then fail("%s must have no line break", name) end
    table.insert(lines, line)
  end
  return table.concat(lines, "\n")
end

---@class seamless.RoomSetup
---@field size? integer
---@field levels? string[]
---@field options? table<string, string|number|boolean> For the rules.
---@field settings? table<string, string|number|boolean> For the simulation.

---@class seamless.Options
---@field private_room? boolean|seamless.RoomSetup Has the lobby make a room that only its code finds.

---@param setup seamless.RoomSetup
---@param into table
local function add_room_setup(setup, into)
  for key, value in pairs(check(setup, "table", "private_room")) do
    if key == "size" then
      into.room_size = check(value, "integer", "private_room.size")
    elseif key == "levels" or key == "options" or key == "settings" then
      into["room_" .. key] = lines_of(value, "private_room." .. key, key ~= "levels")
    else
      fail("private_room has size, levels, options and settings, but no '%s'", tostring(key))
    end
  end
end

---The collector sees no pointer that C holds. This keeps what they point to, until the next call.
local in_use = {} -- luacheck: ignore 241

---@param options seamless.Options
---@return ffi.cdata*
local function options_struct(options)
  local values = {}
  for key, value in pairs(check(options, "table", "the options")) do
    if key == "private_room" then
      values.private_room = value ~= false
      if type(value) ~= "boolean" then add_room_setup(value, values) end
    elseif declared.option_types[key] then
      values[key] = check(value, declared.option_types[key], "the option " .. key)
    else
      fail("there is no option '%s'", tostring(key))
    end
  end
  local raw = new_struct("options")
  for key, value in pairs(values) do raw[key] = value end
  in_use.options = values
  return raw
end

---@class seamless.Input
---@field stick_x? number From -1 to 1, if the game has a stick.
---@field stick_y? number
---@field aim? number An angle from the right, if the game has one.

---@param input seamless.Input
---@return ffi.cdata*
local function input_struct(input)
  local raw = scratch.input
  raw.buttons, raw.stick_x, raw.stick_y, raw.aim = 0, 0, 0, 0
  for key, value in pairs(check(input, "table", "the input")) do
    if declared.buttons[key] then
      if check(value, "boolean", key) then raw.buttons = raw.buttons + declared.buttons[key] end
    elseif key == "stick_x" or key == "stick_y" or key == "aim" then
      raw[key] = check(value, "number", key)
    else
      fail("'%s' is not a button, stick_x, stick_y or aim", tostring(key))
    end
  end
  return raw
end

-- Handles

---Keeps the library's pointers out of a game's reach, so that no copy can outlast `close`.
---@param class table
---@param name string
---@param destroy function
---@return fun(pointer: ffi.cdata*): any wrap
---@return fun(self: table): ffi.cdata* unwrap
---@return fun(self: table) close
local function handle_class(class, name, destroy)
  local handles = setmetatable({}, { __mode = "k" }) ---@type table<table, ffi.cdata*|false>
  class.__index = class

  local function wrap(pointer)
    local self = setmetatable({}, class)
    handles[self] = ffi.gc(pointer, destroy)
    return self
  end

  local function unwrap(self)
    local handle = handles[self]
    if handle == false then fail("this %s has been closed", name) end
    if type(handle) ~= "cdata" then fail("that is no %s: call its methods with a colon", name) end
    in_use.handle = handle
    return handle --[[@as ffi.cdata*]]
  end

  local function close(self)
    if handles[self] == false then return end
    destroy(ffi.gc(unwrap(self), nil))
    handles[self] = false
  end

  return wrap, unwrap, close
end

-- Copying

---For each kind, what its table has beyond its struct.
---@type table<string, fun(item: table, handle: ffi.cdata*, index: integer)>
local complete = {}

---Of what the library has just filled in.
---@param kind string
---@param into table?
---@param handle ffi.cdata*
---@param index integer? From 0.
---@return any
local function copy(kind, into, handle, index)
  into = check(into or {}, "table", "into")
  declared.read[kind](scratch[kind], into)
  if complete[kind] then complete[kind](into, handle, index or 0) end
  return into
end

---@param kind string
---@param into table?
---@param at function One of the library's, such as seamless_body_at.
---@param handle ffi.cdata*
---@param owner integer? The index of what has this list, from 0.
---@return any[]
local function copy_list(kind, into, at, handle, owner)
  into = check(into or {}, "table", "into")
  local raw, count = scratch[kind], 0
  while owner and at(handle, owner, count, raw) or not owner and at(handle, count, raw) do
    into[count + 1] = copy(kind, into[count + 1], handle, count)
    count = count + 1
  end
  return cut(into, count)
end

---@alias seamless.Thing {id: integer, generation: integer}
---@alias seamless.Value boolean|number|string|seamless.Thing|{object: integer}|{x: number, y: number}

---@param raw any
---@return seamless.Value? value Nil for a reference to nothing.
local function copy_value(raw)
  local kind = declared.names.VALUE[raw.type]
  if kind == "flag" then return raw.number ~= 0 end
  if kind == "text" then return copy_text(raw.text, raw.text_size) end
  if kind == "point" then return { x = raw.x, y = raw.y } end
  if kind == "object" then return raw.object ~= declared.NO_OBJECT and { object = raw.object + 1 } or nil end
  if kind == "thing" then
    return raw.body ~= declared.NO_BODY and { id = raw.body, generation = raw.generation } or nil
  end
  return raw.number
end

---@class seamless.Body
---@field is_player boolean
---@field class string The name of client:classes()[class_index].

function complete.body(body, handle)
  body.is_player = body.id < declared.MAX_PLAYERS
  body.class = C.seamless_class_at(handle, body.class_index - 1, scratch.class) and copy_text(scratch.class.name) or ""
end

---@class seamless.Class
---@field fields seamless.Field[]

function complete.class(class, handle, index)
  class.fields = copy_list("field", class.fields, C.seamless_field_at, handle, index)
end

---@class seamless.Device
---@field shapes seamless.Shape[]
---@field targets integer[] The indices of the devices that a switch turns over.

function complete.device(device, handle, index)
  device.shapes = copy_list("shape", device.shapes, C.seamless_device_shape_at, handle, index)
  local targets, count = device.targets or {}, 0
  while C.seamless_device_target_at(handle, index, count, scratch.device) do
    count = count + 1
    targets[count] = scratch.device.index + 1
  end
  device.targets = cut(targets, count)
end

---@class seamless.Object
---@field points number[] Of a polygon or a polyline.
---@field properties table<string, seamless.Value>
---@field tile seamless.Tile?

function complete.object(object, handle, index)
  local point, value, points, properties = scratch.point, scratch.value, {}, {}
  while C.seamless_object_point_at(handle, index, #points / 2, point) do
    table.insert(points, point.x)
    table.insert(points, point.y)
  end
  local count = 0
  while C.seamless_property_at(handle, index, count, value) do
    properties[copy_text(value.name)] = copy_value(value)
    count = count + 1
  end
  object.points, object.properties = points, properties
  object.tile = C.seamless_get_object_tile(handle, index, scratch.tile) and copy("tile", nil, handle) or nil
end

---@class seamless.TileLayer
---@field tiles seamless.Tile[] In the order of drawing.

function complete.tile_layer(layer, handle, index)
  layer.tiles = copy_list("tile", nil, C.seamless_tile_at, handle, index)
end

local DEVICE_EVENTS = { pickup = true, switched = true, crumbled = true, broken = true }

---@class seamless.Notice
---@field device integer? An index of client:devices(), for an event of one.

function complete.notice(notice)
  if notice.kind ~= "event" and notice.kind ~= "taken_back" then notice.event = nil end
  notice.device = DEVICE_EVENTS[notice.event] and notice.subject + 1 or nil
end

-- A client

---A game's connection to a server. No call waits for the network.
---@class seamless.Client
---@field package awaits_level boolean?
local Client = {}
local new_client, handle_of, close_client = handle_class(Client, "client", C.seamless_destroy)
local NO_INPUT = {}

---Call it once a frame, in menus too, with all that the player holds.
---@param input seamless.Input?
---@return seamless.Status
function Client:update(input)
  return declared.names.STATUS[C.seamless_update_input(handle_of(self), input_struct(input or NO_INPUT))]
end

---Leaves. Any later call but this one is an error.
function Client:close()
  close_client(self)
end

---Connects afresh, and takes the seat back if it is still held.
---@param ticket string? A new one, or with a lobby a new token, in case it is not.
function Client:reconnect(ticket)
  C.seamless_reconnect(handle_of(self), check(ticket or "", "string", "the ticket"))
end

---Sends up to 16 KiB to the room's rules, reliably and in order.
---@param message string
---@return boolean sent False if it is longer, too much is waiting, or there is no session.
function Client:send(message)
  return C.seamless_send(handle_of(self), check(message, "bytes", "the message"), #message)
end

---Centres the view on a body while the local player has none.
---@param id integer
function Client:watch(id)
  C.seamless_watch(handle_of(self), check(id, "integer", "the id"))
end

---@param self seamless.Client
---@return seamless.Notice?
local function next_notice(self)
  local handle = handle_of(self)
  if C.seamless_next_notice(handle, scratch.notice) then
    local notice = copy("notice", nil, handle)
    self.awaits_level = self.awaits_level or notice.kind == "stage"
    return notice
  end
  if not self.awaits_level or self:state().level == "" then return nil end
  self.awaits_level, scratch.notice = false, new_struct("notice")
  local notice = copy("notice", nil, handle)
  notice.kind, notice.body = "level_ready", nil
  return notice
end

---For `for notice in client:notices() do`. Each is given once, and the newest 1,024 are kept.
---@return fun(client: seamless.Client): seamless.Notice?
---@return seamless.Client
function Client:notices()
  handle_of(self)
  return next_notice, self
end

---@param into seamless.State?
---@return seamless.State
function Client:state(into)
  local handle = handle_of(self)
  C.seamless_get_state(handle, scratch.state)
  return copy("state", into, handle)
end

---@param into seamless.Link?
---@return seamless.Link
function Client:link(into)
  local handle = handle_of(self)
  if not C.seamless_get_link(handle, scratch.link) then scratch.link = new_struct("link") end
  return copy("link", into, handle)
end

---@param into seamless.Body?
---@return seamless.Body? body Nil for a spectator, and while the local player has none.
function Client:own_body(into)
  local handle = handle_of(self)
  return C.seamless_own_body(handle, scratch.body) and copy("body", into, handle) or nil
end

---@param id integer A player's id is also its body's.
---@param into seamless.Body?
---@return seamless.Body? body Nil unless it is in view.
function Client:body(id, into)
  local handle = handle_of(self)
  local found = C.seamless_get_body(handle, check(id, "integer", "the id"), scratch.body)
  return found and copy("body", into, handle) or nil
end

---@param id integer Of a player, a body in view, a device or a platform.
---@param name string
---@return any value A seamless.Value. Nil if there is none, or this player may not see it.
function Client:field(id, name)
  local handle, raw = handle_of(self), scratch.value
  if C.seamless_get_field(handle, check(id, "integer", "the id"), check(name, "string", "the name"), raw) then
    return copy_value(raw)
  end
  return nil
end

---How many pickups of a kind a player has taken on this level.
---@param player integer
---@param kind string
---@return integer
function Client:carried(player, kind)
  return C.seamless_carried(handle_of(self), check(player, "integer", "the player"), check(kind, "string", "the kind"))
end

local size = ffi.new("size_t[1]")

---What the rules published under a key.
---@param key string
---@return string?
function Client:published(key)
  local text = C.seamless_published(handle_of(self), check(key, "string", "the key"), size)
  return text ~= nil and copy_text(text, size[0]) or nil
end

---Players and things in view, by ascending id.
---@param into seamless.Body[]?
---@return seamless.Body[]
function Client:bodies(into)
  return copy_list("body", into, C.seamless_body_at, handle_of(self))
end

---Everyone in the room, in view or not, by ascending id.
---@param into seamless.Player[]?
---@return seamless.Player[]
function Client:players(into)
  return copy_list("player", into, C.seamless_player_at, handle_of(self))
end

---Terrain, zones and platforms. Each device has its own.
---@param into seamless.Shape[]?
---@return seamless.Shape[]
function Client:shapes(into)
  return copy_list("shape", into, C.seamless_shape_at, handle_of(self))
end

---@param into seamless.Device[]?
---@return seamless.Device[]
function Client:devices(into)
  return copy_list("device", into, C.seamless_device_at, handle_of(self))
end

---Hinges and tethers.
---@param into seamless.Joint[]?
---@return seamless.Joint[]
function Client:joints(into)
  return copy_list("joint", into, C.seamless_joint_at, handle_of(self))
end

---Of the last result among the notices read.
---@return seamless.Player[]
function Client:standings()
  return copy_list("player", nil, C.seamless_standing_at, handle_of(self))
end

---This and the next three change only with the level, so read them at the notice "level_ready".
---@return seamless.Class[]
function Client:classes()
  return copy_list("class", nil, C.seamless_class_at, handle_of(self))
end

---The map's objects, as the designer drew them.
---@return seamless.Object[]
function Client:objects()
  return copy_list("object", nil, C.seamless_object_at, handle_of(self))
end

---@return seamless.Tileset[]
function Client:tilesets()
  return copy_list("tileset", nil, C.seamless_tileset_at, handle_of(self))
end

---In the order of drawing.
---@return seamless.TileLayer[]
function Client:tile_layers()
  return copy_list("tile_layer", nil, C.seamless_tile_layer_at, handle_of(self))
end

-- A list of rooms

---A lobby's answer, which is on its way.
---@class seamless.RoomList
local RoomList = {}
local new_list, list_of, close_list = handle_class(RoomList, "list of rooms", C.seamless_destroy_room_list)

---Call it once a frame until it gives one or the other.
---@return seamless.Room[]? rooms
---@return seamless.Error? failure
function RoomList:update()
  local handle = list_of(self)
  if not C.seamless_update_room_list(handle, scratch.error) then return nil end
  local failure = copy("error", nil, handle)
  if failure.code ~= "" then return nil, failure end
  return copy_list("room", nil, C.seamless_room_at, handle)
end

---Gives up, if the answer has not come.
function RoomList:close()
  close_list(self)
end

-- The module

local seamless = {}

---The library's, such as "0.1.0".
seamless.version = copy_text(C.seamless_version())

---Starts to connect. Options that make no sense, such as a player's mistyped address, give a client
---whose state has the error_code "bad_option".
---@param options seamless.Options
---@return seamless.Client
function seamless.connect(options)
  return new_client(C.seamless_connect(options_struct(options)))
end

---Starts to ask a lobby for its public rooms.
---@param options seamless.Options Its lobby, token, game and connect_timeout_s count.
---@return seamless.RoomList
function seamless.list_rooms(options)
  return new_list(C.seamless_list_rooms(options_struct(options)))
end

return seamless
