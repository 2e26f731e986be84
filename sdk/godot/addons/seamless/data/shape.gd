class_name SeamlessShape
extends RefCounted
## A convex part of the level. Its measures are in pixels.

const Axes := preload("../internal/axes.gd")

var role: Seamless.Role
## Part of a platform or a moving hazard.
var moving: bool
## Of a bounce or a conveyor.
var speed: float
## Where its corners are now.
var points: PackedVector2Array
## Of its platform, moving hazard or device, or [constant Seamless.NO_BODY].
var id: int
## What it was drawn as, or null.
var object: SeamlessObject
## For art that moves with it: takes a point of the map to where that is now.
var transform: Transform2D
## In radians a second, clockwise.
var spin: float


## Its corners where the designer drew them.
func get_drawn_points() -> PackedVector2Array:
	return transform.affine_inverse() * points


# Reads seamless_shape.
func _init(raw: Dictionary, level: SeamlessLevel) -> void:
	role = raw.role
	moving = raw.moving
	speed = raw.speed * level.pixels_per_metre
	id = raw.id
	object = level._object_at(raw.object)
	spin = -raw.spin
	_follow(raw, level._axes)


func _follow(raw: Dictionary, axes: Axes) -> void:
	points = Axes.corners(raw, axes.point)
	# The library turns it about the map's bottom left.
	var turned := Transform2D(-raw.angle, axes.point(raw.offset_x, raw.offset_y))
	transform = turned.translated_local(-axes.point(0, 0))
