extends "res://spec.gd"
## The mirror keeps up with the scene.

const WALL := Vector3(10, 4, 1)


func it_follows_a_shape_that_is_resized_moved_swapped_and_disabled() -> void:
	var shape := add_shape(add(StaticBody3D.new()), box(Vector3.ONE))
	await ticks()
	shape.shape.size.y = 4
	await ticks()
	expect_near(height_at(0, 0), 2.0, 0.001, "the resized top")
	shape.position.y = 1
	await ticks()
	expect_near(height_at(0, 0), 3.0, 0.001, "the moved top")
	shape.shape = SphereShape3D.new()
	await ticks()
	expect_near(height_at(0, 0), 1.5, 0.001, "the swapped top")
	shape.disabled = true
	await ticks()
	expect_equal(height_at(0, 0), -INF, "the disabled top")


func it_follows_a_static_body_whose_parent_moves_and_is_scaled() -> void:
	var parent := add(Node3D.new())
	add_shape(add(StaticBody3D.new(), {}, parent), box(Vector3.ONE))
	await ticks()
	parent.position = Vector3(30, 2, 0)
	await ticks()
	expect_near(height_at(30, 0), 2.5, 0.001, "the top")
	parent.scale = Vector3.ONE * 2
	await ticks()
	expect_near(height_at(30, 0), 3.0, 0.001, "the scaled top")
	parent.process_mode = Node.PROCESS_MODE_DISABLED
	await ticks()
	expect_equal(height_at(30, 0), -INF, "the top of a disabled branch")


func it_notices_a_change_among_many_bodies_in_turn_or_when_told() -> void:
	var bodies := []
	for i in 200:
		bodies.append(add_body(StaticBody3D.new(), box(Vector3.ONE), {position = Vector3(2 * i, 0, 0)}))
	await ticks()
	for i in 8:
		bodies[i].get_child(0).disabled = true
		world.refresh(bodies[i])
		bodies[100 + i].get_child(0).disabled = true
	await ticks()
	for i in 8:
		expect_equal(height_at(2 * i, 0), -INF, "a refreshed top")
	await ticks(7)
	for i in 8:
		expect_equal(height_at(200 + 2 * i, 0), -INF, "a top after a round of turns")


func it_leaves_out_what_is_outside_it_or_part_of_a_character() -> void:
	add_shape(add(StaticBody3D.new(), {}, stage), box(Vector3.ONE))
	add_shape(add(StaticBody3D.new(), {}, add_hero()), box(Vector3.ONE))
	var inner := add(GaitWorld3D.new())
	add_shape(add(StaticBody3D.new(), {}, inner), box(Vector3.ONE))
	await ticks()
	expect_equal(height_at(0, 0), -INF, "the outer world's height")
	expect(not inner.raycast(Vector3.UP, Vector3.DOWN).is_empty(), "the inner world to have one")


func it_walks_up_stairs() -> void:
	add_floor()
	for step in 6:
		var place := Vector3(0, 0.1 + 0.2 * step, -12 - 0.3 * step)
		add_body(StaticBody3D.new(), box(Vector3(4, 0.2, 20)), {position = place})
	var hero := add_hero()
	hero.set_action("forward", 1)
	await ticks(120)
	expect_near(hero.position.y, 1.2, 0.02, "its height")


func it_carries_and_turns_a_rider() -> void:
	var lift := add_body(AnimatableBody3D.new(), box(Vector3(6, 1, 6)), {sync_to_physics = false})
	var hero := add_hero({position = Vector3(2, 0.5, 0)})
	await ticks(5)
	for i in 60:
		lift.position += Vector3(0.02, 0.05, 0)
		lift.rotate_y(PI / 120)
		await ticks()
		expect_equal(hero.ground_body, lift, "its ground")
	await ticks(10)
	expect_near(hero.position, Vector3(1.2, 3.5, -2), 0.03, "its place")
	expect_near(hero.rotation.y, PI / 2, 0.01, "its turn")


func it_rides_a_conveyor() -> void:
	with(add_floor(), {constant_linear_velocity = Vector3(2, 0, 0), rotation = Vector3(0, 1, 0)})
	var hero := add_hero()
	await ticks(60)
	expect_near(hero.position, Vector3(2, 0, 0), 0.15, "its place")


func it_collides_by_layer_and_mask() -> void:
	add_floor()
	add_body(StaticBody3D.new(), box(WALL), {position = Vector3(0, 2, -2), collision_layer = 2})
	add_body(StaticBody3D.new(), box(WALL), {position = Vector3(0, 2, -5), collision_layer = 3})
	var ghost := add_hero()
	var solid := add_hero({position = Vector3(2, 0, 0), collision_mask = 3})
	ghost.set_action("forward", 1)
	solid.set_action("forward", 1)
	await ticks(120)
	expect_near(ghost.position.z, -4.15, 0.03, "the stop of one that ignores layer 2")
	expect_near(solid.position.z, -1.15, 0.03, "the stop of one that does not")
	solid.collision_mask = 1
	await ticks(90)
	expect_near(solid.position.z, -4.15, 0.03, "its stop with a new mask")


func it_enters_an_area_of_two_shapes_once() -> void:
	add_floor()
	var area := add_body(Area3D.new(), box(Vector3(4, 4, 2)), {position = Vector3(0, 0, -3)})
	add_shape(area, box(Vector3(4, 4, 2)), {position = Vector3(0, 0, -1)})
	var hero := add_hero()
	var heard := []
	hero.trigger_entered.connect(func(node: Area3D) -> void: heard.append(["in", node]))
	hero.trigger_exited.connect(func(node: Area3D) -> void: heard.append(["out", node]))
	hero.set_action("forward", 1)
	await ticks(120)
	expect_equal(heard, [["in", area], ["out", area]], "the signals")


func it_swims_in_an_area_on_the_layer_named_water() -> void:
	add_body(Area3D.new(), box(Vector3(20, 8, 20)), {position = Vector3(0, -4, 0), collision_layer = 5})
	var hero := add_hero({character_file = "athlete"})
	await ticks(180)
	expect(hero.is_ability_active("swim"), "it to swim: " + hero.why("swim"))


func it_takes_a_body_s_fields_from_metadata() -> void:
	add_floor()
	var shelf := add_body(StaticBody3D.new(), box(Vector3(4, 0.1, 4)), {position = Vector3(0, 2, 0)})
	shelf.set_meta("gait_one_way", true)
	add_floor().set_meta("gait_frictoin", 1)
	var hero := add_hero({"abilities/jump/height": 3.0})
	await ticks(5)
	expect_logged("warning*its frictoin is left out*'friction'*")
	hero.set_action("jump", true)
	await ticks(120)
	expect_near(hero.position.y, 2.05, 0.02, "its height after a jump from below")


func it_slides_on_a_slippery_material() -> void:
	add_floor().physics_material_override = with(PhysicsMaterial.new(), {friction = 0.02})
	var hero := add_hero()
	await ticks(5)
	hero.velocity = Vector3(4, 0, 0)
	await ticks(30)
	expect(hero.velocity.x > 3, "it to keep its speed, not %s" % hero.velocity)
