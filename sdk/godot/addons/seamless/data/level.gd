class_name SeamlessLevel
extends RefCounted
## The level of one stage, in its art's pixels, from (0, 0) at the top left as in Tiled.
##
## Its lists never change. The client rewrites moving shapes, devices and joints each frame.

const Axes := preload("../internal/axes.gd")
const Library := preload("../internal/library.gd")
const Values := preload("../internal/values.gd")

var name: String
var size: Vector2
var pixels_per_metre: float
## All that is always there, in the order of drawing. Devices have their own shapes.
var shapes: Array[SeamlessShape] = []
var devices: Array[SeamlessDevice] = []
var joints: Array[SeamlessJoint] = []
var objects: Array[SeamlessObject] = []
var tilesets: Array[SeamlessTileset] = []
## In the order of drawing.
var tile_layers: Array[SeamlessTileLayer] = []
## Those of its bodies. [enum Seamless.ClassId] has the first.
var classes: Array[SeamlessClass] = []

var _axes := Axes.new()
# Indices of shapes.
var _moving := PackedInt32Array()


## Where a point of the server's is, such as one that the rules keep in two fields.
func to_pixels(metres: Vector2) -> Vector2:
	return _axes.point(metres.x, metres.y)


## A point as the server has it: in metres, with y up from the map's bottom.
func to_metres(pixels: Vector2) -> Vector2:
	return Vector2(pixels.x, size.y - pixels.y) / pixels_per_metre


## The objects that have this class or name.
func find(word: String) -> Array[SeamlessObject]:
	return objects.filter(
		func(object: SeamlessObject) -> bool: return word in [object.object_class, object.name]
	)


# Reads seamless_state.
func _init(state: Dictionary, library: Library) -> void:
	name = state.level
	pixels_per_metre = state.pixels_per_metre
	_axes.pixels_per_metre = pixels_per_metre
	_axes.height_in_metres = state.level_height
	size = _axes.size(state.level_width, state.level_height)
	_read_art(library)
	_read_objects(library)
	_read_parts(library)
	for raw: Dictionary in library.list(&"class_at"):
		var thing_class := SeamlessClass.new(raw, _axes)
		for field: Dictionary in library.list(&"field_at", [classes.size()]):
			thing_class.fields.append(SeamlessField.new(field))
		classes.append(thing_class)


# Objects or switches that name each other would otherwise never be freed.
func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	for device in devices:
		device.targets.clear()
	for object in objects:
		for key: String in object.properties.keys():
			if object.properties[key] is SeamlessObject:
				object.properties[key] = null


func _read_art(library: Library) -> void:
	for raw: Dictionary in library.list(&"tileset_at"):
		tilesets.append(SeamlessTileset.new(raw))
	for raw: Dictionary in library.list(&"tile_layer_at"):
		var layer := SeamlessTileLayer.new(raw)
		for tile: Dictionary in library.list(&"tile_at", [tile_layers.size()]):
			layer.tiles.append(SeamlessTile.new(tile, self))
		tile_layers.append(layer)


func _read_objects(library: Library) -> void:
	for raw: Dictionary in library.list(&"object_at"):
		objects.append(SeamlessObject.new(raw, _axes))
	for index in objects.size():
		var object := objects[index]
		# Reads seamless_point.
		for point: Dictionary in library.list(&"object_point_at", [index]):
			object.points.append(_axes.point(point.x, point.y))
		var tile: Variant = library.invoke(&"get_object_tile", [index])
		object.tile = SeamlessTile.new(tile, self) if tile != null else null
		object.properties = Values.properties(library.list(&"property_at", [index]), self)
		if object.is_part():
			object.properties["part_of"].parts.append(object.tile)


# Reads seamless_shape and seamless_device.
func _read_parts(library: Library) -> void:
	for raw: Dictionary in library.list(&"shape_at"):
		if raw.moving:
			_moving.append(shapes.size())
		shapes.append(SeamlessShape.new(raw, self))
	for raw: Dictionary in library.list(&"device_at"):
		devices.append(SeamlessDevice.new(raw, self))
	for device in devices:
		for raw: Dictionary in library.list(&"device_shape_at", [device.index]):
			device.shapes.append(SeamlessShape.new(raw, self))
		for raw: Dictionary in library.list(&"device_target_at", [device.index]):
			device.targets.append(devices[raw.index])
	for raw: Dictionary in library.list(&"joint_at"):
		joints.append(SeamlessJoint.new(raw, self))


# Returns the devices that changed.
func _follow(library: Library) -> Array[SeamlessDevice]:
	for index in _moving:
		shapes[index]._follow(library.invoke(&"shape_at", [index]), _axes)
	var raws := library.list(&"joint_at")
	for index in raws.size():
		joints[index]._follow(raws[index], _axes)
	var changed: Array[SeamlessDevice] = []
	if devices.is_empty():
		return changed
	for index in library.changed_devices(devices.size()):
		if devices[index]._follow(library.invoke(&"device_at", [index])):
			changed.append(devices[index])
	return changed


func _object_at(index: int) -> SeamlessObject:
	return objects[index] if index < objects.size() else null
