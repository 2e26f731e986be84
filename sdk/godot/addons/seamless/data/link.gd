class_name SeamlessLink
extends RefCounted
## How good the connection is.

var round_trip_ms: float
var jitter_ms: float
var loss_percent: float
var down_bytes_per_s: float
var up_bytes_per_s: float
## How long snapshots are held back so that other bodies move smoothly.
var interpolation_delay_ms: float
## Ticks since joining.
var inputs: int
## Those of [member inputs] that the server had to run without their input.
var inputs_missed: int


# Reads seamless_link.
func _init(raw: Dictionary) -> void:
	round_trip_ms = raw.round_trip_ms
	jitter_ms = raw.jitter_ms
	loss_percent = raw.loss_percent
	down_bytes_per_s = raw.down_bytes_per_s
	up_bytes_per_s = raw.up_bytes_per_s
	interpolation_delay_ms = raw.interpolation_delay_ms
	inputs = raw.inputs
	inputs_missed = raw.inputs_missed
