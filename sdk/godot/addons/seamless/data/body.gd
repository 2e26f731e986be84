class_name SeamlessBody
extends RefCounted
## A player or a thing, where it is to be drawn.
##
## The client rewrites it each frame for as long as it is in view. Its measures are in pixels.

const Library := preload("../internal/library.gd")
const Values := preload("../internal/values.gd")

## A player's id is also its body's.
var id: int
## Tells it from earlier bodies with its id.
var generation: int
var thing_class: SeamlessClass
## What it was drawn as in the map or stands for, or null.
var object: SeamlessObject
## False for good once it has gone, or left the view.
var in_view := true
## The centre.
var position: Vector2
var velocity: Vector2
## In radians, clockwise.
var rotation: float
## In radians a second, clockwise.
var spin: float
## A circle's diameter is its width. A polygon's corners are in [member thing_class].
var size: Vector2
var shape: Seamless.BodyShape
var motion: Seamless.Motion
## Bits of [enum Seamless.BodyFlag]. See [method has].
var flags: int
## A number that the rules gave it.
var tag: int
## A player's id, or [constant Seamless.NO_BODY].
var owner_id: int
## Changes at each teleport or respawn.
var warps: int

var _library: Library


func is_player() -> bool:
	return id < Seamless.MAX_PLAYERS


## Whether it is grounded, facing left, dashing and so on.
func has(flag: Seamless.BodyFlag) -> bool:
	return flags & flag != 0


## As [method SeamlessClient.get_field]. It is null too once the body is out of view.
func get_field(name: String) -> Variant:
	if not _library.is_open:
		push_error("SeamlessBody.get_field: its client has left the server.")
		return null
	return Values.field(_library, id, name) if in_view else null


# Reads seamless_body.
func _init(raw: Dictionary, level: SeamlessLevel, library: Library) -> void:
	_library = library
	id = raw.id
	generation = raw.generation
	thing_class = level.classes[raw.class_id]


func _follow(raw: Dictionary, level: SeamlessLevel) -> void:
	var axes := level._axes
	object = level._object_at(raw.object)
	position = axes.point(raw.x, raw.y)
	velocity = axes.vector(raw.velocity_x, raw.velocity_y)
	rotation = -raw.angle
	spin = -raw.spin
	size = axes.size(raw.width, raw.height)
	shape = raw.shape
	motion = raw.motion
	flags = raw.flags
	tag = raw.tag
	owner_id = raw.owner
	warps = raw.warps
