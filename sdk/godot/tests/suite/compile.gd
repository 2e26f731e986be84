extends SceneTree
## Loads every script of the project, so that Godot's debugger prints each warning.


func _init() -> void:
	_load_all("res://")
	quit()


func _load_all(folder: String) -> void:
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_load_all(folder + entry)
		elif entry.ends_with(".gd"):
			load(folder + entry)
