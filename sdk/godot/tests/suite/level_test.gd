extends "case.gd"
## The level and the nodes that show it, against the pixels in ../game/levels/first.tmx.


class Knowing:
	extends Node2D
	var client: SeamlessClient
	var body: SeamlessBody
	var object: SeamlessObject
	var device: SeamlessDevice
	var knew_when_ready := false

	func _ready() -> void:
		knew_when_ready = client != null and (body != null or object != null)


func test_objects_are_where_the_designer_drew_them() -> void:
	var level := (await play()).level
	same([level.name, level.size, level.pixels_per_metre], ["first", Vector2(320, 160), 16.0])
	var board := level.find("Sign")[0]
	same([board.id, board.object_class, board.layer], ["8", "decoration", "Objects"])
	near(board.position, Vector2(40, 64))
	near(board.size, Vector2(32, 16))
	near(board.rotation, PI / 2, 0.001)
	var trail := level.find("Trail")[0]
	var expected := {"words": "Ça va", "count": 3, "weight": 0.25, "lit": true, "next": trail}
	for key: String in expected:
		same(board.properties[key], expected[key])
	same(trail.shape, Seamless.ObjectShape.POLYLINE)
	same(Array(trail.points), [Vector2(16, 32), Vector2(32, 40)])
	same(level.find("coin")[0].tile.region, Rect2i(96, 0, 16, 16))
	same(level.to_pixels(level.to_metres(Vector2(8, 24))), Vector2(8, 24))
	await until("the hinge", func() -> bool: return level.joints[0].in_view)
	near(level.joints[0].first_point, Vector2(216, 84), 0.5)


func test_devices_change_and_their_nodes_go_with_them() -> void:
	var client := await play()
	var spawner := make_spawner(client)
	var level := client.level
	var nodes := ["Gold", "Bell", "Door"].map(
		func(word: String) -> Node2D: return spawner.get_node_of(level.find(word)[0]))
	var stone := spawner.get_node_of(painted(level, "Stones"))
	near(stone.position, Vector2(168, 152))
	check(nodes[0].get_child(0) is Sprite2D and nodes[2].get_child(0) is Polygon2D, "a tile and a shape")
	var changed := record(client.device_changed)
	await until("the stone to crumble", func() -> bool:
		var x := client.get_own_body().position.x
		client.stick.x = clampf((168 - x) / 60, -0.5, 0.5)
		return not stone.visible)
	same(nodes.map(func(node: Node2D) -> bool: return node.visible), [false, true, false])
	same(client.get_carried(client.player_id, "coin"), 1)
	var coin: SeamlessDevice = changed[0][0]
	same([coin.role, coin.kind], [Seamless.Role.PICKUP, "coin"])
	same([coin.active, coin.by], [false, client.player_id])
	var bell: SeamlessDevice = first_with(level.devices, &"role", Seamless.Role.SWITCH)
	same([bell.rect, bell.active, bell.targets[0].object.name], [Rect2(112, 128, 16, 16), true, "Door"])


func test_scenes_follow_bodies_and_platforms() -> void:
	var client := make_client()
	var spawner := make_spawner(client)
	var scene := pack(Knowing.new())
	spawner.body_scenes = {&"player": scene, &"free_body": scene}
	spawner.object_scenes = {&"moving_platform": scene, &"coin": scene}
	client.join()
	await stand(client)
	var me: Knowing = spawner.get_node_of(client.get_own_body())
	var lift: Knowing = spawner.get_node_of(client.level.find("Lift")[0])
	var coin: Knowing = spawner.get_node_of(client.level.find("Gold")[0])
	check(me.knew_when_ready and lift.knew_when_ready, "they know what they stand for")
	same(coin.device.kind, "coin")
	client.buttons = Seamless.Buttons.RIGHT
	await until("the player's node to move", func() -> bool: return me.position.x > 50)
	client.buttons = 0
	same(me.position, me.body.position)
	await until("the lift to sink", func() -> bool: return lift.position.y > 52)
	var shape: SeamlessShape = first_with(client.level.shapes, &"object", lift.object)
	near(lift.position, (shape.points[0] + shape.points[2]) / 2)
	near(lift.position.x, 144)
	var plank: SeamlessBody = first_with(client.get_bodies(), &"object", client.level.find("Plank")[0])
	check(spawner.get_node_of(plank) is Knowing, "a body has the scene of its object's class")


func test_a_node_turns_with_its_platform() -> void:
	var client := await play()
	var fan := client.level.find("Fan")[0]
	var shape: SeamlessShape = first_with(client.level.shapes, &"object", fan)
	var blade: Polygon2D = make_spawner(client).get_node_of(fan).get_child(0)
	var start := blade.global_rotation
	await until("a turn", func() -> bool: return absf(sin(blade.global_rotation - start)) > 0.5)
	near(shape.spin, -PI / 2, 0.001)
	near(blade.polygon[0].abs(), Vector2(12, 2))
	near(blade.to_global(blade.polygon[0]), shape.points[0])


func test_a_painted_platform_takes_its_tiles_along() -> void:
	var client := await play()
	var raft := make_spawner(client).get_node_of(painted(client.level, "Raft"))
	await until("it to sink", func() -> bool: return raft.position.y > 20)
	same(raft.get_child_count(), 2)
	near(raft.get_child(0).global_position, Vector2(200, raft.position.y))
	near(raft.get_child(1).global_position, Vector2(216, raft.position.y))


func test_a_new_stage_and_leaving_clear_the_old_nodes() -> void:
	var client := await play()
	var spawner := make_spawner(client)
	var old_level: WeakRef = weakref(client.level)
	var old_sign: WeakRef = weakref(client.level.find("Sign")[0])
	client.send_text("next")
	await until("the next level", func() -> bool:
		return client.level != null and client.level.name == "second")
	await stand(client)
	await get_tree().process_frame
	same(spawner.get_children(), [spawner.get_node_of(client.get_own_body())])
	same(spawner.tile_map.get_children().map(func(it: Node) -> String: return it.name), ["Floor"])
	near(client.get_own_body().position, Vector2(48, 48 - 11.2), 0.5)
	same([old_level.get_ref(), old_sign.get_ref()], [null, null])
	client.leave()
	await until("no nodes", func() -> bool:
		return spawner.get_child_count() + spawner.tile_map.get_child_count() == 0)


func test_tile_layers() -> void:
	var tile_map := make_spawner(await play()).tile_map
	var ground: TileMapLayer = tile_map.get_node(^"Ground").get_child(0)
	same([ground.get_used_cells().size(), ground.get_used_rect()], [28, Rect2i(0, 0, 20, 10)])
	same([ground.get_cell_atlas_coords(Vector2i(0, 9)), ground.position], [Vector2i(1, 0), Vector2.ZERO])
	var flips: TileMapLayer = tile_map.get_node(^"Flips").get_child(0)
	same([flips.position, flips.get_parent().modulate.a], [Vector2(3, 5), 0.5])
	for x in 8:
		var cell := Vector2i(x, 0)
		same(flips.is_cell_flipped_h(cell), x & 1 != 0)
		same(flips.is_cell_flipped_v(cell), x & 2 != 0)
		same(flips.is_cell_transposed(cell), x & 4 != 0)
		# Tiled swaps the axes first, and then flips.
		var corner := Vector2(2, 1) if x & 4 else Vector2(1, 2)
		corner *= Vector2(-1 if x & 1 else 1, -1 if x & 2 else 1)
		same(tile_map.client.level.tile_layers[1].tiles[x].get_basis() * Vector2(1, 2), corner)


func test_missing_art_and_a_wrong_scene_are_named() -> void:
	var client := await play()
	var tile_map := SeamlessTileMap.new()
	tile_map.client = client
	tile_map.art_folder = "res://nowhere"
	add_child(tile_map)
	refused('"res://nowhere/tiles.png" is missing')
	var spawner := SeamlessSpawner.new()
	spawner.client = client
	spawner.body_scenes = {&"player": pack(Node.new())}
	add_child(spawner)
	refused("must be a Node2D")
	add_child(SeamlessSpawner.new())
	refused("set its client")


func painted(level: SeamlessLevel, layer: String) -> SeamlessObject:
	return level.objects.filter(
		func(it: SeamlessObject) -> bool: return it.layer == layer and not it.is_part())[0]


func make_spawner(client: SeamlessClient) -> SeamlessSpawner:
	var spawner := SeamlessSpawner.new()
	spawner.client = client
	spawner.tile_map = SeamlessTileMap.new()
	spawner.tile_map.client = client
	add_child(spawner.tile_map)
	add_child(spawner)
	return spawner


func pack(root: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
