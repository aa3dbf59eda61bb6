extends "res://spec.gd"


func furnish(place: GaitWorld3D) -> Array:
	var nodes := [place]
	for body: Node3D in [StaticBody3D.new(), AnimatableBody3D.new(), RigidBody3D.new(), Area3D.new()]:
		nodes.append(add(body, {position = Vector3(0, -0.5, 0)}, place))
		nodes.append(add_shape(body, box(Vector3(4, 1.1, 4))))
	for file: String in ["humanoid", "horse"]:
		var hero := add(GaitCharacter3D.new(), {character_file = file}, place)
		hero.set_action("forward", 0.1)
		nodes.append_array([hero, add(GaitCamera3D.new(), {}, hero), add(hero.make_rig(), {}, hero)])
	return nodes


func it_lets_nodes_be_freed_or_moved_in_any_order() -> void:
	for round in 10:
		seed(round)
		var nodes := furnish(add(GaitWorld3D.new()))
		nodes.shuffle()
		await ticks(2)
		for node: Variant in nodes:
			if not is_instance_valid(node):
				continue
			match randi() % 3:
				0:
					node.free()
				1:
					node.queue_free()
				2:
					var parent: Node = node.get_parent()
					parent.remove_child(node)
					await ticks()
					parent.add_child(node)
					await ticks()
					node.free()
			await ticks()
		expect_equal(world.get_child_count(), 0, "the number of nodes left")
	expect_equal(Node.get_orphan_node_ids(), [] as Array[int], "the nodes that have leaked")


func it_lets_a_signal_s_handler_free_the_world() -> void:
	add_floor()
	for x in 3:
		var hero := add_hero({position = Vector3(2 * x, 0.2, 0)})
		hero.grounded_changed.connect(func(_is: bool) -> void: world.free.call_deferred())
	await ticks(30)
	expect(not is_instance_valid(world), "the world to be gone")


func it_falls_when_its_ground_is_freed() -> void:
	var ground := add_floor()
	var hero := add_hero()
	await ticks(5)
	ground.free()
	expect_equal(hero.ground_body, null, "its ground")
	await ticks(30)
	expect(hero.position.y < -0.5, "it to fall")


func it_plays_on_after_the_world_has_left_the_tree_and_come_back() -> void:
	add_floor()
	var hero := add_hero()
	var camera := add(GaitCamera3D.new(), {}, hero)
	await ticks(5)
	stage.remove_child(world)
	stage.add_child(world)
	hero.set_action("forward", 1)
	await ticks(120)
	expect(hero.grounded and camera.global_position.z < -1, "it to walk, with its camera")


func it_can_be_duplicated() -> void:
	add_floor()
	add_hero({"motor/speed": 2.0, "input_source": 1})
	await ticks(2)
	var copy := add(world.duplicate(), {}, stage)
	await ticks(5)
	expect_equal(copy.get_child_count(true), world.get_child_count(true), "the number of children")
	expect(copy.get_child(1).grounded, "the copy to stand on its own floor")
	expect_equal(copy.get_child(1).get("motor/speed"), 2.0, "the copy's speed")
