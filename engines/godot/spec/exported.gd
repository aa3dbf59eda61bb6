extends SceneTree
## Tours the demo, in an exported pack. It prints "finished", and before that whatever has gone wrong.

var _player: GaitCharacter3D


func _initialize() -> void:
	var demo: GaitWorld3D = load("res://demo.tscn").instantiate()
	root.add_child(demo)
	_player = demo.get_node("Player")
	await process_frame
	_expect(_player.get("motor/speed") == 4.5, "its own character file")
	_player.input_source = 0

	await _walk_from(Vector3(-7, 0, -8), 75)
	_expect(absf(_player.position.y - 1.6) < 0.05, "the stairs")
	await _walk_from(Vector3(0.55, 0.5, -14), 0)
	_expect(await _reaches(func() -> bool: return _player.position.y > 3.9), "the lift")
	await _walk_from(Vector3(-3, 0, -10.5), 90)
	_expect(_player.is_ability_active("ladder"), "the ladder")
	_player.stop_ability("ladder")
	await _walk_from(Vector3(9, 0, -2), 100)
	_expect(_player.is_ability_active("swim"), "the water")
	await _walk_from(Vector3(-1.5, 0, -3.5), 60)
	_expect(demo.get_node("LightCrate").position.z < -6, "the crate")
	await _walk_from(Vector3(-5, 0, -2.8), 0)
	_player.set_action("interact", true)
	_expect(await _reaches(_player.is_ability_active.bind("ride")), "the horse")
	await _check_imported_model(demo)
	print("finished")
	quit()


## Each bone must deform Godot's import of the model as it does the mesh that Gait makes.
func _check_imported_model(demo: GaitWorld3D) -> void:
	var knights: Array[GaitCharacter3D] = []
	for x: float in [20, 25]:
		var knight := GaitCharacter3D.new()
		knight.character_file = "knight"
		knight.position.x = x
		knight.set_action("forward", 1)
		demo.add_child(knight)
		knight.add_child(knight.make_rig() if knights else load("res://models/knight.glb").instantiate())
		knights.append(knight)
	for tick in 50:
		await process_frame
	var offset := _skinned(knights[1], "hand_r") - _skinned(knights[0], "hand_r")
	_expect(offset.distance_to(Vector3(5, 0, 0)) < 0.001, "the imported model, by %s" % offset)


## Where a point of the mesh that follows this bone is drawn.
func _skinned(character: Node, bone: String) -> Vector3:
	var mesh: MeshInstance3D = character.find_children("*", "MeshInstance3D", true, false)[0]
	var skeleton: Skeleton3D = mesh.get_parent()
	var index := skeleton.find_bone(bone)
	for bind in mesh.skin.get_bind_count():
		if mesh.skin.get_bind_name(bind) == bone or mesh.skin.get_bind_bone(bind) == index:
			var pose := skeleton.global_transform * skeleton.get_bone_global_pose(index)
			return pose * mesh.skin.get_bind_pose(bind) * Vector3.ONE
	return Vector3.INF


func _walk_from(place: Vector3, ticks: int) -> void:
	_player.position = place
	_player.set_action("forward", 1)
	for tick in ticks:
		await physics_frame
	_player.set_action("forward", 0)
	await physics_frame


func _reaches(goal: Callable) -> bool:
	for tick in 600:
		await physics_frame
		if goal.call():
			return true
	return false


func _expect(holds: bool, what: String) -> void:
	if not holds:
		print("something is wrong with %s; the player is at %s" % [what, _player.position])
