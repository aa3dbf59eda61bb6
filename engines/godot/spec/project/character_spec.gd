extends "res://spec.gd"


func property_named(object: Object, name: String) -> Dictionary:
	for property in object.get_property_list():
		if property.name == name:
			return property
	return {}


func press(key: Key, is_down: bool) -> void:
	Input.parse_input_event(with(InputEventKey.new(), {physical_keycode = key, pressed = is_down}))


## outside.json has the same play in stock Lua, tick by tick.
func it_plays_the_core_scripts_as_they_play_outside_godot() -> void:
	var plays: Array = JSON.parse_string(FileAccess.get_file_as_string("res://outside.json"))
	expect_equal(plays.size(), 5, "the number of plays")
	for play: Dictionary in plays:
		var own_world := add(GaitWorld3D.new())
		var ground := add(StaticBody3D.new(), {position = Vector3(0, -0.5, 0)}, own_world)
		add_shape(ground, box(Vector3(100, 1, 100)))
		ground.rotation.x = deg_to_rad(play.slope)
		var hero := GaitCharacter3D.new()
		add(hero, {character_file = play.file, position = Vector3(0, 0.5, 0)}, own_world)
		var started := []
		hero.ability_started.connect(started.append)
		var worst := 0.0
		for tick: Dictionary in play.ticks:
			hero.look_yaw = tick.look_yaw
			for action: String in tick.actions:
				hero.set_action(action, tick.actions[action])
			await ticks()
			var found := [hero.position, hero.velocity, hero.basis.y, -hero.basis.z]
			for i in found.size():
				var wanted: Array = tick.vectors[i]
				worst = maxf(worst, found[i].distance_to(Vector3(wanted[0], wanted[1], wanted[2])))
		expect_near(worst, 0.0, 0.001, "the largest difference of " + play.file)
		expect_equal(started, play.started, "the abilities of " + play.file)
		own_world.free()


func it_starts_as_its_node_stands_and_is_teleported_by_it() -> void:
	add_floor()
	var parent := add(Node3D.new(), {position = Vector3(10, 0, 0), rotation = Vector3(0, -PI / 2, 0)})
	var hero := add(GaitCharacter3D.new(), {}, parent)
	await ticks(5)
	expect(hero.grounded, "it to stand")
	expect_near(hero.look_yaw, 90.0, 0.001, "its look")
	hero.global_position = Vector3(0, 5, 0)
	hero.velocity = Vector3(0, 0, 3)
	await ticks()
	expect_near(hero.global_position, Vector3(0, 5, 0.05), 0.01, "its place")
	expect(not hero.grounded, "it to fall")


func it_keeps_what_is_set_before_it_enters_the_tree() -> void:
	add_floor()
	var hero := GaitCharacter3D.new()
	hero.set_action("forward", 1)
	add(hero, {"look_yaw": 90.0, "motor/speed": 2.0})
	await ticks(90)
	expect_near(hero.velocity, Vector3(2, 0, 0), 0.05, "its velocity")


func it_is_the_same_character_after_a_change_of_parent() -> void:
	add_floor()
	var hero := add_hero()
	hero.look_yaw = 90
	hero.set_action("forward", 1)
	await ticks(60)
	var velocity := hero.velocity
	hero.reparent(add(Node3D.new(), {position = Vector3(0, 7, 0)}))
	await ticks()
	expect_near(hero.velocity, velocity, 0.05, "its velocity")


func it_sends_events_as_signals() -> void:
	add_floor()
	var hero := add_hero()
	await ticks(5)
	var heard := []
	hero.grounded_changed.connect(heard.append)
	hero.ability_stopped.connect(heard.append)
	expect(hero.start_ability("jump"), "it to jump")
	await ticks(90)
	expect(false in heard and true in heard and "jump" in heard, "a jump's signals: %s" % [heard])
	heard.clear()
	hero.event.connect(func(name: String, arguments: Array) -> void: heard.append([name, arguments]))
	hero.send_event("hit", [hero, {force = Vector3.UP}])
	await ticks()
	expect_equal(heard, [["hit", [hero, {"force": Vector3.UP}]]], "the event")


func it_declares_its_parameters_with_ranges_and_help() -> void:
	var hero := add_hero()
	var height := property_named(hero, "abilities/jump/height")
	expect_equal(height.hint, PROPERTY_HINT_RANGE, "the hint")
	expect(height.hint_string.ends_with("suffix:m"), "a unit in " + height.hint_string)
	expect_equal(property_named(hero, "motor/use_gravity").type, TYPE_BOOL, "a flag's type")
	expect_equal(hero.get_parameter_help("motor/radius"), "The radius of the capsule.", "the help")
	hero.character_file = "horse"
	expect(not property_named(hero, "abilities/align_to_ground/max_angle").is_empty(), "a new list")


func it_saves_and_reverts_only_the_parameters_that_were_set() -> void:
	var hero := add_hero({"motor/speed": 7.0})
	expect_equal(hero.property_get_revert("motor/speed"), 4.0, "the speed to revert to")
	var scene := PackedScene.new()
	scene.pack(hero)
	var copy := add(scene.instantiate())
	hero.set("motor/speed", 9.0)
	expect_equal(copy.parameters, {"motor/speed": 7.0}, "what was saved")
	expect_equal(copy.get("motor/speed"), 7.0, "the copy's speed")
	copy.parameters = {}
	expect_equal(copy.get("motor/speed"), 4.0, "its speed with nothing set")


func it_refuses_bad_values_with_the_reason() -> void:
	var hero := add_hero()
	hero.set("motor/max_slope", 400)
	expect_logged("error*motor/max_slope*400*")
	hero.set_action("jmup", 1)
	expect_logged("error*'jmup'*'jump'*")
	hero.set_action("jump", "yes")
	expect_logged("error*takes a number or a bool*")
	hero.velocity = Vector3(NAN, 0, 0)
	expect_logged("error*velocity*")
	var endless := []
	endless.append(endless)
	hero.send_event("hit", endless)
	endless.clear()
	expect_logged("error*nested so deeply*")
	expect(not hero.restore(PackedByteArray([1, 2, 3])), "a damaged snapshot to be refused")
	expect_logged("error*snapshot*")


func it_rewinds() -> void:
	add_floor()
	var hero := add_hero()
	hero.set_action("forward", 1)
	await ticks(10)
	var saved := hero.snapshot()
	await ticks(30)
	var place := hero.position
	expect(hero.restore(saved) and hero.position.z > place.z + 1, "it to go back")
	hero.step(30)
	expect_equal(hero.position, place, "its place after the same ticks")


func it_takes_keys_through_a_gait_input_map() -> void:
	add_floor()
	var hero := add_hero({input_source = 1})
	press(KEY_W, true)
	press(KEY_SHIFT, true)
	await ticks(60)
	expect(hero.velocity.z < -5, "it to sprint, but its velocity is %s" % hero.velocity)
	press(KEY_W, false)
	press(KEY_SHIFT, false)
	await ticks(90)
	expect_near(hero.velocity, Vector3.ZERO, 0.01, "its velocity after the release")


func it_takes_godot_s_actions() -> void:
	add_floor()
	var hero := add_hero({input_source = 2, action_prefix = "p1_"})
	for action: String in ["p1_move_left", "p1_jump"]:
		InputMap.add_action(action)
	Input.action_press("p1_move_left", 0.5)
	await ticks(5)
	expect_equal(hero.get_action("horizontal"), -0.5, "the axis")
	Input.action_press("p1_jump")
	Input.action_release("p1_jump")
	await ticks(3)
	expect(not hero.grounded, "a tap between two ticks to jump")
	Input.action_release("p1_move_left")


func it_slows_with_the_engine_s_time_scale() -> void:
	add_floor()
	var hero := add_hero()
	hero.set_action("forward", 1)
	await ticks(60)
	var start := hero.position.z
	Engine.time_scale = 0.5
	await ticks(60)
	Engine.time_scale = 1
	expect_near(start - hero.position.z, 2.0, 0.1, "the metres in a second")


func it_has_a_time_scale_and_a_hit_stop_as_its_world_does() -> void:
	add_floor()
	var hero := add_hero()
	hero.set_action("forward", 1)
	await ticks(60)
	var start := hero.position.z
	hero.time_scale = 0.5
	hero.get_parent().time_scale = 0.5
	await ticks(60)
	expect_near(start - hero.position.z, 1.0, 0.1, "the metres in a second")
	hero.hit_stop = 0.5
	start = hero.position.z
	await ticks(20)
	expect_near(hero.position.z, start, 0.02, "its place during a hit-stop")
	await ticks(20)
	expect(hero.hit_stop == 0 and hero.position.z < start - 0.1, "the hit-stop to end")
	expect(hero.get_phase("interact") == "" and not hero.set_phase("interact", "use"), "no phase")


func it_is_drawn_between_ticks_but_not_across_a_teleport() -> void:
	add_floor()
	_tree.physics_interpolation = true
	Engine.physics_ticks_per_second = 15
	var own_world := add(GaitWorld3D.new())
	var hero := add(GaitCharacter3D.new(), {"motor/use_gravity": false}, own_world)
	var camera := add(GaitCamera3D.new(), {}, hero)
	hero.set_action("forward", 1)
	await ticks(180)
	hero.get_global_transform_interpolated()
	await ticks(8)
	for frame in 8:
		var before := [hero.get_global_transform_interpolated().origin.z, camera.global_position.z]
		await ticks()
		var now := [hero.get_global_transform_interpolated().origin.z, camera.global_position.z]
		expect_near(before[0] - now[0], 4.0 / 60, 0.01, "a frame's move")
		expect_near(before[1] - now[1], 4.0 / 60, 0.01, "the camera's")
	own_world.call_script("lib.stunts", "teleport", [hero, Vector3(100, 0, 0)])
	for frame in 8:
		await ticks()
		var x: float = hero.get_global_transform_interpolated().origin.x
		expect(is_zero_approx(x) or is_equal_approx(x, 100), "no place between, such as %s" % x)
	_tree.physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func it_is_followed_by_a_camera_that_stops_at_walls() -> void:
	add_floor()
	var camera := add(GaitCamera3D.new(), {character = NodePath("../world/Hero")}, stage)
	world.name = "world"
	var hero := add_hero({name = "Hero"})
	camera.set("view/distance", 6.0)
	await ticks(60)
	expect_near(camera.global_position.z, 6.0, 0.6, "its distance behind")
	hero.look_yaw = 90
	add_body(StaticBody3D.new(), box(Vector3(1, 10, 10)), {position = Vector3(-2.5, 0, 0)})
	await ticks(30)
	var x: float = camera.global_position.x
	expect(x > -2 and x < -1, "it to be in front of the wall, not at %s" % x)
	camera.view = "orbit"
	expect_logged("warning*unknown view 'orbit'*")


func it_warns_that_it_cannot_be_scaled() -> void:
	var hero := add_hero({scale = Vector3.ONE * 2})
	expect(hero.get_warnings()[0].contains("scale is ignored"), "a warning")


## The script is the one in the manual.
func it_runs_the_manual_s_script() -> void:
	add_floor()
	var hero := add_hero({script = load("res://manual.gd")})
	await ticks(180)
	expect(hero.position.x > 5, "it to curve to the right, not to be at %s" % hero.position)


func it_takes_a_gamepad_s_stick_and_button() -> void:
	add_floor()
	var hero := add_hero({input_source = 1})
	var stick: InputEvent = with(InputEventJoypadMotion.new(), {axis = JOY_AXIS_LEFT_X, axis_value = 1})
	Input.parse_input_event(stick)
	await ticks(60)
	expect_near(hero.velocity, Vector3(4, 0, 0), 0.05, "its velocity")
	Input.parse_input_event(with(InputEventJoypadButton.new(), {button_index = 0, pressed = true}))
	await ticks(5)
	expect(not hero.grounded, "it to jump")


func it_does_not_walk_while_the_player_types() -> void:
	add_floor()
	var hero := add_hero({input_source = 1})
	var field: LineEdit = add(LineEdit.new())
	field.grab_focus()
	await ticks()
	field.edit()
	var letter := {physical_keycode = KEY_W, keycode = KEY_W, unicode = 119, pressed = true}
	Input.parse_input_event(with(InputEventKey.new(), letter))
	await ticks(10)
	press(KEY_W, false)
	expect_equal(field.text, "w", "the text")
	expect_equal(hero.get_action("forward"), 0.0, "its action")


func it_is_changed_and_asked_through_its_methods() -> void:
	add_floor()
	var keys := 'states = { { "slow", motor = { speed = 1 } } }, items = { { name = "a" }, { name = "b" } }'
	write("res://scripts/characters/kit.lua", 'return require("gait").character { "humanoid", %s }' % keys)
	var hero := add_hero({character_file = "kit"})
	var heard := []
	hero.equipped.connect(func(item: String, slot: int) -> void: heard.append([item, slot]))
	hero.set_state("slow", true)
	hero.set_movement({1: "rpg", "turn_multiplier": 3})
	hero.set_animator_parameter("mood", 2)
	hero.equip("b")
	await ticks(5)
	expect(hero.is_in_state("slow") and hero.get("motor/speed") == 1, "the state to be on")
	expect_equal(hero.get("movement/turn_multiplier"), 3.0, "the new movement type's parameter")
	expect_equal(hero.get_animator_parameter("mood"), 2.0, "the animator's parameter")
	expect_equal(heard, [["b", 1]], "what was equipped")
	hero.apply_impulse(Vector3(0, 5, 0))
	await ticks(10)
	expect(hero.position.y > 0.5 and not hero.start_ability("jump"), "it to be thrown, and not to jump")


func it_finds_a_path_round_a_collider() -> void:
	add_floor()
	add_body(StaticBody3D.new(), box(Vector3(6, 20, 1)), {position = Vector3(-1, 0, -3)})
	var hero := add_hero()
	await ticks()
	var path: PackedVector3Array = hero.path_to(Vector3(0, 0, -6))
	expect(path.size() > 2 and path[1].x > 2, "it to go round the near end")
	expect_near(path[-1], Vector3(0, 0, -6), 0.05, "its end")
	expect_equal(hero.path_with_costs(Vector3(0, 0, -6), {mud = 4}), path, "one with costs")
	expect(hero.path_to(Vector3(0, -50, 0)).is_empty(), "no path to below the floor")
	expect_equal(hero.why_no_path(Vector3(0, -50, 0)), "no_floor_at_end", "the reason")


func it_has_a_camera_that_locks_on_and_kicks() -> void:
	add_floor()
	var camera := add(GaitCamera3D.new(), {}, add_hero())
	var target := add_hero({position = Vector3(10, 0, 0)})
	await ticks()
	camera.lock_on(target)
	await ticks(120)
	expect(camera.global_basis.z.x < -0.9, "it to look along +X")
	var usual: float = camera.fov
	camera.kick(10, 1)
	await ticks(10)
	expect(camera.fov > usual + 1, "a wider view")
