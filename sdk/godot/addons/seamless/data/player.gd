class_name SeamlessPlayer
extends RefCounted
## Someone with a seat in the room, in view or not.

## Also that of its body.
var id: int
## The player chose it: show it as text, and never as BBCode.
var name: String
## The rules added it.
var is_bot: bool
## From 1. It is set only in the standings of [signal SeamlessClient.match_finished], as are
## [member score] and [member note].
var place: int
var score: float
var note: String


# Reads seamless_player.
func _init(raw: Dictionary) -> void:
	id = raw.id
	name = raw.name
	is_bot = raw.get("is_bot", false)
	place = raw.get("place", 0)
	score = raw.get("score", 0.0)
	note = raw.get("note", "")
