extends RefCounted
## What every spec has: a world, ways to furnish it, and expectations.


## Gathers Godot's errors and warnings. Any that a spec does not expect fails it.
class Log:
	extends Logger
	var entries: Array[String] = []

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		# Godot's Jolt says this when its threads are starved, on a busy machine.
		if code.contains("exceeded the maximum number of jobs"):
			return
		var level := "warning" if type == ERROR_TYPE_WARNING else "error"
		entries.append("%s at %s:%d: %s%s" % [level, file, line, code, rationale])


var stage: Node3D
var world: GaitWorld3D
var _tree: SceneTree
var _log: Log
var _failures: Array[String] = []
var _expectations := 0
var _written: Array[String] = []


func begin(root: Window, log: Log) -> void:
	_tree = root.get_tree()
	_log = log
	stage = Node3D.new()
	world = GaitWorld3D.new()
	stage.add_child(world)
	root.add_child(stage)


func finish() -> Array[String]:
	await _tree.process_frame
	stage.free()
	for path in _written:
		DirAccess.remove_absolute(path)
	_failures.append_array(_log.entries)
	_log.entries.clear()
	if not _expectations:
		_failures.append("it expects nothing")
	return _failures


## Returns after that many physics frames have ended.
func ticks(count := 1) -> void:
	for i in count:
		await _tree.process_frame


func expect(holds: bool, what: String) -> void:
	_expectations += 1
	if not holds:
		_failures.append("expected " + what)


func expect_equal(found: Variant, wanted: Variant, what: String) -> void:
	var same: bool = typeof(found) == typeof(wanted) and found == wanted
	expect(same, "%s to be %s, not %s" % [what, wanted, found])


func expect_near(found: Variant, wanted: Variant, tolerance: float, what: String) -> void:
	var error: float = (found - wanted).length() if found is Vector3 else absf(found - wanted)
	expect(error <= tolerance, "%s to be near %s, not %s" % [what, wanted, found])


## Exactly one message so far has matched the pattern, in which `*` is any text.
func expect_logged(pattern: String) -> void:
	var matches := _log.entries.filter(func(entry: String) -> bool: return entry.match(pattern))
	expect(matches.size() == 1, "one message like '%s', not %s" % [pattern, matches])
	for entry: String in matches:
		_log.entries.erase(entry)


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	_written.append(path)


## Sets properties on an object, and returns it.
func with(object: Object, properties: Dictionary) -> Object:
	for name: String in properties:
		object.set(name, properties[name])
	return object


func add(node: Node, properties := {}, parent: Node = world) -> Node:
	parent.add_child(with(node, properties))
	return node


func box(size: Vector3) -> BoxShape3D:
	return with(BoxShape3D.new(), {size = size})


func add_shape(body: Node, shape: Shape3D, properties := {}) -> CollisionShape3D:
	return add(with(CollisionShape3D.new(), {shape = shape}), properties, body)


func add_body(body: Node, shape: Shape3D, properties := {}) -> Node:
	add_shape(body, shape)
	return add(body, properties)


func add_floor() -> StaticBody3D:
	return add_body(StaticBody3D.new(), box(Vector3(200, 1, 200)), {position = Vector3(0, -0.5, 0)})


func add_hero(properties := {}) -> GaitCharacter3D:
	return add(GaitCharacter3D.new(), properties)


## The height at which Gait's ray, straight down, hits; or -INF.
func height_at(x: float, z: float) -> float:
	var hit := world.raycast(Vector3(x, 50, z), Vector3(x, -50, z))
	return hit.position.y if hit else -INF


func godot_ray(from: Vector3, to: Vector3) -> Dictionary:
	var space := stage.get_world_3d().direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))
