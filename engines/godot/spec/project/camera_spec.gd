extends "res://spec.gd"


func it_picks_and_switches_targets_and_recentres() -> void:
	add_floor()
	var camera := add(GaitCamera3D.new(), {}, add_hero())
	var ahead := add_hero({position = Vector3(0, 0, -6)})
	var right := add_hero({position = Vector3(4, 0, -6)})
	await ticks(2)
	expect_equal(camera.get_targets(), [ahead, right], "its targets")
	expect_equal(camera.switch_target(0), ahead, "the best")
	expect_equal(camera.switch_target(1), right, "the next")
	await ticks(60)
	expect_equal(camera.get_target(), right, "its target")
	camera.lock_on(null)
	camera.recenter()
	await ticks(120)
	expect_near(camera.global_basis.z, Vector3(0, sin(deg_to_rad(10)), cos(deg_to_rad(10))), 0.01, "its back")


func it_takes_the_view_of_an_area() -> void:
	add_floor()
	var area := add_body(Area3D.new(), box(Vector3(9, 4, 9)))
	var path := [Vector3(3, 3, 9), Vector3(3, 3, -9)]
	area.set_meta("gait_view", {1: "rail", "path": path, "blend_time": 0})
	var camera := add(GaitCamera3D.new(), {}, add_hero())
	await ticks(10)
	expect_near(camera.global_position, Vector3(3, 3, 0), 0.01, "its place")
