@tool
extends EditorExportPlugin
## Puts Gait's files into an exported game. Godot would leave out Lua, which is no resource of its
## own, and would replace a rig's model with what it has imported from it.

const FOLDERS: PackedStringArray = ["res://scripts", "res://mods"]
const TUNING := "res://gait-tuning.lua"
## Files that Gait reads by itself.
const SCRIPTS: PackedStringArray = ["lua", "json"]
## Files that it reads when a script or a model names them.
const NAMED: PackedStringArray = ["glb", "gltf", "bin", "obj", "mtl", "png", "jpg", "jpeg", "webp"]

var _quoted := RegEx.create_from_string("\"([^\"\\n]+)\"|'([^'\\n]+)'")
var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Gait"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_add(TUNING)
	for folder in FOLDERS:
		_add_scripts_under(folder)


func _add_scripts_under(folder: String) -> void:
	if not DirAccess.dir_exists_absolute(folder):
		return
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in SCRIPTS:
			_add(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		_add_scripts_under(folder.path_join(inner))


func _add(path: String) -> void:
	if path in _added or not FileAccess.file_exists(path):
		return
	_added[path] = true
	add_file(path, FileAccess.get_file_as_bytes(path), false)
	if path.get_extension().to_lower() in ["lua", "gltf"]:
		_add_files_named_in(path)


func _add_files_named_in(path: String) -> void:
	for found in _quoted.search_all(FileAccess.get_file_as_string(path)):
		var name := (found.get_string(1) + found.get_string(2)).uri_file_decode()
		if name.get_extension().to_lower() in NAMED:
			var folder := "res://" if name.begins_with("/") else path.get_base_dir()
			_add(folder.path_join(name.lstrip("/")).simplify_path())
