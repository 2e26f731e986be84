class_name SeamlessThingId
extends RefCounted
## The thing that a field names.
##
## It has gone if [method SeamlessClient.get_body] gives a body of another generation.

var id: int
var generation: int


func _init(body_id: int, body_generation: int) -> void:
	id = body_id
	generation = body_generation
