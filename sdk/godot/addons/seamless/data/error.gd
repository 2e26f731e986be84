class_name SeamlessError
extends RefCounted
## Why a connection closed, or the lobby refused.

## For your program, such as "room_full". docs/client.md lists them.
var code: String
## A sentence for the player.
var text: String
## Whether the same may work in a few seconds.
var is_temporary: bool


func _init(error_code: String, error_text: String, temporary := false) -> void:
	code = error_code
	text = error_text
	is_temporary = temporary
