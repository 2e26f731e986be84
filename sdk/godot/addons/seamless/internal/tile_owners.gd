extends RefCounted
## Finds the platform or the device that a tile is the picture of, such as a crumbling stone.

const Followers := preload("followers.gd")
# In pixels. Boxes that only touch do not count.
const INSET := 0.25

var _square: float
# For each square of the map, the boxes that reach into it, each with its part.
var _boxes: Dictionary[Vector2i, Array] = {}
var _owners: Dictionary[SeamlessTile, RefCounted] = {}


func _init(level: SeamlessLevel) -> void:
	_square = level.pixels_per_metre
	for part in Followers.parts_of(level):
		if part.get(&"object") == null:
			var shapes: Array = part.get(&"shapes") if part is SeamlessDevice else [part]
			for shape: SeamlessShape in shapes:
				_add_box(shape, part)
	if _boxes.is_empty():
		return
	# Only the topmost tile in a place is the part's. Those under it are its backdrop.
	var topmost: Dictionary[Vector2, Array] = {}
	for layer in level.tile_layers:
		for tile in layer.tiles:
			var part := _part_under(tile) if layer.visible else null
			if part != null:
				topmost[tile.position] = [tile, part]
	for entry: Array in topmost.values():
		_owners[entry[0]] = entry[1]


## A SeamlessDevice, a SeamlessShape that moves, or null.
func owner_of(tile: SeamlessTile) -> RefCounted:
	return _owners.get(tile)


func _add_box(shape: SeamlessShape, part: RefCounted) -> void:
	var as_drawn := shape.get_drawn_points()
	var box := Rect2(as_drawn[0], Vector2.ZERO)
	for point in as_drawn:
		box = box.expand(point)
	for square in _squares_of(box):
		var boxes: Array = _boxes.get_or_add(square, [])
		boxes.append([box, part])


func _part_under(tile: SeamlessTile) -> RefCounted:
	var area := Rect2(tile.position - tile.size / 2, tile.size).grow(-INSET)
	for square in _squares_of(area):
		for entry: Array in _boxes.get(square, []):
			if area.intersects(entry[0]):
				return entry[1]
	return null


func _squares_of(box: Rect2) -> Array[Vector2i]:
	var squares: Array[Vector2i] = []
	for y in range(floori(box.position.y / _square), floori(box.end.y / _square) + 1):
		for x in range(floori(box.position.x / _square), floori(box.end.x / _square) + 1):
			squares.append(Vector2i(x, y))
	return squares
