extends "res://spec.gd"
## Characters among Godot's own physics.


func add_crate(mass: float, place: Vector3) -> RigidBody3D:
	return add_body(RigidBody3D.new(), box(Vector3.ONE), {mass = mass, position = place})


func it_pushes_crates_by_their_mass() -> void:
	add_floor()
	var moved := []
	var crates := []
	for mass: float in [5, 36, 500]:
		crates.append(add_crate(mass, Vector3(5 * crates.size(), 0.5, -2)))
		add_hero({position = Vector3(crates[-1].position.x, 0, 0)}).set_action("forward", 1)
	await ticks(150)
	for crate: RigidBody3D in crates:
		moved.append(-2 - crate.position.z)
	expect(moved[0] > 1.3 * moved[1] and moved[1] > 0.5, "the lighter to go further: %s" % [moved])
	expect_near(moved[2], 0.0, 0.02, "the heavy one's move")


func it_wakes_and_pushes_a_body_of_two_shapes() -> void:
	add_floor()
	var bench := RigidBody3D.new()
	for x: float in [-0.5, 0.5]:
		add_shape(bench, box(Vector3.ONE), {position = Vector3(x, 0.5, 0)})
	add(bench, {mass = 15.0, position = Vector3(0, 0, -2)})
	var hero := add_hero()
	await ticks(90)
	expect(bench.sleeping, "it to sleep")
	hero.set_action("forward", 1)
	await ticks(90)
	expect(bench.position.z < -3, "it to move, but it is at %s" % bench.position)


func it_stands_on_a_crate_and_is_stopped_by_a_frozen_one() -> void:
	add_floor()
	var crate := add_crate(20, Vector3(5, 0.5, 0))
	var sitter := add_hero({position = Vector3(5, 1.2, 0)})
	add_crate(1, Vector3(0, 0.5, -2)).freeze = true
	var hero := add_hero()
	hero.set_action("forward", 1)
	await ticks(120)
	expect_equal(sitter.ground_body, crate, "the sitter's ground")
	expect_near(sitter.position, Vector3(5, 1, 0), 0.05, "its place")
	expect_near(hero.position.z, -1.15, 0.03, "the walker's stop")


func it_is_seen_by_rays_in_its_present_shape_while_it_has_a_proxy() -> void:
	add_floor()
	var hero := add_hero({position = Vector3(3, 0, 0)})
	await ticks(5)
	var hit := godot_ray(Vector3(3, 5, 0), Vector3(3, 0.5, 0))
	expect_equal(hit.get("collider"), hero, "what is hit")
	expect_near(hit.position.y, 1.8, 0.02, "its top")
	hero.set_field("height", 1.0)
	hero.position.x = 6
	await ticks(3)
	expect_near(godot_ray(Vector3(6, 5, 0), Vector3(6, 0.5, 0)).position.y, 1.0, 0.02, "its new top")
	hero.physics_proxy = false
	await ticks(2)
	expect_equal(godot_ray(Vector3(6, 5, 0), Vector3(6, 0.5, 0)), {}, "a ray with no proxy")


func it_gives_a_horse_s_proxy_all_of_its_capsules() -> void:
	add_floor()
	var horse := add_hero({character_file = "horse"})
	await ticks(5)
	var head := godot_ray(Vector3(0, 5, -1.1), Vector3(0, 0.5, -1.1))
	expect_equal(head.get("collider"), horse, "what is hit")
	expect_near(head.position.y, 2.1, 0.03, "the top of its head")


func it_is_seen_by_areas() -> void:
	add_floor()
	var area := add_body(Area3D.new(), box(Vector3.ONE), {position = Vector3(0, 1, -3)})
	var hero := add_hero()
	var heard := []
	area.body_entered.connect(heard.append)
	area.body_exited.connect(heard.append)
	hero.set_action("forward", 1)
	await ticks(120)
	expect_equal(heard, [hero, hero], "what has come and gone")


func it_stops_a_crate_that_falls_on_it() -> void:
	add_floor()
	var hero := add_hero()
	var crate := add_crate(20, Vector3(0, 5, 0))
	crate.lock_rotation = true
	for tick in 70:
		await ticks()
		var is_overhead := Vector2(crate.position.x - hero.position.x, crate.position.z - hero.position.z).length() < 0.3
		expect(not is_overhead or crate.position.y > 2.1, "the crate to be above its head")
	expect_near(hero.position.y, 0.0, 0.02, "its height")


func it_tips_a_seesaw_by_its_weight() -> void:
	add_floor()
	var plank := add_body(RigidBody3D.new(), box(Vector3(6, 0.2, 2)), {mass = 40.0, position = Vector3(0, 0.8, 0)})
	var hinge := HingeJoint3D.new()
	add(hinge, {position = plank.position, node_a = plank.get_path()})
	var hero := add_hero({position = Vector3(2.5, 0.95, 0)})
	await ticks(180)
	expect(plank.rotation.z < -0.2, "its end to go down, not to be at %s" % plank.rotation.z)
	expect_equal(hero.ground_body, plank, "its ground")
