extends Node2D
## The spawner sets these two, and then moves this node each frame.

var client: SeamlessClient
var body: SeamlessBody

@onready var look: Polygon2D = $Look
@onready var glider: Polygon2D = $Look/Glider
@onready var rope: Line2D = $Rope
@onready var label: Label = $Name


func _process(_delta: float) -> void:
	var player := client.get_player(body.id)
	label.text = player.name if player != null and not player.is_bot else ""
	var team: int = body.get_field("colour")
	var own := Color.from_hsv(fmod(body.id * 0.13 + 0.55, 1), 0.6, 1)
	look.color = Color.hex(team << 8 | 0xFF) if team != 0 else own
	look.scale.x = -1 if body.has(Seamless.BodyFlag.FACING_LEFT) else 1
	glider.visible = body.get_field("gliding")
	rope.visible = body.get_field("rope")
	if rope.visible:
		var hook := Vector2(body.get_field("rope_x"), body.get_field("rope_y"))
		rope.points = [Vector2.ZERO, client.level.to_pixels(hook) - position]
