extends Node2D
## Plays the party game. Arrows run, Space jumps and glides, Shift dashes, Z bombs and X hooks.

@onready var client: SeamlessClient = $Client
@onready var camera: Camera2D = $Camera
@onready var title: Label = $Hud/Title
@onready var footer: Label = $Hud/Footer


# It takes a web address and a room's code, as in: godot -- http://127.0.0.1:7779 K7MX4T
func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() > 0:
		client.web_address = arguments[0]
	if arguments.size() > 1:
		client.join_by_code(arguments[1])
	else:
		client.quick_play()


func _process(_delta: float) -> void:
	if client.status == Seamless.Status.CLOSED:
		return
	var me := client.get_own_body()
	# Whoever has finished or is out watches another player.
	var shown := me
	for body in client.get_bodies():
		if shown == null and body.is_player():
			shown = body
			client.watch(body.id)
	if shown != null:
		camera.position = shown.position
	var lines: Array[String] = ["hud.title", "hud.shout", "hud.note.%d" % client.player_id]
	title.text = "\n".join(lines.map(client.get_published))
	if me != null:
		var coins := client.get_carried(me.id, "coin")
		var figures := [client.code, coins, me.get_field("bombs"), client.get_link().round_trip_ms]
		footer.text = "Room %s    Coins %d    Bombs %s    %d ms" % figures


func _on_level_changed(level: SeamlessLevel) -> void:
	if level != null:
		camera.limit_right = int(level.size.x)
		camera.limit_bottom = int(level.size.y)


func _on_event_happened(event: SeamlessEvent) -> void:
	if event.label == "blast" or event.label == "pound":
		var sparks: CPUParticles2D = $Sparks.duplicate()
		sparks.position = event.position
		sparks.emitting = true
		sparks.finished.connect(sparks.queue_free)
		add_child(sparks)


func _on_closed(error: SeamlessError) -> void:
	title.text = error.text
	if error.is_temporary:
		await get_tree().create_timer(3).timeout
		client.reconnect()
