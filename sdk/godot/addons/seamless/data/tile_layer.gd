class_name SeamlessTileLayer
extends RefCounted
## A layer of the map's art. [SeamlessTileMap] draws them.

var name: String
var visible: bool
var opacity: float
## In the order of drawing.
var tiles: Array[SeamlessTile] = []


# Reads seamless_tile_layer.
func _init(raw: Dictionary) -> void:
	name = raw.name
	visible = raw.visible
	opacity = raw.opacity
