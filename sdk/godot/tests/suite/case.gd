extends Node
## What each test is a method of. Its children go when the test ends.

const WebLibrary := preload("res://addons/seamless/internal/web_library.gd")
# Only a test that fails waits so long.
const PATIENCE_MS := 60_000

## Those that Godot has logged during this test.
var errors: Array[String]
var is_over := false


func run(test: String) -> void:
	await call(test)
	is_over = true


func check(condition: bool, what: String) -> void:
	if not condition:
		push_error("Failed: " + what)


func same(found: Variant, expected: Variant) -> void:
	check(typeof(found) == typeof(expected) and found == expected, "%s is not %s" % [found, expected])


func near(found: Variant, expected: Variant, tolerance := 0.1) -> void:
	var gap: float = (found - expected).length() if found is Vector2 else absf(found - expected)
	check(gap <= tolerance, "%s is not near %s" % [found, expected])


## Expects just one error since the last, with these words in it.
func refused(words: String) -> void:
	var logged := errors.duplicate()
	errors.clear()
	check(logged.size() == 1 and words in logged[0], '%s is not just "%s"' % [logged, words])


func until(what: String, condition: Callable) -> void:
	var give_up := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call():
		check(Time.get_ticks_msec() < give_up, "waited in vain for " + what)
		# The runner then frees the test, so that it never goes on without what it waited for.
		is_over = not errors.is_empty()
		await get_tree().process_frame


## The first in a list that has this value for a member.
func first_with(list: Array, member: StringName, value: Variant) -> Variant:
	return list.filter(func(it: Object) -> bool: return it.get(member) == value)[0]


## The arguments of each emission from now on.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


## One that has yet to join, and whose room no other test has.
func make_client(player_name := "Kit") -> SeamlessClient:
	var client := SeamlessClient.new()
	client.server = OS.get_environment("TEST_SERVER")
	client.web_address = OS.get_environment("TEST_WEB_ADDRESS")
	client.player_name = player_name
	client.wanted_game = "game"
	client.wanted_room = "room-%d-%d" % [OS.get_process_id(), get_instance_id()]
	client.connect_timeout = PATIENCE_MS / 1000.0
	add_child(client)
	return client


## Waits until its player stands on the ground.
func stand(client: SeamlessClient) -> void:
	await until("a player on the ground", func() -> bool:
		check(client.error == null, "closed: %s" % (client.error.text if client.error else ""))
		var me := client.get_own_body()
		return me != null and me.has(Seamless.BodyFlag.GROUNDED))


func play(player_name := "Kit") -> SeamlessClient:
	var client := make_client(player_name)
	client.join()
	await stand(client)
	return client


## Waits for it to close, and gives the error's code.
func refusal(client: SeamlessClient) -> String:
	await until("it to close", func() -> bool: return client.error != null)
	check(client.error.text.length() > 10, "a sentence for the player")
	return client.error.code
