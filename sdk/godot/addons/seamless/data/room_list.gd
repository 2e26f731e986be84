class_name SeamlessRoomList
extends RefCounted
## The lobby's answer to [method SeamlessClient.list_rooms].

const Library := preload("../internal/library.gd")

var rooms: Array[SeamlessRoom] = []
## Null if the lobby answered.
var error: SeamlessError


# Reads seamless_error. Returns whether the answer has come.
func _follow(library: Library) -> bool:
	error = library.problem
	if error != null:
		return true
	var raw: Variant = library.invoke(&"update_room_list")
	if raw == null:
		return false
	if raw.code != "":
		error = SeamlessError.new(raw.code, raw.text, raw.is_temporary)
	for room: Dictionary in library.list(&"room_at"):
		rooms.append(SeamlessRoom.new(room))
	return true
