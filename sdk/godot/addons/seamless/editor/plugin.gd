@tool
extends EditorPlugin

const WebExport := preload("web_export.gd")

var _web_export := WebExport.new()


func _enter_tree() -> void:
	add_export_plugin(_web_export)


func _exit_tree() -> void:
	remove_export_plugin(_web_export)
