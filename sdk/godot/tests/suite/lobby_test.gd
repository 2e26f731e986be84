extends "case.gd"


func test_friends_meet_by_a_code_in_a_room_of_their_own_making() -> void:
	var setup := SeamlessRoomSetup.new()
	setup.levels = ["second"]
	setup.size = 2
	setup.options = {"greeting": "a=b"}
	setup.settings = {"physics.gravity": 20}
	var host := make_client()
	host.create_private_room(setup)
	await stand(host)
	await until("the set-up", func() -> bool: return host.get_published("setup") != "")
	same([host.level.name, host.get_published("setup")], ["second", "a=b 2 20"])
	var friend := make_client("Ash")
	friend.join_by_code(" " + host.code.to_lower())
	await stand(friend)
	same([friend.room, friend.code], [host.room, host.code])
	var third := make_client()
	third.join_by_code(host.code)
	same(await refusal(third), "room_full")


func test_quick_play_finds_a_room_that_is_listed() -> void:
	var first := make_client()
	first.rating = 1500
	first.quick_play(2)
	await stand(first)
	var second := make_client("Ash")
	var list := await second.list_rooms()
	same(list.error, null)
	var listed: SeamlessRoom = first_with(list.rooms, &"name", first.room)
	same([listed.game, listed.level, listed.size], ["game", "first", 4])
	second.spectate = true
	second.join_listed(listed)
	await until("the first", func() -> bool: return second.get_body(first.player_id) != null)
	same(second.room, first.room)


func test_refusals_are_errors_with_codes() -> void:
	var client := make_client()
	var closings := record(client.closed)
	for code: String in ["K7MX4T", " "]:
		client.join_by_code(code)
		same(await refusal(client), "unknown_code")
	same(closings.size(), 2)
	client.web_address = "ftp://127.0.0.1"
	same((await client.list_rooms()).error.code, "bad_option")


func test_a_token_admits_where_guests_are_not() -> void:
	var client := make_client()
	client.web_address = OS.get_environment("TEST_KEYED_WEB_ADDRESS")
	client.quick_play()
	same(await refusal(client), "token_required")
	var expiry := int(Time.get_unix_time_from_system()) + 600
	client.token = sign_token({sub = "account-7", name = "Member", exp = expiry})
	client.create_private_room()
	await stand(client)
	same(client.get_player(client.player_id).name, "Member")


func sign_token(claims: Dictionary) -> String:
	var parts := [{alg = "HS256", typ = "JWT"}, claims].map(
		func(part: Dictionary) -> String: return base64_url(JSON.stringify(part).to_utf8_buffer()))
	var signed := ".".join(parts)
	var secret := OS.get_environment("TEST_TOKEN_SECRET").to_utf8_buffer()
	var digest := Crypto.new().hmac_digest(HashingContext.HASH_SHA256, secret, signed.to_utf8_buffer())
	return signed + "." + base64_url(digest)


func base64_url(bytes: PackedByteArray) -> String:
	return Marshalls.raw_to_base64(bytes).replace("+", "-").replace("/", "_").rstrip("=")
