## Plain shapes, to stand in for art that a game does not have yet.

const CIRCLE_CORNERS := 24
const PLAYER_COLOR := Color("4dd2ff")
const THING_COLOR := Color("c9975b")
const TERRAIN_COLOR := Color("6b7a99")
const ROLE_COLORS: Dictionary[Seamless.Role, Color] = {
	Seamless.Role.ICE: Color("b5e8f7"),
	Seamless.Role.BOUNCE: Color("f08ad2"),
	Seamless.Role.HAZARD: Color("e5566e"),
	Seamless.Role.PICKUP: Color("ffd84d"),
	Seamless.Role.GATE: Color("4f7dff"),
	Seamless.Role.SWITCH: Color("4f7dff", 0.5),
	Seamless.Role.LADDER: Color("c9975b", 0.5),
	Seamless.Role.GOAL: Color("5fe08a", 0.25),
	Seamless.Role.TELEPORT: Color("b07cff", 0.25),
	Seamless.Role.CHECKPOINT: Color("5fe08a", 0.08),
	Seamless.Role.WIND: Color("ffffff", 0.06),
}


static func of_body(body: SeamlessBody) -> Node2D:
	var half := body.size / 2
	var points := body.thing_class.points
	if body.shape == Seamless.BodyShape.CIRCLE:
		points = []
		for corner in CIRCLE_CORNERS:
			points.append(Vector2.from_angle(TAU * corner / CIRCLE_CORNERS) * half.x)
	elif body.shape == Seamless.BodyShape.BOX:
		points = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	return _polygon(points, PLAYER_COLOR if body.is_player() else THING_COLOR)


static func of_object(object: SeamlessObject, shapes: Array) -> Node2D:
	var from_map := object.get_transform().affine_inverse()
	var node := Node2D.new()
	for shape: SeamlessShape in shapes:
		var color: Color = ROLE_COLORS.get(shape.role, TERRAIN_COLOR)
		node.add_child(_polygon(from_map * shape.get_drawn_points(), color))
	return node


## For each object that takes part in play, its shapes.
static func shapes_by_object(level: SeamlessLevel) -> Dictionary:
	var shapes := level.shapes.duplicate()
	for device in level.devices:
		shapes.append_array(device.shapes)
	var found := {}
	for shape: SeamlessShape in shapes:
		if shape.object != null and shape.role != Seamless.Role.DECORATION:
			var of_its_object: Array = found.get_or_add(shape.object, [])
			of_its_object.append(shape)
	return found


static func _polygon(points: PackedVector2Array, color: Color) -> Polygon2D:
	var node := Polygon2D.new()
	node.polygon = points
	node.color = color
	return node
