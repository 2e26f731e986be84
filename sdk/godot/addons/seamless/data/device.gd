class_name SeamlessDevice
extends RefCounted
## A part of the level that is active or not as play goes on, as it stands for the local player.
##
## Its measures are in pixels and seconds.

## A pickup is there, terrain is solid, a hazard hurts, wind blows, a switch is on.
var active: bool
## The tick at which [member active] will next change, or -1 if that is not known.
var changes_at: float
## The tick at which [member active] last changed, or -1 if that is not known.
var changed_at: float
## Who last took, pressed, crumbled or broke it, or [constant Seamless.NO_BODY].
var by: int

## In [member SeamlessLevel.devices].
var index: int
## For [method SeamlessClient.get_field].
var id: int
var role: Seamless.Role
## What a pickup counts as, or what a switch needs.
var kind: String
## What it was drawn or painted as, or null.
var object: SeamlessObject
## The box round its shapes.
var rect: Rect2
var shapes: Array[SeamlessShape] = []
## What a switch turns over.
var targets: Array[SeamlessDevice] = []
var starts_off: bool
## The role that it has as terrain.
var surface: Seamless.Role
## Every player has its own of this pickup.
var each: bool
## A switch that is on while something is in it.
var hold: bool
## For which a switch stays on. 0 is for good.
var time: float
## From being stood on until it crumbles.
var delay: float
## Until it is back. 0 is never.
var respawn: float
## Of a surface that bounces or carries.
var speed: float
## Of wind.
var acceleration: Vector2


# Reads seamless_device.
func _init(raw: Dictionary, level: SeamlessLevel) -> void:
	var axes := level._axes
	var size := axes.size(raw.width, raw.height)
	rect = Rect2(axes.point(raw.x, raw.y) - size / 2, size)
	index = raw.index
	id = raw.id
	role = raw.role
	kind = raw.kind
	object = level._object_at(raw.object)
	starts_off = raw.starts_off
	surface = raw.surface
	each = raw.each
	hold = raw.hold
	time = raw.time
	delay = raw.delay
	respawn = raw.respawn
	speed = raw.speed * axes.pixels_per_metre
	acceleration = axes.vector(raw.acceleration_x, raw.acceleration_y)
	_follow(raw)


# Returns whether it turned over, or learnt when it will.
func _follow(raw: Dictionary) -> bool:
	var changed: bool = active != bool(raw.active) or changes_at != raw.changes_at
	active = raw.active
	changes_at = raw.changes_at
	changed_at = raw.changed_at
	by = raw.by
	return changed
