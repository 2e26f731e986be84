---@meta
-- What Seamless gives a game's scripts, for the Lua language server.
-- `seamless-server new DIR --definitions` renews this file. Units are metres, seconds and radians.

---@alias Id integer|Player|Body A player or a body stands for its id.
---@alias Point Vector|{x: number, y: number}|number[]
---@alias Shape "box"|"circle"|"polygon"
---@alias Motion "free"|"controlled"|"fixed"|"timed"

---It never changes: arithmetic makes a new one.
---@class Vector
---@field x number
---@field y number
---@operator add(Point): Vector
---@operator sub(Point): Vector
---@operator mul(number): Vector
---@operator div(number): Vector
---@operator unm: Vector
local Vector = {}

---@param x number
---@param y number
---@return Vector
function vec(x, y) end

---@return number
function Vector:length() end

---The same direction, with a length of 1. Zero stays zero.
---@return Vector
function Vector:unit() end

---@param other Point
---@return number
function Vector:dot(other) end

---Counter-clockwise from the right.
---@return number
function Vector:angle() end

---@param angle number
---@return Vector
function Vector:rotated(angle) end

-- rules.lua ---------------------------------------------------------------------------------------

---What rules.lua returns.
---@class Game
---@field classes? table<string, Class>
---@field on_start? fun(room: Room)
---@field on_join? fun(room: Room, player: Player) Without it, everyone is spawned.
---@field on_leave? fun(room: Room, player: Player)
---@field on_join_request? fun(room: Room, player: Player): string|boolean|nil A sentence, or false, refuses.
---@field on_away? fun(room: Room, player: Player) Its client has been silent for two seconds.
---@field on_back? fun(room: Room, player: Player)
---@field on_message? fun(room: Room, sender: integer, message: string)
---@field on_event? fun(room: Room, event: Event)
---@field on_touch? fun(room: Room, one: integer, other: integer)
---@field on_enter? fun(room: Room, sensor: integer, other: integer)
---@field on_exit? fun(room: Room, sensor: integer, other: integer)
---@field on_contact? fun(room: Room, contact: Contact)
---@field on_tick? fun(room: Room)

---@class Class
---@field fields? table<string, Field>
---@field shape? Shape
---@field size? Point
---@field outline? Point[] Makes it a polygon: 3 to 8 corners, counter-clockwise round 0, 0.
---@field motion? Motion
---@field density? number
---@field friction? number
---@field bounciness? number
---@field gravity_scale? number
---@field sensor? boolean Things pass through it, and on_enter hears of them.
---@field reports_contacts? boolean on_contact hears of what it hits.
---@field walker? PlayerSettings Makes it a walker, which the rules steer.

---@class Field
---@field type? "flag"|"integer"|"number"|"text"|"reference" By default, integer.
---@field min? number
---@field max? number
---@field precision? number
---@field initial? number|boolean
---@field seen_by? "everyone"|"owner"|"nobody"

---@class Room
local Room = {}

---The last one simulated. A match may start at any tick.
---@return integer
function Room:tick() end

---@param seconds number
---@return integer
function Room:ticks_in(seconds) end

---Lets the game go on, and returns after so long: at least a tick.
---@param seconds? number
function Room:wait(seconds) end

---Starting a level cancels it.
---@param seconds number
---@param action fun(room: Room)
---@return integer timer
function Room:after(seconds, action) end

---@param timer integer?
function Room:cancel(timer) end

---Clients predict a change that is a round trip or more ahead.
---@param id Id?
---@param change Change
function Room:schedule(id, change) end

---@return Level
function Room:level() end

---@return Settings
function Room:settings() end

---One of game.toml's options.
---@param name string
---@return any
function Room:option(name) end

---As math.random.
---@param low? integer
---@param high? integer
---@return number
function Room:random(low, high) end

---How many players and bots it can hold.
---@return integer
function Room:seats() end

---@return string
function Room:name() end

---What players type into the lobby to join it.
---@return string
function Room:code() end

---The lobby's quick play passes over a room that has started.
---@param started boolean
function Room:set_started(started) end

---A locked room takes no new player.
---@param locked boolean
function Room:set_locked(locked) end

---The level that the next match begins on.
---@param name string
function Room:set_next_level(name) end

---No player has a body afterwards.
function Room:restart_level() end

function Room:start_next_level() end

---@param name string
function Room:start_level(name) end

---Ends the match. The room starts another.
---@param result? Result
function Room:finish(result) end

---Everyone with a seat, by id.
---@return Player[]
function Room:players() end

---@param id Id?
---@return Player?
function Room:player(id) end

---The first eight, as bits.
---@param id Id?
---@return integer
function Room:buttons(id) end

---@param id Id?
---@return Input
function Room:input(id) end

---Whether the player's client still waits for the level.
---@param id Id?
---@return boolean
function Room:is_loading(id) end

---Whether the player's client has been silent for two seconds.
---@param id Id?
---@return boolean
function Room:is_away(id) end

---@param id Id?
---@param why? string A sentence for the player.
function Room:kick(id, why) end

---Gives a player a body.
---@param id Id?
function Room:spawn(id) end

---@param id Id?
function Room:respawn(id) end

---@param id Id?
---@return PlayerSettings
function Room:player_settings(id) end

---What is left out takes the room's value.
---@param id Id?
---@param settings PlayerSettings
function Room:set_player_settings(id, settings) end

---Calls on_join. A bot leaves by itself when a person needs its seat.
---@param name string
---@return integer? id Nil if no seat is free.
function Room:add_bot(name) end

---@param id Id?
function Room:remove_bot(id) end

---What a bot holds from now on.
---@param id Id?
---@param held Held|Input|integer
function Room:set_input(id, held) end

---How many pickups of a kind a player has taken on this level.
---@param id Id?
---@param kind string
---@return integer
function Room:carried(id, kind) end

---@param id Id?
---@param kind string
---@param count integer
function Room:set_carried(id, kind, count) end

---@param id Id?
---@return Body?
function Room:body(id) end

---Nil once that very thing is gone, even if another has its id.
---@param thing_id integer|Body|nil
---@return Body?
function Room:thing(thing_id) end

---@param class? string
---@return Body[]
function Room:things(class) end

---@param id Id?
---@return Class|{name: string}|nil
function Room:class_of(id) end

---@param id Id?
---@return LevelObject?
function Room:object_of(id) end

---@param spawn Spawn
---@return integer? id Nil if the room is full.
function Room:spawn_thing(spawn) end

---@param crate Crate
---@return integer? id
function Room:spawn_crate(crate) end

---@param id Id?
function Room:remove(id) end

---@param id Id?
---@param centre Point
function Room:teleport(id, centre) end

---@param id Id?
---@param velocity_change Point
function Room:push(id, velocity_change) end

---@param id Id?
---@param velocity Point
---@param spin? number
function Room:set_velocity(id, velocity, spin) end

---@param id Id?
---@param frozen boolean
function Room:set_frozen(id, frozen) end

---@param id Id?
---@param passes boolean
function Room:set_pass_through(id, passes) end

---The buttons that a walker or a bot holds from now on.
---@param id Id?
---@param held Held|Input|integer
function Room:steer(id, held) end

---@param id Id?
---@param name string
---@return any
function Room:field(id, name) end

---@param id Id?
---@param name string
---@param value any
function Room:set_field(id, name, value) end

---@param id Id?
---@param viewer? Id For a pickup that every player has its own of.
---@return DeviceState?
function Room:device(id, viewer) end

---@param id Id?
---@param active boolean
function Room:set_active(id, active) end

---@param cast Cast
---@return Hit?
function Room:cast(cast) end

---@param area Area
---@return integer[] ids
function Room:query(area) end

---An event for every client, for a sound or an effect.
---@param label string
---@param position Point
---@param body? Id
---@param value? integer
function Room:emit(label, position, body, value) end

---@param id Id?
---@param message string|number
function Room:send(id, message) end

---@param message string|number
function Room:broadcast(message) end

---State that every client keeps. Nil or "" withdraws it.
---@param key string
---@param value string|number|nil
function Room:publish(key, value) end

---@class Spawn
---@field class string
---@field position? Point With an object, that object's by default.
---@field velocity? Point
---@field angle? number
---@field spin? number
---@field size? Point
---@field owner? Id It never touches this player.
---@field object? LevelObject

---@class Crate
---@field position Point
---@field size? Point
---@field angle? number
---@field tag? integer

---@class Change
---@field tick integer
---@field frozen? boolean
---@field push? Point
---@field active? boolean

---@class Result
---@field summary? string
---@field standings? Standing[]

---@class Standing
---@field player Player
---@field place? integer By default, its place in the list.
---@field score? number
---@field note? string

---It is the same value for as long as it has its seat, so it can be a table's key.
---@class Player
---@field id integer
---@field name string
---@field account string
---@field data table<string, string> From its ticket or its token.
---@field is_bot boolean

---@class Event
---@field type "jump"|"dash"|"bounce"|"ejected"|"crushed"|"died"|"respawn"|"checkpoint"|"finish"|"teleported"|"pickup"|"switched"|"crumbled"|"broken"|"emitted"|"launched"
---@field body integer?
---@field position Vector
---@field tick integer
---@field label string What abilities emitted.
---@field subject integer The value that they emitted, or the id of what they launched.
---@field zone Zone? For checkpoint, finish and teleported.
---@field device Device? For pickup, switched, crumbled and broken.

---@class Contact
---@field thing integer
---@field other integer? Nil for terrain.
---@field point Vector
---@field normal Vector
---@field impulse number

-- abilities.lua -----------------------------------------------------------------------------------

---What abilities.lua returns.
---@class Abilities
---@field on_tick? fun(player: Self, world: World)

---The player whose abilities these are.
---@class Self
---@field id integer
---@field position Vector It can be set.
---@field velocity Vector It can be set.
---@field fields Fields
---@field input Input What it holds.
---@field pressed Input The buttons that went down in this tick.
---@field released Input
---@field size Vector
---@field facing integer 1 or -1.
---@field grounded boolean
---@field dashing boolean
---@field wall_sliding boolean
---@field climbing boolean
---@field settings PlayerSettings
local Self = {}

---The fields of the class `player`. Each can be set.
---@class Fields
---@field [string] any

---What it touches there.
---@param side "below"|"above"|"left"|"right"
---@return Hit?
function Self:contact(side) end

---@param velocity_change Point
function Self:push(velocity_change) end

---For this tick alone.
---@param settings PlayerSettings
function Self:tune(settings) end

---@param label string
---@param position? Point
---@param value? integer
function Self:emit(label, position, value) end

---@param launch Launch
---@return integer id
function Self:launch(launch) end

---@class Launch
---@field class string
---@field position? Point By default, the player's.
---@field velocity? Point
---@field angle? number
---@field spin? number
---@field size? Point

---@class World
local World = {}

---The one that is about to be simulated.
---@return integer
function World:tick() end

---@param seconds number
---@return integer
function World:ticks_in(seconds) end

---@return Settings
function World:settings() end

---@return Level
function World:level() end

---@param cast Cast
---@return Hit?
function World:cast(cast) end

---@param area Area
---@return integer[] ids
function World:query(area) end

---@param id Id?
---@return Body?
function World:body(id) end

---@param id Id?
---@param name string
---@return any
function World:field(id, name) end

---@param id Id?
---@return LevelObject?
function World:object_of(id) end

---@param id Id?
---@return DeviceState?
function World:device(id) end

---@param kind string
---@return integer
function World:carried(kind) end

-- Both --------------------------------------------------------------------------------------------

---A copy, as it was when it was asked for.
---@class Body
---@field id integer
---@field thing_id integer Names this very thing, for room:thing and for a reference field.
---@field class string
---@field position Vector The centre.
---@field velocity Vector
---@field size Vector
---@field angle number
---@field spin number
---@field owner integer?
---@field tag integer
---@field shape Shape
---@field motion Motion
---@field is_player boolean
---@field facing integer 1 or -1.
---@field facing_left boolean
---@field grounded boolean
---@field dashing boolean
---@field wall_sliding boolean
---@field climbing boolean
---@field frozen boolean
---@field passing_through boolean
---@field steering boolean

---@class Input
---@field left boolean
---@field right boolean
---@field up boolean
---@field down boolean
---@field jump boolean
---@field dash boolean
---@field a boolean
---@field b boolean
---@field c boolean From here on, they need the setting input.buttons.
---@field d boolean
---@field e boolean
---@field f boolean
---@field g boolean
---@field h boolean
---@field i boolean
---@field j boolean
---@field buttons integer All of them, as bits.
---@field stick Vector
---@field aim Vector

---@class Held
---@field left? boolean
---@field right? boolean
---@field up? boolean
---@field down? boolean
---@field jump? boolean
---@field dash? boolean
---@field a? boolean
---@field b? boolean
---@field c? boolean
---@field d? boolean
---@field e? boolean
---@field f? boolean
---@field g? boolean
---@field h? boolean
---@field i? boolean
---@field j? boolean
---@field stick? Point
---@field aim? Point

---A ray or, with a size, a box or a circle.
---@class Cast
---@field from Point
---@field to Point
---@field size? Point
---@field shape? Shape
---@field scenery? boolean
---@field players? boolean
---@field things? boolean
---@field sensors? boolean Only this one is false by default.
---@field ignore? Id
---@field as_seen_by? Id

---@class Area
---@field centre Point
---@field size Point
---@field shape? Shape
---@field scenery? boolean
---@field players? boolean
---@field things? boolean
---@field sensors? boolean
---@field ignore? Id
---@field as_seen_by? Id

---@class Hit
---@field body integer? Nil for terrain.
---@field point Vector
---@field normal Vector
---@field fraction number

---@class DeviceState
---@field active boolean
---@field changes_at integer?
---@field changed_at integer?
---@field by integer?

---Each list is made anew when it is read.
---@class Level
---@field name string
---@field size Vector
---@field spawns Vector[] Where feet go.
---@field zones Zone[]
---@field devices Device[]
---@field objects LevelObject[]
local Level = {}

---The objects of a class, or of a name.
---@param word string
---@return LevelObject[]
function Level:find(word) end

---@class LevelObject
---@field id string
---@field class string
---@field name string
---@field layer string
---@field shape "rectangle"|"ellipse"|"point"|"polygon"|"polyline"
---@field position Vector The centre.
---@field size Vector
---@field angle number
---@field points Vector[]
---@field tile integer?
---@field properties table<string, any>

---@class Zone
---@field index integer In the level's zones, where checkpoints are in their order.
---@field role string
---@field name string
---@field position Vector
---@field size Vector
---@field target Vector
---@field object LevelObject?

---@class Device
---@field id integer
---@field role string
---@field kind string
---@field position Vector
---@field size Vector
---@field object LevelObject?

---@class Settings
---@field tick_rate integer
---@field snapshot_rate integer
---@field view_distance number
---@field player PlayerSettings
---@field physics table<string, any>
---@field level table<string, any>
---@field input table<string, any>

---@class PlayerSettings
---@field width? number
---@field height? number
---@field collide? boolean
---@field run_speed? number
---@field acceleration? number
---@field air_control? number
---@field ice_control? number
---@field max_slope_degrees? number
---@field max_fall_speed? number
---@field nudge? number
---@field jump? boolean
---@field jump_speed? number
---@field jump_release_gravity? number
---@field coyote_time? number
---@field jump_buffer? number
---@field wall_slide? boolean
---@field wall_slide_speed? number
---@field wall_jump? boolean
---@field wall_jump_speed? number
---@field wall_jump_time? number
---@field dash? boolean
---@field dash_speed? number
---@field dash_time? number
---@field dash_cooldown? number
---@field dash_knockback? number
---@field climb? boolean
---@field climb_speed? number
---@field drop_through? boolean
---@field rigid? boolean
---@field air_jumps? integer

-- Tests -------------------------------------------------------------------------------------------

---Each test is given a new one.
---@class Match
---@field room Room To look at the match and to act on it, as the rules do.
local Match = {}

---If a test calls it, that must come first.
---@param setup Setup
function Match:start(setup) end

---@class Setup
---@field level? string
---@field seed? integer
---@field seats? integer
---@field options? table<string, any>
---@field settings? table<string, any>

---It takes a tick, as do leave and send.
---@param name? string
---@param data? table<string, string|number|boolean> As from a ticket.
---@return integer id Nil if the rules refuse it.
function Match:join(name, data) end

---@param id Id
---@param away boolean
function Match:set_away(id, away) end

---@param id Id
function Match:leave(id) end

---@param id Id
---@param message string
function Match:send(id, message) end

---What a player holds from now on.
---@param id Id
---@param held Held|Input|integer
function Match:hold(id, held) end

---It stops early if the match ends.
---@param seconds number
function Match:run(seconds) end

---Fails the test unless that comes true in time.
---@param condition fun(): any
---@param seconds? number By default, 60.
function Match:run_until(condition, seconds) end

---@param key string
---@return string?
function Match:published(key) end

---All that a player has been sent.
---@param id Id
---@return string[]
function Match:messages(id) end

---Those that clients have been told of, by type or by label.
---@param word string
---@return Event[]
function Match:events(word) end

---@return Result?
function Match:result() end
