extends RefCounted
## What a client knows between joining and leaving. Each update says what has changed.

const Axes := preload("axes.gd")
const Library := preload("library.gd")

var library: Library
# Reads seamless_state.
var state := {}
var level: SeamlessLevel
var bodies: Dictionary[int, SeamlessBody] = {}
var players: Dictionary[int, SeamlessPlayer] = {}

# An event may outlast its level.
var _axes := Axes.new()
# Each is the name of one of the client's signals, and then its arguments.
var _news: Array[Array] = []


func _init(opened: Library) -> void:
	library = opened


## Runs a frame with a seamless_input, and returns the signals to emit.
func update(input: Dictionary) -> Array[Array]:
	_news = []
	library.invoke(&"update_input", [input])
	state = library.invoke(&"get_state")
	var notices := _take_notices()
	var kinds := notices.map(func(notice: Dictionary) -> int: return notice.kind)
	var is_new_stage := Seamless.NoticeKind.STAGE in kinds
	if level != null and (is_new_stage or state.level == ""):
		_drop_level()
	var is_new_level: bool = level == null and state.level != ""
	if is_new_level:
		level = SeamlessLevel.new(state, library)
		_axes = level._axes
	if level == null or not notices.all(_leaves_players_alone):
		_read_players()
	for notice in notices:
		_tell_notice(notice)
	if is_new_level:
		_tell(&"level_changed", [level])
	if level != null:
		_follow_bodies()
		for device in level._follow(library):
			_tell(&"device_changed", [device])
	return _news


func _tell(signal_name: StringName, arguments: Array) -> void:
	_news.append([signal_name] + arguments)


func _take_notices() -> Array[Dictionary]:
	var notices: Array[Dictionary] = []
	var notice: Variant = library.invoke(&"next_notice")
	while notice != null:
		if notice.kind == Seamless.NoticeKind.RESULT:
			notice.standings = library.list(&"standing_at")
		notices.append(notice)
		notice = library.invoke(&"next_notice")
	return notices


func _leaves_players_alone(notice: Dictionary) -> bool:
	return int(notice.kind) in [Seamless.NoticeKind.EVENT, Seamless.NoticeKind.PUBLISHED]


func _read_players() -> void:
	players = {}
	for raw: Dictionary in library.list(&"player_at"):
		var player := SeamlessPlayer.new(raw)
		players[player.id] = player


# Reads seamless_notice.
func _tell_notice(notice: Dictionary) -> void:
	var bytes := PackedByteArray(notice.text)
	match int(notice.kind):
		Seamless.NoticeKind.JOINED:
			_tell(&"player_joined", [_player_of(notice.body, bytes.get_string_from_utf8())])
		Seamless.NoticeKind.LEFT:
			_tell(&"player_left", [int(notice.body), bytes.get_string_from_utf8()])
		Seamless.NoticeKind.STAGE:
			_tell(&"stage_started", [bytes.get_string_from_utf8(), bool(notice.new_match)])
		Seamless.NoticeKind.EVENT:
			_tell(&"event_happened", [SeamlessEvent.new(notice, _axes)])
		Seamless.NoticeKind.TAKEN_BACK:
			_tell(&"event_taken_back", [SeamlessEvent.new(notice, _axes)])
		Seamless.NoticeKind.MESSAGE:
			_tell(&"message_received", [bytes])
		Seamless.NoticeKind.PUBLISHED:
			_tell(&"published", [notice.key])
		Seamless.NoticeKind.RESULT:
			var standings: Array[SeamlessPlayer] = []
			for raw: Dictionary in notice.standings:
				standings.append(SeamlessPlayer.new(raw))
			_tell(&"match_finished", [bytes.get_string_from_utf8(), standings])
		Seamless.NoticeKind.DRAINING:
			_tell(&"draining", [notice.seconds])


# One who joined may have left again within the frame.
func _player_of(id: int, name: String) -> SeamlessPlayer:
	var is_seated := players.has(id) and players[id].name == name
	return players[id] if is_seated else SeamlessPlayer.new({id = id, name = name})


func _drop_level() -> void:
	for body: SeamlessBody in bodies.values():
		_drop_body(body)
	bodies = {}
	level = null
	_tell(&"level_changed", [null])


func _drop_body(body: SeamlessBody) -> void:
	body.in_view = false
	_tell(&"body_vanished", [body])


# Reads seamless_body.
func _follow_bodies() -> void:
	var before := bodies
	var appeared: Array[SeamlessBody] = []
	bodies = {}
	for raw: Dictionary in library.list(&"body_at"):
		var body: SeamlessBody = before.get(int(raw.id))
		if body != null and body.generation == raw.generation:
			before.erase(body.id)
		else:
			body = SeamlessBody.new(raw, level, library)
			appeared.append(body)
		body._follow(raw, level)
		bodies[body.id] = body
	for body: SeamlessBody in before.values():
		_drop_body(body)
	for body in appeared:
		_tell(&"body_appeared", [body])
