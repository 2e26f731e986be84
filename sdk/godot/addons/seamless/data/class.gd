class_name SeamlessClass
extends RefCounted
## What all things of one kind share. Its measures are in pixels.

const Axes := preload("../internal/axes.gd")

## "crate", "player", or one that the game declares.
var name: StringName
var shape: Seamless.BodyShape
var motion: Seamless.Motion
## Other things pass through it.
var sensor: bool
var size: Vector2
var gravity_scale: float
## Of a polygon: its corners round the body's centre, before it is turned.
var points: PackedVector2Array
var fields: Array[SeamlessField] = []


# Reads seamless_class.
func _init(raw: Dictionary, axes: Axes) -> void:
	name = raw.name
	shape = raw.shape
	motion = raw.motion
	sensor = raw.sensor
	size = axes.size(raw.width, raw.height)
	gravity_scale = raw.gravity_scale
	points = Axes.corners(raw, axes.vector)
