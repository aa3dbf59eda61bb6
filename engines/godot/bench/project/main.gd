extends SceneTree
## Races Gait against CharacterBody3D on each level of levels.json, and prints a line of JSON for each.
## Every character takes a new heading each second. A round is one second of each crowd, in a new
## world, after one second to settle. Rounds repeat the same play, so each tick's cost is taken from
## the round in which it was lowest, which leaves out the time that other programs took.

const TICKS := 60
const SPEED := 4.0
const GRAVITY := 9.8


## What a game writes for CharacterBody3D. Its time includes that of this loop.
class Walkers:
	extends Node3D

	var bodies: Array[CharacterBody3D] = []

	func _physics_process(delta: float) -> void:
		for body in bodies:
			if not body.is_on_floor():
				body.velocity.y -= GRAVITY * delta
			body.move_and_slide()


## Two of these, at either end of the physics frame's processing, time all that runs between them.
class Stopwatch:
	extends Node

	var time := 0

	func _physics_process(_delta: float) -> void:
		time = Time.get_ticks_usec()


var _start := Stopwatch.new()
var _end := Stopwatch.new()


func _initialize() -> void:
	_start.process_physics_priority = -1000
	_end.process_physics_priority = 1000
	root.add_child(_start)
	root.add_child(_end)
	await process_frame
	var given: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://levels.json"))
	for level: Dictionary in given.levels:
		var best := {}
		for round in int(given.rounds):
			for kind: String in ["godot", "gait", "proxy"]:
				var found := await _measure(kind, level)
				for key: String in ["tick", "frame"]:
					for tick in TICKS:
						found[key][tick] = minf(found[key][tick], best.get(kind, found)[key][tick])
				best[kind] = found
		print(JSON.stringify(best))
	quit()


func _make_ground(level: Dictionary) -> StaticBody3D:
	var collision := CollisionShape3D.new()
	if "faces" in level:
		collision.shape = ConcavePolygonShape3D.new()
		collision.shape.set_faces(FileAccess.get_file_as_bytes(level.faces).to_vector3_array())
	else:
		collision.shape = BoxShape3D.new()
		collision.shape.size = Vector3(400, 1, 400)
		collision.position.y = -0.5
	var ground := StaticBody3D.new()
	ground.add_child(collision)
	return ground


func _make_character(kind: String) -> Node3D:
	if kind != "godot":
		var character := GaitCharacter3D.new()
		character.character_file = "scripted"
		character.physics_proxy = kind == "proxy"
		character.set_action("forward", 1)
		return character
	var collision := CollisionShape3D.new()
	collision.shape = CapsuleShape3D.new()
	collision.shape.radius = 0.35
	collision.shape.height = 1.8
	collision.position.y = 0.9
	var body := CharacterBody3D.new()
	body.collision_layer = 2
	body.add_child(collision)
	return body


func _steer(characters: Array[Node3D], second: int) -> void:
	for index in characters.size():
		var yaw := 180 - (7919 * index + 104729 * second) % 360
		if characters[index] is GaitCharacter3D:
			characters[index].look_yaw = yaw
		else:
			characters[index].velocity.x = SPEED * sin(deg_to_rad(yaw))
			characters[index].velocity.z = -SPEED * cos(deg_to_rad(yaw))


## Gives the microseconds for each character in each tick and in each whole frame, and its mean speed.
func _measure(kind: String, level: Dictionary) -> Dictionary:
	var stage: Node3D = Walkers.new() if kind == "godot" else GaitWorld3D.new()
	var characters: Array[Node3D] = []
	stage.add_child(_make_ground(level))
	for spawn: Array in level.spawns:
		characters.append(_make_character(kind))
		characters[-1].position = Vector3(spawn[0], spawn[1], spawn[2])
		stage.add_child(characters[-1])
	if stage is Walkers:
		stage.bodies.assign(characters)
	root.add_child(stage)
	_steer(characters, 0)
	for tick in TICKS:
		await process_frame

	var places := characters.map(func(character: Node3D) -> Vector3: return character.position)
	var count := float(characters.size())
	var found := {tick = [], frame = [], speed = 0.0}
	for tick in TICKS:
		var began := Time.get_ticks_usec()
		if tick == 0:
			_steer(characters, 1)
		await process_frame
		found.frame.append((Time.get_ticks_usec() - began) / count)
		found.tick.append((_end.time - _start.time) / count)
	for index in characters.size():
		var moved: Vector3 = characters[index].position - places[index]
		found.speed += Vector2(moved.x, moved.z).length() / characters.size()
	stage.free()
	return found
