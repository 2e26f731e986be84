class_name SeamlessObject
extends RefCounted
## An object of the map, as the designer drew it, whether or not it has a role.
##
## Its measures are in pixels.

const Axes := preload("../internal/axes.gd")

## The editor's own.
var id: String
var object_class: String
var name: String
var layer: String
var shape: Seamless.ObjectShape
## The centre.
var position: Vector2
var size: Vector2
## In radians, clockwise.
var rotation: float
## Of a polygon or a polyline, in the map.
var points: PackedVector2Array
## Null unless it was placed as a tile.
var tile: SeamlessTile
## Where it was painted as several tiles: those tiles.
var parts: Array[SeamlessTile] = []
## Each is a bool, an int, a float, a String, a point as a Vector2, or another SeamlessObject.
var properties: Dictionary[String, Variant]


## Whether it is only one of another object's [member parts].
func is_part() -> bool:
	return tile != null and properties.get("part_of") is SeamlessObject


## From its own centre and axes to the map's.
func get_transform() -> Transform2D:
	return Transform2D(rotation, position)


# Reads seamless_object.
func _init(raw: Dictionary, axes: Axes) -> void:
	id = raw.id
	object_class = raw["class_name"]
	name = raw.name
	layer = raw.layer
	shape = raw.shape
	position = axes.point(raw.x, raw.y)
	size = axes.size(raw.width, raw.height)
	rotation = -raw.angle
