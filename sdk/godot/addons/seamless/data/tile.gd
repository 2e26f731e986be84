class_name SeamlessTile
extends RefCounted
## A part of a tileset's image, and where to draw it. Its measures are in pixels.

var tileset: SeamlessTileset
## Within the tileset, row by row.
var index: int
## Bits of [enum Seamless.Flip]. The diagonal one, which swaps the image's x and y, comes first.
var flips: int
## In the image.
var region: Rect2i
## The centre.
var position: Vector2
## Once it is flipped.
var size: Vector2
## In radians, clockwise.
var rotation: float


## Flips and scales a sprite of [member region] about its centre. It neither moves nor turns it.
func get_basis() -> Transform2D:
	var image := Vector2(region.size)
	var basis := Transform2D(Vector2(1 / image.x, 0), Vector2(0, 1 / image.y), Vector2.ZERO)
	if flips & Seamless.Flip.DIAGONAL:
		basis = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * basis
	var signs := Vector2(-1 if flips & Seamless.Flip.X else 1, -1 if flips & Seamless.Flip.Y else 1)
	return basis.scaled(size * signs)


# Reads seamless_tile.
func _init(raw: Dictionary, level: SeamlessLevel) -> void:
	tileset = level.tilesets[raw.tileset]
	index = raw.index
	flips = raw.flips
	region = Rect2i(raw.source_x, raw.source_y, raw.source_width, raw.source_height)
	position = level._axes.point(raw.x, raw.y)
	size = level._axes.size(raw.width, raw.height)
	rotation = -raw.angle
