class_name SeamlessField
extends RefCounted
## A field as its class declares it. [method SeamlessBody.get_field] gives its value.

var name: String
var type: Seamless.ValueType
var seen_by: Seamless.SeenBy
var minimum: float
var maximum: float
var precision: float
var initial: float


# Reads seamless_field.
func _init(raw: Dictionary) -> void:
	name = raw.name
	type = raw.type
	seen_by = raw.seen_by
	minimum = raw.min
	maximum = raw.max
	precision = raw.precision
	initial = raw.initial
