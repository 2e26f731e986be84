class_name SeamlessSpawner
extends Node2D
## Gives each body and each object of the level a scene by its class, and keeps them in step.
##
## The scenes become its children. Each has a [Node2D] for a root, whose position is the centre. It
## sets that root's position and rotation, and hides it while its device is not active, unless that
## is a switch. Before [method Node._ready], it also sets any of these that the root's script has:
## [codeblock]
## var client: SeamlessClient
## var body: SeamlessBody
## var object: SeamlessObject
## var device: SeamlessDevice
## [/codeblock]

signal spawned(node: Node2D)
## The node is freed at the end of the frame.
signal despawning(node: Node2D)

const Followers := preload("../internal/followers.gd")
const Placeholders := preload("../internal/placeholders.gd")

## Set it before the node enters the tree.
@export var client: SeamlessClient
## For bodies: by the class of the map's object that one was drawn as, such as "ball", or else by
## its own class: "player", "crate", or one that the game declares.
@export var body_scenes: Dictionary[StringName, PackedScene] = {}
## For the map's objects that are not bodies, by their class, such as "coin" or "moving_platform".
@export var object_scenes: Dictionary[StringName, PackedScene] = {}
## With this, whatever has no scene and was placed or painted as tiles is shown as those.
@export var tile_map: SeamlessTileMap
## Whether whatever takes part in play, and has neither a scene nor a tile, is shown as its shape.
@export var placeholders := true

var _level: SeamlessLevel
var _of_bodies: Dictionary[SeamlessBody, Variant] = {}
var _of_objects: Dictionary[SeamlessObject, Variant] = {}
var _followers := Followers.new()


func _init() -> void:
	# The client has interpolated already.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _ready() -> void:
	if client == null:
		push_error("SeamlessSpawner: set its client before it enters the tree.")
		return
	client.level_changed.connect(_show_level)
	client.body_appeared.connect(_add_body)
	client.body_vanished.connect(_remove_body)
	client.device_changed.connect(_followers.follow_device)
	client.updated.connect(_follow)
	_show_level(client.level)
	for body in client.get_bodies():
		_add_body(body)


## The node that stands for a [SeamlessBody] or a [SeamlessObject], or null.
func get_node_of(source: RefCounted) -> Node2D:
	var node: Variant = null
	if source is SeamlessBody:
		node = _of_bodies.get(source)
	elif source is SeamlessObject:
		node = _of_objects.get(source)
	return node if is_instance_valid(node) else null


func _show_level(level: SeamlessLevel) -> void:
	if level == _level:
		return
	_level = level
	for body: SeamlessBody in _of_bodies.keys():
		_remove_body(body)
	for object: SeamlessObject in _of_objects.keys():
		_remove_object(object)
	_followers.clear()
	if level == null:
		return
	var parts := {}
	for part in Followers.parts_of(level):
		parts[part.get(&"object")] = part
	var shapes := Placeholders.shapes_by_object(level) if placeholders else {}
	var classes := level.classes.map(func(each: SeamlessClass) -> String: return each.name)
	for object in level.objects:
		var part: RefCounted = parts.get(object)
		var only_marks_a_body := part == null and object.object_class in classes
		var has_own_art := not only_marks_a_body and not object.is_part()
		var scene: PackedScene = object_scenes.get(StringName(object.object_class))
		var node := _make(scene, object if has_own_art else null)
		if node == null and shapes.has(object):
			node = Placeholders.of_object(object, shapes[object])
		if node == null:
			continue
		node.position = object.position
		node.rotation = object.rotation
		_followers.add(node, part)
		_of_objects[object] = node
		_adopt(node, {object = object, device = part as SeamlessDevice})


func _add_body(body: SeamlessBody) -> void:
	if _of_bodies.has(body) or not body.in_view:
		return
	var scene: PackedScene = body_scenes.get(body.thing_class.name)
	if body.object != null:
		scene = body_scenes.get(StringName(body.object.object_class), scene)
		if not object_scenes.has(StringName(body.object.object_class)):
			_remove_object(body.object)
	var node := _make(scene, body.object)
	if node == null and placeholders:
		node = Placeholders.of_body(body)
	if node != null:
		_place(node, body)
		_of_bodies[body] = node
		_adopt(node, {body = body, object = body.object})


func _make(scene: PackedScene, object: SeamlessObject) -> Node2D:
	if scene == null:
		return _make_from_tiles(object) if object != null and tile_map != null else null
	var root := scene.instantiate()
	if root != null and root is not Node2D:
		push_error("SeamlessSpawner: the root of \"%s\" must be a Node2D." % scene.resource_path)
		root.free()
		return null
	return root


func _make_from_tiles(object: SeamlessObject) -> Node2D:
	var node: Node2D = null
	for tile: SeamlessTile in [object.tile] + object.parts:
		var sprite := tile_map.make_sprite(tile) if tile != null else null
		if sprite == null:
			continue
		if node == null:
			node = Node2D.new()
		sprite.transform = object.get_transform().affine_inverse() * sprite.transform
		node.add_child(sprite)
	return node


func _adopt(node: Node2D, members: Dictionary) -> void:
	node.set(&"client", client)
	for member: StringName in members:
		node.set(member, members[member])
	add_child(node)
	spawned.emit(node)


func _remove_body(body: SeamlessBody) -> void:
	var node := get_node_of(body)
	_of_bodies.erase(body)
	_despawn(node)


func _remove_object(object: SeamlessObject) -> void:
	var node := get_node_of(object)
	_of_objects.erase(object)
	_despawn(node)


func _despawn(node: Node2D) -> void:
	if node != null:
		despawning.emit(node)
		node.process_mode = PROCESS_MODE_DISABLED
		node.queue_free()


func _follow() -> void:
	_followers.follow_shapes()
	for body in _of_bodies:
		if is_instance_valid(_of_bodies[body]):
			_place(_of_bodies[body], body)


func _place(node: Node2D, body: SeamlessBody) -> void:
	node.position = body.position
	node.rotation = body.rotation
