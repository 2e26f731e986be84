extends "case.gd"
## The example plays the party game by its keys. With $TEST_PICTURE, it saves what it shows.

var _held: Array[Key] = []


func test_the_example_plays_the_party() -> void:
	var example: Node2D = (load("res://main.tscn") as PackedScene).instantiate()
	var client: SeamlessClient = example.get_node(^"Client")
	client.connect_timeout = PATIENCE_MS / 1000.0
	add_child(example)
	await stand(client)
	var me := client.get_own_body()
	var player := (example.get_node(^"Spawner") as SeamlessSpawner).get_node_of(me)
	var events := record(client.event_happened)
	var has_heard := func(label: String) -> bool:
		return events.any(func(it: Array) -> bool: return it[0].label == label)
	await tap_until("a bomb", KEY_Z, func() -> bool:
		return client.get_bodies().any(func(it: SeamlessBody) -> bool: return it.owner_id == me.id))
	await until("its blast", has_heard.bind("blast"))
	await tap_until("a glider", KEY_SPACE, func() -> bool: return player.get(&"glider").visible)
	await tap_until("a rope", KEY_X, func() -> bool: return player.get(&"rope").visible)
	check(client.code in example.get(&"footer").text, "it shows the room's code")
	same(example.get(&"title").text.strip_edges(), client.get_published("hud.title"))
	if OS.has_environment("TEST_PICTURE"):
		await RenderingServer.frame_post_draw
		same(get_viewport().get_texture().get_image().save_png(OS.get_environment("TEST_PICTURE")), OK)
	hold(KEY_X, false)


func test_the_first_script_of_the_manual_moves_a_player() -> void:
	var scene: Node2D = (load("res://suite/from_the_manual.gd") as GDScript).new()
	var client: SeamlessClient = scene.get(&"client")
	client.server = OS.get_environment("TEST_SERVER")
	client.web_address = OS.get_environment("TEST_WEB_ADDRESS")
	client.wanted_room = "manual"
	add_child(scene)
	await stand(client)
	var box: Node2D = scene.get(&"spawner").get_node_of(client.get_own_body())
	var start := box.position.x
	hold(KEY_RIGHT, true)
	await until("the box to run", func() -> bool: return box.position.x > start + 20)
	hold(KEY_RIGHT, false)


## The key stays down once the condition holds.
func tap_until(what: String, key: Key, condition: Callable) -> void:
	for other: Key in _held.duplicate():
		hold(other, false)
	var first_frame := Engine.get_process_frames()
	await until(what, func() -> bool:
		hold(key, (Engine.get_process_frames() - first_frame) % 8 < 6)
		return condition.call())


func hold(key: Key, is_down: bool) -> void:
	if is_down == (key in _held):
		return
	_held.assign([key] if is_down else [])
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
