class_name SeamlessTileset
extends RefCounted
## One image, cut into tiles. Its measures are in pixels.

var name: String
## Relative to the map's folder. The game ships the file.
var image: String
var tile_count: int
var columns: int
var tile_size: Vector2i
var margin: int
var spacing: int


# Reads seamless_tileset.
func _init(raw: Dictionary) -> void:
	name = raw.name
	image = raw.image
	tile_count = raw.tile_count
	columns = raw.columns
	tile_size = Vector2i(raw.tile_width, raw.tile_height)
	margin = raw.margin
	spacing = raw.spacing
