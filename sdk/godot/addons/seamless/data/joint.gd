class_name SeamlessJoint
extends RefCounted
## A hinge or a tether. Its measures are in pixels, and its angles in radians, clockwise.

const Axes := preload("../internal/axes.gd")

var role: Seamless.Role
var object: SeamlessObject
## A body's id.
var first_id: int
## Another's, or [constant Seamless.NO_BODY] for the level.
var second_id: int
## [member first_point] and [member second_point] are set only while its bodies are in view.
var in_view: bool
## Where it holds its first body now.
var first_point: Vector2
var second_point: Vector2
## Of a tether that is taut.
var length: float
## Whether a hinge keeps between [member min_rotation] and [member max_rotation].
var limited: bool
var min_rotation: float
var max_rotation: float
## Of a hinge's motor, in radians a second.
var spin: float


# Reads seamless_joint.
func _init(raw: Dictionary, level: SeamlessLevel) -> void:
	role = raw.role
	object = level._object_at(raw.object)
	first_id = raw.first
	second_id = raw.second
	length = raw.length * level.pixels_per_metre
	limited = raw.limited
	min_rotation = -raw.max_angle
	max_rotation = -raw.min_angle
	spin = -raw.spin
	_follow(raw, level._axes)


func _follow(raw: Dictionary, axes: Axes) -> void:
	in_view = raw.in_view
	first_point = axes.point(raw.first_x, raw.first_y)
	second_point = axes.point(raw.second_x, raw.second_y)
