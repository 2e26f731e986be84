extends "library.gd"
## The C API in a browser, where web/bridge.js answers for it from the npm package.

const SCRIPT_FILE := "res://addons/seamless/web/bridge.js"
const ENGINE_FILE := "res://addons/seamless/web/seamless.wasm"

## Null outside a browser. A test may put here whatever has [code]eval[/code] and
## [code]get_interface[/code].
static var browser: Object = JavaScriptBridge if OS.has_feature("web") else null
static var _bridge: Object

var _handle := 0


## [param maker] is the function that makes the handle from a seamless_options.
func _init(maker: StringName, options: Dictionary) -> void:
	if _bridge == null and FileAccess.file_exists(SCRIPT_FILE):
		browser.call(&"eval", FileAccess.get_file_as_string(SCRIPT_FILE), true)
		_bridge = browser.call(&"get_interface", "seamlessGodot")
		var engine := Marshalls.raw_to_base64(FileAccess.get_file_as_bytes(ENGINE_FILE))
		_ask("start", [engine, Seamless.ENUMS])
	if _bridge == null:
		_report_missing(
			"This export lacks the Seamless client for browsers. Enable the Seamless plugin in the"
			+ " project's settings, and export again."
		)
		return
	for key: StringName in options:
		# JSON has no such numbers. As text, they are refused as they are elsewhere.
		if options[key] is float and not is_finite(options[key]):
			options[key] = str(options[key])
	_handle = _ask(maker, [options])


func invoke(function: StringName, arguments: Array = []) -> Variant:
	var plain := arguments.map(
		func(each: Variant) -> Variant: return Array(each) if each is PackedByteArray else each
	)
	return _ask("invoke", [_handle, function, plain])


func list(function: StringName, arguments: Array = []) -> Array:
	return _ask("list", [_handle, function, arguments])


func changed_devices(_count: int) -> PackedInt32Array:
	return list(&"changed_devices")


func close() -> void:
	super()
	if problem == null:
		_ask("destroy", [_handle])


# Only text crosses, since each other value or member would be a crossing of its own.
static func _ask(method: String, arguments: Array) -> Variant:
	var text: String = _bridge.call(&"ask", method, JSON.stringify(arguments, "", false, true))
	var answer: Dictionary = JSON.parse_string(text)
	if answer.has("failure"):
		push_error("The Seamless client for browsers failed: %s" % answer.failure)
	return answer.get("result")
