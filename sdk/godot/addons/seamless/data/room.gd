class_name SeamlessRoom
extends RefCounted
## A public room, for [method SeamlessClient.join_listed].

var name: String
var game: String
var level: String
var players: int
## Its seats.
var size: int
var started: bool


# Reads seamless_room.
func _init(raw: Dictionary) -> void:
	name = raw.name
	game = raw.game
	level = raw.level
	players = raw.players
	size = raw.size
	started = raw.started
