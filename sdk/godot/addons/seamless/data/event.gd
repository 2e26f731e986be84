class_name SeamlessEvent
extends RefCounted
## Something that happened in the world, such as a jump, for a sound or an effect.

const Axes := preload("../internal/axes.gd")

var type: Seamless.EventType
var tick: int
## Whom it happened to, or [constant Seamless.NO_BODY].
var body_id: int
## The other player of a touch; an index of [member SeamlessLevel.devices] for a pickup, a switch
## or terrain that goes; or the value that the game emitted.
var subject: int
## In pixels.
var position: Vector2
## Of an event that the game emitted.
var label: String


# Reads seamless_notice.
func _init(raw: Dictionary, axes: Axes) -> void:
	type = raw.event
	tick = raw.tick
	body_id = raw.body
	subject = raw.subject
	position = axes.point(raw.x, raw.y)
	label = raw.label
