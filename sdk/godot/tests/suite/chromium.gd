extends RefCounted
## Stands in for JavaScriptBridge with a real Chromium, so that the addon's side for browsers runs
## with no web export template. It speaks the DevTools protocol over a pipe.

# Chromium reads descriptor 3 and writes descriptor 4.
const LAUNCH := 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
const FLAGS: Array[String] = [
	"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
	"--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
]

var _pipe: FileAccess
var _pid: int
var _last_id := 0
var _session := {}
var _unread := PackedByteArray()


func _init(page: String) -> void:
	var flags := FLAGS + Array(OS.get_environment("TEST_CHROMIUM_FLAGS").split(" ", false))
	var process := OS.execute_with_pipe("sh", ["-c", LAUNCH, "sh"] + flags)
	_pipe = process.stdio
	_pid = process.pid
	var target := _command("Target.createTarget", {url = page})
	_session = _command("Target.attachToTarget", {targetId = target.targetId, flatten = true})
	while eval("location.href") != page:
		OS.delay_msec(100)


func eval(code: String, _is_global := true) -> Variant:
	var answer := _command("Runtime.evaluate", {expression = code})
	if answer.has("exceptionDetails"):
		push_error("Chromium: %s" % answer.exceptionDetails)
	return answer.get("result", {}).get("value")


func get_interface(name: String) -> Object:
	return self if eval("typeof %s" % name) == "object" else null


func ask(method: String, values: String) -> String:
	return eval("seamlessGodot.ask(...%s)" % JSON.stringify([method, values]))


func close() -> void:
	_session = {}
	_command("Browser.close", {})
	while OS.is_process_running(_pid):
		OS.delay_msec(100)


func _command(method: String, parameters: Dictionary) -> Dictionary:
	_last_id += 1
	var command := {id = _last_id, method = method, params = parameters}.merged(_session)
	var bytes := JSON.stringify(command).to_utf8_buffer()
	bytes.append(0)
	_pipe.store_buffer(bytes)
	var answer := _next_message()
	while answer.get("id") != _last_id:
		answer = _next_message()
	return answer.get("result", {})


func _next_message() -> Dictionary:
	while not _unread.has(0):
		# It waits for the first byte, and then gives what has come.
		var bytes := _pipe.get_buffer(65536)
		if bytes.is_empty():
			OS.crash("Chromium has ended.")
		_unread.append_array(bytes)
	var end := _unread.find(0)
	var text := _unread.slice(0, end).get_string_from_utf8()
	_unread = _unread.slice(end + 1)
	return JSON.parse_string(text)
