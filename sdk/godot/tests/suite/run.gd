extends Node
## Runs each method "test_..." of each "..._test.gd" here whose names hold $TEST_FILTER.
## sdk/godot/check copies this folder into the example's project, and sets the environment.

const Case := preload("case.gd")
const Chromium := preload("chromium.gd")
const WebLibrary := preload("res://addons/seamless/internal/web_library.gd")


class ErrorLog:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_notify: bool, _type: int, backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append("%s%s\n%s" % [code, rationale, backtraces[0].format(2) if backtraces else ""])


var _log := ErrorLog.new()


func _ready() -> void:
	Engine.max_fps = 30
	OS.add_logger(_log)
	if OS.has_environment("TEST_PAGE"):
		WebLibrary.browser = Chromium.new(OS.get_environment("TEST_PAGE"))
	var outcomes: Array[bool] = []
	for file in ResourceLoader.list_directory("res://suite"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://suite/" + file)
		if script == null or not script.can_instantiate():
			print("FAILED %s does not compile: %s" % [file, _log.messages])
			outcomes.append(false)
			continue
		for method in script.get_script_method_list():
			var title := "%s %s" % [file, method.name]
			if method.name.begins_with("test_") and title.match("*%s*" % OS.get_environment("TEST_FILTER")):
				outcomes.append(await _passes(script, method.name))
				print("ok     " if outcomes[-1] else "FAILED ", title)
	if WebLibrary.browser != null:
		WebLibrary.browser.call(&"close")
	OS.remove_logger(_log)
	print("%d of %d passed" % [outcomes.count(true), outcomes.size()])
	get_tree().quit(1 if outcomes.is_empty() or false in outcomes else 0)


# Any error that the test did not expect fails it, a failed check among them.
func _passes(script: GDScript, method: String) -> bool:
	_log.messages.clear()
	var case: Case = script.new()
	case.errors = _log.messages
	add_child(case)
	case.run(method)
	while not case.is_over:
		await get_tree().create_timer(0).timeout
	case.free()
	await get_tree().process_frame
	for message: String in _log.messages.slice(0, 3):
		print(message)
	return _log.messages.is_empty()
