extends "res://spec.gd"


func place_of(skeleton: Skeleton3D, bone: String) -> Vector3:
	return skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin


## A model that faces +Z, turned round as usual, whose clip walks 2 m and turns in a second.
func add_tree(hero: GaitCharacter3D, turn: float) -> AnimationTree:
	var model := add(Node3D.new(), {rotation = Vector3(0, PI, 0)}, hero)
	add(Skeleton3D.new(), {name = "Skeleton"}, model).add_bone("root")
	var clip: Animation = with(Animation.new(), {loop_mode = Animation.LOOP_LINEAR})
	clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Skeleton:root")
	clip.track_set_path(clip.add_track(Animation.TYPE_ROTATION_3D), "Skeleton:root")
	for time: float in [0, 1]:
		clip.position_track_insert_key(0, time, Vector3(0, 0, 2 * time))
		clip.rotation_track_insert_key(1, time, Quaternion(Vector3.UP, turn * time))
	var library := AnimationLibrary.new()
	library.add_animation("walk", clip)
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("walk", with(AnimationNodeAnimation.new(), {animation = "walk"}))
	graph.connect_node("output", 0, "walk")
	graph.add_node("speed", AnimationNodeBlendSpace1D.new())
	graph.add_node("travel", AnimationNodeBlendSpace2D.new())
	graph.add_node("mine", AnimationNodeBlend2.new())
	var machine := AnimationNodeStateMachine.new()
	for state: String in ["grounded", "not_grounded"]:
		machine.add_node(state, AnimationNodeAnimation.new())
		var way := with(AnimationNodeStateMachineTransition.new(), {advance_condition = state})
		machine.add_transition("Start", state, way)
	graph.add_node("states", machine)
	var tree := AnimationTree.new()
	tree.add_animation_library("", library)
	return add(tree, {tree_root = graph, root_motion_track = NodePath("Skeleton:root")}, model)


func it_poses_a_skeleton_wherever_that_stands() -> void:
	add_floor()
	var hero := add_hero()
	var plain := add(hero.make_rig(), {}, hero)
	var other := add_hero({position = Vector3(5, 0, 0)})
	var turned := add(other.make_rig(), {rotation = Vector3(0, PI, 0), scale = Vector3.ONE * 2}, other)
	hero.set_action("forward", 1)
	other.set_action("forward", 1)
	await ticks(40)
	var strides := []
	for i in 40:
		await ticks()
		strides.append(place_of(plain, "foot_l").z - place_of(plain, "foot_r").z)
	expect(strides.min() < -0.3 and strides.max() > 0.3, "each foot to lead in turn")
	var offset := place_of(turned, "hand_r") - place_of(plain, "hand_r")
	expect_near(offset, Vector3(5, 0, 0), 0.001, "the offset between their hands")
	var size: Vector3 = plain.get_node("Mesh").mesh.get_aabb().size
	expect_near(size.y, 1.8, 0.1, "the height of its mesh")


func it_warns_of_a_skeleton_that_is_not_its_rig() -> void:
	var hero := add_hero()
	add(Skeleton3D.new(), {}, hero).add_bone("tentacle")
	expect(hero.get_warnings()[0].contains("no bone is named for a joint"), "a warning")


func it_gives_a_tree_the_animator_s_parameters() -> void:
	add_floor()
	var hero := add_hero()
	var tree := add_tree(hero, 0)
	tree.set("parameters/mine/blend_amount", 0.25)
	hero.set_action("forward", 1)
	await ticks(90)
	expect_near(tree.get("parameters/speed/blend_position"), 4.0, 0.05, "the speed")
	expect_near(tree.get("parameters/travel/blend_position").y, 4.0, 0.05, "the travel")
	expect_equal(tree.get("parameters/states/conditions/grounded"), true, "a condition")
	expect_equal(tree.get("parameters/states/conditions/not_grounded"), false, "its opposite")
	expect_equal(tree.get("parameters/mine/blend_amount"), 0.25, "the game's own")


func it_moves_by_a_tree_s_root_motion_until_a_wall() -> void:
	add_floor()
	add_body(StaticBody3D.new(), box(Vector3(1, 4, 10)), {position = Vector3(4, 0, 0)})
	var hero := add_hero({"motor/use_root_motion_position": true, "rotation": Vector3(0, -PI / 2, 0)})
	add_tree(hero, 0)
	await ticks(60)
	expect_near(hero.position, Vector3(2, 0, 0), 0.15, "its place after a second")
	await ticks(90)
	expect_near(hero.position.x, 3.15, 0.03, "its stop")


func it_turns_by_a_tree_s_root_motion() -> void:
	add_floor()
	var hero := add_hero({"motor/use_root_motion_rotation": true})
	add_tree(hero, 1)
	await ticks(45)
	expect_near(hero.rotation.y, 0.75, 0.06, "its turn")


func it_looks_reaches_and_warps() -> void:
	add_floor()
	var hero := add_hero()
	var other := add_hero({position = Vector3(3, 0, 0)})
	var skeleton := add(hero.make_rig(), {}, hero)
	var point := Vector3(0.3, 1.4, -0.3)
	hero.set_field("look_at", other)
	hero.reach("hand_r", point, 1, {fade = 0.1})
	await ticks(30)
	expect_equal(hero.get_field("look_at"), other, "what it looks at")
	expect_near(hero.get_reach_point("hand_r"), point, 0.001, "what it reaches for")
	expect_near(place_of(skeleton, "hand_r"), point, 0.01, "its hand")
	hero.reach("hand_r", null, 0, {})
	expect_equal(hero.get_reach_point("hand_r"), null, "what it has let go of")
	hero.warp_motion(other, {seconds = 0.3, distance = 1})
	await ticks(30)
	expect_near(hero.position, Vector3(2, 0, 0), 0.02, "its place")


func it_plays_a_state_by_name_and_signals_its_end() -> void:
	add_floor()
	var hero := add_hero()
	var ends := []
	hero.animation_finished.connect(func(clip: String, whole: bool) -> void: ends.append([clip, whole]))
	await ticks(5)
	expect_near(hero.play("attack_3"), 0.95, 0.001, "its seconds")
	await ticks(70)
	expect_near(hero.position.z, -1.0, 0.02, "its root motion")
	hero.play_with("carry", {layer = "upper_body", loop = true, fade = 0.1})
	await ticks(5)
	hero.stop_playing("carry")
	await ticks(3)
	expect_equal(ends, [["attack_3", true], ["carry", false]], "the signals")
	hero.play("atack_1")
	expect_logged("*did you mean 'attack_1'*")
	hero.play_with("roll", {lop = true})
	expect_logged("*unknown key 'lop'*")
