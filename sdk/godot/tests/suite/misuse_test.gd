extends "case.gd"
## A wrong argument, or a call after closing, gives an error.


func test_calls_before_joining_and_after_leaving() -> void:
	var client := make_client()
	all_calls_are_refused(client)
	client.join()
	await stand(client)
	var me := client.get_own_body()
	var level := client.level
	client.leave()
	client.leave()
	all_calls_are_refused(client)
	client.free()
	same(me.get_field("score"), null)
	refused("has left")
	same([me.in_view, level.name], [false, "first"])


func all_calls_are_refused(client: SeamlessClient) -> void:
	var calls := {
		&"reconnect": [], &"send_text": ["a"], &"watch": [0], &"get_field": [0, "score"],
		&"get_carried": [0, "coin"], &"get_published": ["setup"], &"get_link": [],
	}
	for method: StringName in calls:
		client.callv(method, calls[method])
		refused("Call join() first")
	same([client.get_bodies(), client.get_players(), client.get_own_body()], [[], [], null])


func test_wrong_arguments_change_nothing() -> void:
	var client := await play()
	var too_long := PackedByteArray()
	too_long.resize(SeamlessClient.MAX_MESSAGE_BYTES + 1)
	same(client.send(too_long), ERR_INVALID_PARAMETER)
	refused("more than 16384")
	for id: int in [-1, 1 << 40]:
		client.watch(id)
		refused("not an id")
	var wrong := {&"buttons": 1 << 16, &"stick": Vector2(NAN, 0), &"aim": INF}
	for property: StringName in wrong:
		client.set(property, wrong[property])
		refused(property)
	client.quick_play(-1)
	refused("-1 seats")
	client.join_listed(null)
	refused("null")
	same([client.buttons, client.stick, client.aim], [0, Vector2.ZERO, 0.0])
	same([client.get_field(999, ""), client.get_carried(999, "")], [null, 0])
	await client.updated
	check(client.get_own_body() != null, "it plays on")


func test_wrong_options_close_it() -> void:
	var wrong := {
		&"wanted_game": ["nothing", "unknown_game"],
		&"added_loss": [-5.0, "bad_option"],
		&"added_jitter": [NAN, "bad_option"],
		&"connect_timeout": [-INF, "bad_option"],
	}
	for property: StringName in wrong:
		var client := make_client()
		client.set(property, wrong[property][0])
		client.join()
		same([property, await refusal(client)], [property, wrong[property][1]])
		same(client.send_text("a"), ERR_UNAVAILABLE)


func test_a_handler_may_leave_or_join_again() -> void:
	var client := make_client()
	var spawner := SeamlessSpawner.new()
	spawner.client = client
	client.body_appeared.connect(client.leave.unbind(1), CONNECT_ONE_SHOT)
	client.body_vanished.connect(client.join.unbind(1), CONNECT_ONE_SHOT)
	add_child(spawner)
	var vanished := record(client.body_vanished)
	client.join()
	await stand(client)
	same(vanished.size(), 1)
	same(spawner.get_node_of(vanished[0][0]), null)
	check(spawner.get_node_of(client.get_own_body()) != null, "the new body has a node")


func test_the_extension_refuses_what_is_not_its_own() -> void:
	if WebLibrary.browser != null:
		check(not Engine.has_meta(&"seamless_c_api"), "a web export has no extension")
		return
	var api: Dictionary = Engine.get_meta(&"seamless_c_api")
	var client: Callable = api.connect.call({server = "no:such:address"})
	var room_list: Callable = api.list_rooms.call({})
	var wrong: Array[Array] = [
		[], [client], [null, 0], [room_list, 0], [api.body_at, 0], [check, 0], [Callable(), 0],
		[client, -1], [client, "0"],
	]
	for arguments in wrong:
		# Unlike a plain call, one by a signal reports its failure and lets this script go on.
		var source := RefCounted.new()
		source.add_user_signal("fired")
		source.connect(&"fired", api.body_at)
		source.emit_signal.callv([&"fired"] + arguments)
		refused("Error calling from signal")
	same(api.get_state.call(client).error_code, "bad_option")
