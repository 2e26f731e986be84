extends "case.gd"
## Joining, moving, and what the rules say. The figures are those of ../game/.


func test_it_joins_and_tells_of_it_in_order() -> void:
	var client := make_client("Zoë [b]")
	var heard: Array[String] = []
	for name_of_signal: String in ["stage_started", "level_changed", "body_appeared"]:
		client.connect(name_of_signal, func(..._all: Array) -> void: heard.append(name_of_signal))
	var statuses := record(client.status_changed)
	var joined := record(client.player_joined)
	client.join()
	await stand(client)
	same(heard.slice(0, 3), ["stage_started", "level_changed", "body_appeared"])
	same(statuses[0], [Seamless.Status.CONNECTING])
	check([Seamless.Status.PLAYING] in statuses, "it plays")
	same(joined[0][0].name, "Zoë [b]")
	same(client.get_players()[0].id, client.player_id)
	same([client.game, client.room, client.tick_rate], ["game", client.wanted_room, 60])
	same([client.button_count, client.uses_stick, client.uses_aim], [8, true, true])


func test_a_player_is_in_pixels_with_y_down() -> void:
	var client := await play()
	var me := client.get_own_body()
	near(me.size, Vector2(12.8, 22.4))
	near(me.position, Vector2(32, 144 - 11.2), 0.5)
	same(me.thing_class.name, &"player")
	var events := record(client.event_happened)
	var rising := []
	client.updated.connect(func() -> void: rising.append(me.velocity.y < 0 and me.position.y < 130))
	await until("a jump", func() -> bool:
		client.buttons = Seamless.Buttons.JUMP if me.has(Seamless.BodyFlag.GROUNDED) else 0
		return true in rising and not events.is_empty())
	same(events[0][0].type, Seamless.EventType.JUMP)
	same(events[0][0].body_id, me.id)


func test_actions_hold_buttons() -> void:
	var client := await play()
	var me := client.get_own_body()
	Input.action_press(&"ui_right")
	await until("a run to the right", func() -> bool: return me.position.x > 60)
	Input.action_release(&"ui_right")


func test_the_stick_and_the_aim_reach_the_rules_in_their_axes() -> void:
	var client := await play()
	client.stick = Vector2.UP
	client.aim = Vector2(-1, -1).angle()
	client.buttons = Seamless.Buttons.B
	await until("the input", func() -> bool:
		client.send_text("input")
		return client.get_published("input") == "up left 128")


func test_things_and_fields() -> void:
	var client := await play()
	var me := client.get_own_body()
	var names: Array[String] = ["score", "is_ready", "heat", "motto", "pet", "hand", "nothing"]
	near(me.get_field("heat"), 1.5, 0.001)
	same(names.map(me.get_field).map(type_string_of), ["int", "bool", "float", "String", "Nil", "int", "Nil"])
	var appeared := record(client.body_appeared)
	client.send_text("kite")
	await until("a kite", func() -> bool: return not appeared.is_empty() and me.get_field("is_ready"))
	var kite: SeamlessBody = appeared[0][0]
	same([me.get_field("score"), me.get_field("motto")], [7, "héllo ✓"])
	same([me.get_field("pet").id, me.get_field("pet").generation], [kite.id, kite.generation])
	same([kite.shape, kite.motion], [Seamless.BodyShape.POLYGON, Seamless.Motion.TIMED])
	same(kite.owner_id, me.id)
	near(kite.position, Vector2(80, 64), 8)
	near(kite.rotation, -0.5, 0.01)
	check(Vector2(0, -16) in kite.thing_class.points, "its tip is up")
	var hand: SeamlessField = first_with(me.thing_class.fields, &"name", "hand")
	same([hand.type, hand.seen_by, hand.initial], [Seamless.ValueType.INTEGER, Seamless.SeenBy.OWNER, 3.0])
	var vanished := record(client.body_vanished)
	client.send_text("clear")
	await until("it to go", func() -> bool: return [kite] in vanished)
	same([kite.in_view, client.get_body(kite.id)], [false, null])


func test_messages_are_any_bytes() -> void:
	var client := await play()
	var messages := record(client.message_received)
	var largest := PackedByteArray(range(SeamlessClient.MAX_MESSAGE_BYTES))
	same(client.send(largest), OK)
	same(client.send_text("日本語"), OK)
	await until("both back", func() -> bool: return messages.size() == 2)
	check(messages[0][0] == largest, "the bytes are the same")
	same(messages[1][0].get_string_from_utf8(), "日本語")


func test_events_published_state_and_results() -> void:
	var client := make_client()
	var keys := record(client.published)
	var events := record(client.event_happened)
	var results := record(client.match_finished)
	client.join()
	await stand(client)
	await until("the set-up", func() -> bool: return ["setup"] in keys)
	same([client.get_published("setup"), client.get_published("nothing")], ["hello 4 40", ""])
	client.send_text("shout")
	await until("a shout", func() -> bool: return not events.is_empty() and events[-1][0].label == "shout")
	same([events[-1][0].type, events[-1][0].subject], [Seamless.EventType.EMITTED, 42])
	near(events[-1][0].position, Vector2(32, 48))
	client.send_text("finish")
	await until("a result", func() -> bool: return not results.is_empty())
	var winner: SeamlessPlayer = results[0][1][0]
	same(results[0][0], "Done")
	same([winner.name, winner.place, winner.score, winner.note], ["Kit", 1, 2.5, "well"])


func test_others_come_and_go_and_keep_their_secrets() -> void:
	var client := await play()
	var left := record(client.player_left)
	var other := await play("Ash")
	var id := other.player_id
	await until("the other", func() -> bool: return client.get_body(id) != null)
	same(client.get_player(id).name, "Ash")
	same([client.get_field(id, "score"), client.get_field(id, "hand")], [7, null])
	other.free()
	await until("it to leave", func() -> bool: return not left.is_empty())
	same([left[0], client.get_player(id)], [[id, "Ash"], null])


func test_a_spectator_watches() -> void:
	var client := await play()
	var watcher := make_client()
	watcher.spectate = true
	watcher.join()
	watcher.watch(client.player_id)
	await until("the player", func() -> bool: return watcher.get_body(client.player_id) != null)
	same([watcher.player_id, watcher.get_own_body()], [Seamless.NO_BODY, null])
	same(watcher.get_players().size(), 1)


func test_the_link_shows_an_added_round_trip() -> void:
	var client := make_client()
	client.added_round_trip = 200
	client.join()
	await stand(client)
	await until("the figures", func() -> bool:
		var link := client.get_link()
		return link.round_trip_ms > 190 and link.down_bytes_per_s > 0 and link.inputs > 0)


func test_it_goes_on_while_paused_and_reconnects_to_its_seat() -> void:
	await play("Ash")
	var client := await play()
	var seat := client.player_id
	var statuses := record(client.status_changed)
	get_tree().paused = true
	client.reconnect()
	await until("play", func() -> bool: return [Seamless.Status.PLAYING] in statuses)
	get_tree().paused = false
	await stand(client)
	same([client.player_id, client.get_players().size()], [seat, 2])


func test_a_ticket_admits_where_one_is_needed() -> void:
	var client := make_client()
	client.server = OS.get_environment("TEST_KEYED_SERVER")
	client.web_address = OS.get_environment("TEST_KEYED_WEB_ADDRESS")
	client.wanted_room = ""
	client.join()
	same(await refusal(client), "ticket_required")
	client.reconnect(OS.get_environment("TEST_TICKET"))
	await stand(client)
	same(client.get_player(client.player_id).name, "Holder")


func type_string_of(value: Variant) -> String:
	return type_string(typeof(value))


# A server gives neither of these on demand, so they are put among a real client's notices.
func test_an_event_taken_back_and_a_server_that_drains() -> void:
	var client := await play()
	var taken_back := record(client.event_taken_back)
	var draining := record(client.draining)
	var session := client._session
	session._news = []
	session._tell_notice({kind = Seamless.NoticeKind.DRAINING, text = [], seconds = 9.0})
	session._tell_notice({
		kind = Seamless.NoticeKind.TAKEN_BACK, event = Seamless.EventType.PICKUP, text = [],
		tick = 5, body = 0, subject = 1, x = 1.0, y = 9.0, label = "",
	})
	client._news.append_array(session._news)
	await client.updated
	same(draining, [[9.0]])
	same([taken_back[0][0].type, taken_back[0][0].position], [Seamless.EventType.PICKUP, Vector2(16, 16)])
