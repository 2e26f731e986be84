class_name SeamlessRoomSetup
extends Resource
## How a private room differs from its game's usual one, as far as the server allows.
##
## See [method SeamlessClient.create_private_room].

## To play in turn. Empty for the game's own.
@export var levels: PackedStringArray = []
## Its seats. 0 for the game's own number.
@export_range(0, Seamless.MAX_PLAYERS) var size := 0
## For the rules, such as [code]{"bots": false}[/code].
@export var options: Dictionary[String, Variant] = {}
## For the simulation, such as [code]{"physics.gravity": 20}[/code]. The server must name each
## with --lobby-setting.
@export var settings: Dictionary[String, Variant] = {}


# Fills seamless_options.
func _options() -> Dictionary:
	return {
		private_room = 1,
		room_size = size,
		room_levels = "\n".join(levels),
		room_options = _lines_of(options),
		room_settings = _lines_of(settings),
	}


static func _lines_of(values: Dictionary) -> String:
	var lines := PackedStringArray()
	for key: String in values:
		# A line break would start another entry.
		lines.append(("%s=%s" % [key, values[key]]).replace("\n", " "))
	return "\n".join(lines)
