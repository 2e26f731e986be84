extends RefCounted
## Nodes that stand for parts of a level: they move with its platforms, and go with its devices.

# For each moving shape, its nodes and where each was drawn.
var _moving: Dictionary[SeamlessShape, Array] = {}
var _of_devices: Dictionary[SeamlessDevice, Array] = {}


## [param part] is a SeamlessDevice, or a SeamlessShape that moves. The node is where it was drawn.
func add(node: Node2D, part: RefCounted) -> void:
	if part is SeamlessShape:
		var shape := part as SeamlessShape
		var nodes: Array = _moving.get_or_add(shape, [])
		nodes.append([node, node.transform])
		node.transform = shape.transform * node.transform
	elif part is SeamlessDevice:
		var device := part as SeamlessDevice
		var nodes: Array = _of_devices.get_or_add(device, [])
		nodes.append(node)
		follow_device(device)


func follow_shapes() -> void:
	for shape in _moving:
		for entry: Array in _moving[shape]:
			if is_instance_valid(entry[0]):
				entry[0].transform = shape.transform * entry[1]


## A switch is there whether it is on or off.
func follow_device(device: SeamlessDevice) -> void:
	for node: Variant in _of_devices.get(device, []):
		if is_instance_valid(node) and device.role != Seamless.Role.SWITCH:
			node.visible = device.active


func clear() -> void:
	_moving.clear()
	_of_devices.clear()


## The level's devices, and its shapes that move.
static func parts_of(level: SeamlessLevel) -> Array[RefCounted]:
	var parts: Array[RefCounted] = []
	parts.append_array(level.devices)
	parts.append_array(level.shapes.filter(func(shape: SeamlessShape) -> bool: return shape.moving))
	return parts
