extends "library.gd"
## The C API through the GDExtension.

const META_NAME := &"seamless_c_api"

var _functions: Dictionary = Engine.get_meta(META_NAME, {})
# Letting go of it frees what it stands for, so a client leaves its server.
var _handle: Callable
var _device_digests := PackedInt64Array()


## [param maker] is the function that makes the handle from a seamless_options.
func _init(maker: StringName, options: Dictionary) -> void:
	if _functions.is_empty():
		_report_missing(
			"The Seamless extension is not loaded. Open the project in the editor once, and see"
			+ " that res://addons/seamless/bin has a folder for this platform."
		)
		return
	var start: Callable = _functions[maker]
	_handle = start.call(options)


func invoke(function: StringName, arguments: Array = []) -> Variant:
	var callable: Callable = _functions[function]
	return callable.callv([_handle] + arguments)


func list(function: StringName, arguments: Array = []) -> Array:
	var callable: Callable = _functions[function]
	var all_arguments := [_handle] + arguments + [0]
	var found := []
	var entry: Variant = callable.callv(all_arguments)
	while entry != null:
		found.append(entry)
		all_arguments[-1] = found.size()
		entry = callable.callv(all_arguments)
	return found


func changed_devices(count: int) -> PackedInt32Array:
	var bytes: PackedByteArray = invoke(&"device_digests", [count])
	var before := _device_digests
	_device_digests = bytes.to_int64_array()
	var changed := PackedInt32Array()
	if _device_digests != before:
		before.resize(count)
		for index in count:
			if _device_digests[index] != before[index]:
				changed.append(index)
	return changed


func close() -> void:
	super()
	_handle = Callable()
