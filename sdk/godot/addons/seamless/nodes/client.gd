class_name SeamlessClient
extends Node
## A place in a room of a Seamless server.
##
## Each frame, before other nodes, it sends what the player holds, brings its bodies and level up to
## date, and emits what has happened. It goes on while the tree is paused, to keep its seat.
## [SeamlessSpawner] and [SeamlessTileMap] show what it holds.[br][br]
## Positions are in the pixels of the level's art, with y down, and angles are clockwise. Treat what
## it hands you as read-only. A wrong argument, or a call that needs a server before [method join]
## or after [method leave], pushes an error and does nothing.

# They are emitted by name, from a queue.
@warning_ignore_start("unused_signal")

signal status_changed(status: Seamless.Status)
## It was refused, or the connection has ended other than by [method leave].
signal closed(error: SeamlessError)
## A new world, whose level may take a while to arrive. With [param new_match], the players and the
## published state are told afresh.
signal stage_started(level_name: String, new_match: bool)
## With null when a stage ends, and then with the next one's level once that has arrived.
signal level_changed(level: SeamlessLevel)
## Those already there join as this client does.
signal player_joined(player: SeamlessPlayer)
signal player_left(id: int, player_name: String)
signal body_appeared(body: SeamlessBody)
## It has gone or left the view, or its stage has ended.
signal body_vanished(body: SeamlessBody)
## Its [member SeamlessDevice.active] or [member SeamlessDevice.changes_at] is new.
signal device_changed(device: SeamlessDevice)
## The local player's come at once, from prediction, and others' as they are drawn.
signal event_happened(event: SeamlessEvent)
## An earlier event was predicted, and did not happen.
signal event_taken_back(event: SeamlessEvent)
## From the rules. For text, call [method PackedByteArray.get_string_from_utf8].
signal message_received(message: PackedByteArray)
## [method get_published] has something new for this key.
signal published(key: String)
signal match_finished(summary: String, standings: Array[SeamlessPlayer])
## The server stops after this match, in so many seconds at the latest.
signal draining(seconds: float)
## The last of each frame's signals.
signal updated

const MAX_MESSAGE_BYTES := 16384
const MAX_BUTTONS := 0xFFFF

const Library := preload("../internal/library.gd")
const NativeLibrary := preload("../internal/native_library.gd")
const Session := preload("../internal/session.gd")
const Values := preload("../internal/values.gd")
const WebLibrary := preload("../internal/web_library.gd")

## Whether to call [method join] when the node is ready.
@export var auto_join := false
## "host", "host:port" or "[lb]IPv6[rb]:port".
@export var server := "127.0.0.1:7777"
## The server's web port. The lobby is there, and a web export joins it in place of [member server].
@export var web_address := "http://127.0.0.1:7779"
@export var player_name := ""
## One of the games that the server offers. Empty for its default.
@export var wanted_game := ""
## For [method join]. Empty for any room with a free seat.
@export var wanted_room := ""
## The level for a new room to start on.
@export var wanted_level := ""
## Watch without a seat. See [method watch].
@export var spectate := false
@export_range(0.1, 60, 0.1, "or_greater", "suffix:s") var connect_timeout := 10.0
## Where to keep levels between runs. Empty for nowhere. A browser keeps them in its own place.
@export var cache_folder := "user://seamless/levels"

@export_group("Input")
## Whether the actions below hold buttons. Turn it off while the player types.
@export var read_actions := true
@export var action_left := &"ui_left"
@export var action_right := &"ui_right"
@export var action_up := &"ui_up"
@export var action_down := &"ui_down"
@export var action_jump := &"ui_accept"
@export var action_dash := &""
@export var action_a := &""
@export var action_b := &""

@export_group("A worse link", "added_")
@export_range(0, 1000, 1, "suffix:ms") var added_round_trip := 0.0
@export_range(0, 200, 1, "suffix:ms") var added_jitter := 0.0
@export_range(0, 100, 0.1, "suffix:%") var added_loss := 0.0

## For [method join]: from your backend, unless the server is open.
var ticket := ""
## For the lobby: from your accounts. Empty for a guest.
var token := ""
## A guest's, by which [method quick_play] finds near ones. 0 is none.
var rating := 0.0
## Up to 16 buttons that are held besides the actions', as bits. See [enum Seamless.Buttons].
var buttons := 0:
	set(value):
		if _require(value >= 0 and value <= MAX_BUTTONS, "buttons", "%d is not 16 bits." % value):
			buttons = value
## From -1 to 1, with y down, as [method Input.get_vector] gives it.
var stick := Vector2.ZERO:
	set(value):
		if _require(value.is_finite(), "stick", "%s is not finite." % value):
			stick = value.clampf(-1, 1)
## In radians, clockwise from the right, as [method Vector2.angle] gives it.
var aim := 0.0:
	set(value):
		if _require(is_finite(value), "aim", "%s is not finite." % value):
			aim = value

var status := Seamless.Status.CLOSED
## Null unless [signal closed] was the last word.
var error: SeamlessError
## Null while it downloads.
var level: SeamlessLevel
## From 0 to 1.
var level_progress: float
## The local player's. [constant Seamless.NO_BODY] for a spectator.
var player_id: int = Seamless.NO_BODY
var room: String
## For friends to join this room by. Empty until the lobby has given it.
var code: String
var game: String
## The moment to draw.
var tick: float
var tick_rate: int
## How many of [member buttons] the game uses.
var button_count: int
var uses_stick: bool
var uses_aim: bool

var _session: Session
# Signals that are yet to be emitted: the name of each, and then its arguments.
var _news: Array[Array] = []
var _is_emitting := false
# Those that have been said to appear, and not yet to vanish.
var _announced: Dictionary[SeamlessBody, bool] = {}


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = -100


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process(true)
			if auto_join and _session == null:
				join.call_deferred()
		NOTIFICATION_PROCESS:
			if status != Seamless.Status.CLOSED and not _is_emitting:
				_update()
		NOTIFICATION_PREDELETE:
			if _session != null:
				_session.library.close()


## Starts to connect straight to the server, and leaves any room that it was in.
## [signal status_changed] tells the rest.
func join() -> void:
	var address := web_address if WebLibrary.browser != null else server
	_start({server = address, ticket = ticket, room = wanted_room})


## As [method join], to any public room that the lobby chooses. It holds seats for a whole
## [param party], whose other members join by [member code].
func quick_play(party := 1) -> void:
	if _require_count(party, "quick_play"):
		_ask_lobby({party = party})


## As [method join], to the room that has this [member code], as the player typed it.
func join_by_code(room_code: String) -> void:
	if not room_code.strip_edges().is_empty():
		_ask_lobby({code = room_code})
		return
	# With no code, the lobby would choose a room of strangers.
	_end_session()
	_set_status(Seamless.Status.CLOSED, SeamlessError.new("unknown_code", "Enter the room's code."))
	_emit_news()


## As [method join], to one of those from [method list_rooms].
func join_listed(listed: SeamlessRoom) -> void:
	if _require(listed != null, "join_listed", "the room is null."):
		_ask_lobby({room = listed.name})


## As [method join], to a new room that only its [member code] finds.
func create_private_room(setup: SeamlessRoomSetup = null) -> void:
	if setup == null:
		setup = SeamlessRoomSetup.new()
	if _require_count(setup.size, "create_private_room"):
		_ask_lobby(setup._options())


## Asks the lobby for its public rooms: [code]var list := await client.list_rooms()[/code].
func list_rooms() -> SeamlessRoomList:
	var library := _open(&"list_rooms", {lobby = web_address, token = token})
	var list := SeamlessRoomList.new()
	while not list._follow(library):
		await (Engine.get_main_loop() as SceneTree).process_frame
	library.close()
	return list


## Connects afresh, and takes the seat back if the server still holds it. Give it a new ticket, or
## after the lobby a new token, if the old one will not do.
func reconnect(credential := "") -> void:
	if _require_session("reconnect"):
		_session.library.invoke(&"reconnect", [credential])
		_set_status(Seamless.Status.CONNECTING)
		_emit_news()


## Gives up the seat, as freeing the node does.
func leave() -> void:
	_end_session()
	_set_status(Seamless.Status.CLOSED)
	_emit_news()


## Sends up to 16 KiB to the room's rules, reliably and in order. It gives
## [constant ERR_UNAVAILABLE] while there is no connection, or too much is waiting to be sent.
func send(message: PackedByteArray) -> Error:
	if not _require_session("send"):
		return ERR_UNCONFIGURED
	var complaint := "%d bytes are more than %d." % [message.size(), MAX_MESSAGE_BYTES]
	if not _require(message.size() <= MAX_MESSAGE_BYTES, "send", complaint):
		return ERR_INVALID_PARAMETER
	return OK if _session.library.invoke(&"send", [message]) else ERR_UNAVAILABLE


## As [method send], in UTF-8.
func send_text(text: String) -> Error:
	return send(text.to_utf8_buffer())


## Centres the view on a body while the local player has none.
func watch(body_id: int) -> void:
	if _require_id(body_id, "watch"):
		_session.library.invoke(&"watch", [body_id])


## The players and things in view, by id.
func get_bodies() -> Array[SeamlessBody]:
	if _session == null:
		return []
	return _session.bodies.values()


## Null unless it is in view.
func get_body(id: int) -> SeamlessBody:
	return _session.bodies.get(id) if _session != null else null


## Null while the local player has none.
func get_own_body() -> SeamlessBody:
	return get_body(player_id)


## Everyone in the room, by id.
func get_players() -> Array[SeamlessPlayer]:
	if _session == null:
		return []
	return _session.players.values()


## Null if nobody has that seat.
func get_player(id: int) -> SeamlessPlayer:
	return _session.players.get(id) if _session != null else null


## A field of a player, a body in view, a device or a platform: a bool, an int, a float, a String or
## a [SeamlessThingId]. Null if there is none that this player may see. Numbers are as the rules set
## them: for a point, see [method SeamlessLevel.to_pixels].
func get_field(id: int, field: String) -> Variant:
	return Values.field(_session.library, id, field) if _require_id(id, "get_field") else null


## How many pickups of a kind a player has taken on this level.
func get_carried(id: int, kind: String) -> int:
	return _session.library.invoke(&"carried", [id, kind]) if _require_id(id, "get_carried") else 0


## What the rules published under [param key], or an empty string.
func get_published(key: String) -> String:
	return get_published_bytes(key).get_string_from_utf8()


## As [method get_published], for what is not text.
func get_published_bytes(key: String) -> PackedByteArray:
	if not _require_session("get_published"):
		return []
	var found: Variant = _session.library.invoke(&"published", [key])
	return PackedByteArray(found) if found != null else PackedByteArray()


## The connection's figures as they are now, or null if it has none.
func get_link() -> SeamlessLink:
	if not _require_session("get_link"):
		return null
	var raw: Variant = _session.library.invoke(&"get_link")
	return SeamlessLink.new(raw) if raw != null else null


func _ask_lobby(wish: Dictionary) -> void:
	_start(wish.merged({lobby = web_address, token = token, rating = rating}))


func _start(options: Dictionary) -> void:
	_end_session()
	var library := _open(&"connect", options)
	if library.problem != null:
		_set_status(Seamless.Status.CLOSED, library.problem)
	else:
		_session = Session.new(library)
		_set_status(Seamless.Status.CONNECTING)
	_emit_news()


# Fills seamless_options.
func _open(maker: StringName, options: Dictionary) -> Library:
	options.merge({
		name = player_name,
		game = wanted_game,
		level = wanted_level,
		spectate = int(spectate),
		cache_folder = ProjectSettings.globalize_path(cache_folder),
		connect_timeout_s = connect_timeout,
		added_round_trip_ms = added_round_trip,
		added_jitter_ms = added_jitter,
		added_loss_percent = added_loss,
	})
	if WebLibrary.browser != null:
		return WebLibrary.new(maker, options)
	return NativeLibrary.new(maker, options)


func _update() -> void:
	# Fills seamless_input.
	var input := {
		buttons = buttons | _actions_held(), stick_x = stick.x, stick_y = -stick.y, aim = -aim
	}
	_news.append_array(_session.update(input))
	# Reads seamless_state.
	var state := _session.state
	level = _session.level
	level_progress = state.level_progress
	player_id = state.player
	room = state.room
	code = state.code
	game = state.mode
	tick = state.tick
	tick_rate = state.tick_rate
	button_count = state.button_count
	uses_stick = state.uses_stick
	uses_aim = state.uses_aim
	var failure: SeamlessError
	if state.status == Seamless.Status.CLOSED:
		failure = SeamlessError.new(state.error_code, state.error_text, state.error_is_temporary)
	_set_status(state.status, failure)
	_news.append([&"updated"])
	_emit_news()


func _actions_held() -> int:
	var actions: Array[StringName] = [
		action_left, action_right, action_up, action_down,
		action_jump, action_dash, action_a, action_b,
	]
	var held := 0
	for bit in actions.size():
		if read_actions and not actions[bit].is_empty() and Input.is_action_pressed(actions[bit]):
			held |= 1 << bit
	return held


func _set_status(new_status: Seamless.Status, failure: SeamlessError = null) -> void:
	error = failure
	if new_status != status:
		status = new_status
		_news.append([&"status_changed", status])
	if failure != null:
		_news.append([&"closed", failure])


# What was still to be told of the session is no longer so.
func _end_session() -> void:
	if _session == null:
		return
	_session.library.close()
	_session = null
	_news.clear()
	for body in _announced:
		body.in_view = false
		_news.append([&"body_vanished", body])
	_news.append([&"level_changed", null])
	level = null
	player_id = Seamless.NO_BODY
	room = ""
	code = ""


# A handler may join or leave. Its news then waits its turn, so all listeners hear one order.
func _emit_news() -> void:
	if _is_emitting:
		return
	_is_emitting = true
	while not _news.is_empty():
		var news: Array = _news.pop_front()
		if news[0] == &"body_appeared":
			_announced[news[1]] = true
		elif news[0] == &"body_vanished":
			_announced.erase(news[1])
		emit_signal.callv(news)
	_is_emitting = false


func _require(condition: bool, member: String, complaint: String) -> bool:
	if not condition:
		push_error("SeamlessClient.%s: %s" % [member, complaint])
	return condition


func _require_session(member: String) -> bool:
	return _require(_session != null, member, "it has not joined, or has left. Call join() first.")


func _require_count(seats: int, member: String) -> bool:
	var is_count := seats >= 0 and seats <= Seamless.MAX_PLAYERS
	return _require(is_count, member, "a room cannot have %d seats." % seats)


func _require_id(id: int, member: String) -> bool:
	var is_id := id >= 0 and id <= Seamless.NO_BODY
	return _require_session(member) and _require(is_id, member, "%d is not an id." % id)
