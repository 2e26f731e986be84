@tool
extends EditorExportPlugin
## In a web export, puts the npm package in place of the GDExtension.

const WebLibrary := preload("../internal/web_library.gd")


# Plugins run in the order of their names, and this must come before Godot's "GDExtension".
func _get_name() -> String:
	return "Browser client of Seamless"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	if "web" not in features:
		return
	for path: String in [WebLibrary.SCRIPT_FILE, WebLibrary.ENGINE_FILE]:
		if FileAccess.file_exists(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
		else:
			push_error("This copy of the Seamless addon was built without \"%s\"." % path)


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if "web" in features and path.get_file() == "seamless.gdextension":
		# A plugin cannot take it off the list of extensions that the game looks for.
		push_warning(
			'Add "%s" to the files that this preset excludes.' % path
			+ " Otherwise the game works, and logs errors as it starts."
		)
		skip()
