extends RefCounted
## One client or room list of the C API in seamless.h, in its own units.
##
## A function is named without "seamless_" and called without its handle. A struct is a Dictionary,
## and one that a function fills in is its result, or null. On the web every number comes as a float
## and bytes as an Array, so put each value in a typed variable.

## Set where the library itself is missing. Nothing may then be invoked.
var problem: SeamlessError
var is_open := true


func invoke(_function: StringName, _arguments: Array = []) -> Variant:
	return null


## Every result of a function that ends in "_at".
func list(_function: StringName, _arguments: Array = []) -> Array:
	return []


## The indices of those among so many devices that may have changed since it was last asked.
func changed_devices(_count: int) -> PackedInt32Array:
	return []


func close() -> void:
	is_open = false


func _report_missing(remedy: String) -> void:
	push_error(remedy)
	problem = SeamlessError.new("unsupported", "This copy of the game cannot play online.")
