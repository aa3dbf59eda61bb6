extends "res://spec.gd"
## The project's Lua files.

const HERO := "res://scripts/characters/hero.lua"
const TRIP := "res://scripts/abilities/trip.lua"


func write_hero(keys: String) -> void:
	write(HERO, 'local gait = require "gait"\nreturn gait.character {\n%s\n}' % keys)


func it_picks_up_each_save_as_it_runs() -> void:
	add_floor()
	write_hero("speed = 2")
	var hero := add_hero({character_file = HERO})
	var reloads := []
	world.reloaded.connect(reloads.append.bind(true))
	hero.set_action("forward", 1)
	for speed: int in [3, 5]:
		write_hero("speed = %d" % speed)
		await ticks(90)
		expect_near(hero.velocity.z, -speed, 0.05, "its velocity")
	expect_equal(reloads.size(), 2, "the number of reloads")
	expect(hero.position.z < -8, "it to have kept its place")


func it_keeps_the_old_version_while_a_save_is_broken() -> void:
	write_hero("speed = 2")
	var hero := add_hero({character_file = "hero"})
	write_hero("speed = = 3")
	await ticks(90)
	expect_logged("error at %s:3: *" % HERO)
	expect_equal(hero.get("motor/speed"), 2.0, "the old speed")
	write_hero("speed = 6")
	expect(world.reload(), "the fix to be picked up")
	expect_equal(hero.get("motor/speed"), 6.0, "the new speed")


func it_reports_a_failing_script_at_its_file_and_line() -> void:
	add_floor()
	write(TRIP, 'return require("gait").ability { start = "automatic",\nupdate = function()\nerror "ouch" end }')
	write_hero('abilities = { "trip" }')
	var hero := add_hero({character_file = "hero"})
	var heard := []
	world.script_failed.connect(func(file: String, line: int, _text: String) -> void: heard.append([file, line]))
	hero.set_action("forward", 1)
	await ticks(60)
	expect_logged("error at %s:3: ouch*" % TRIP)
	expect_equal(heard, [[TRIP, 3]], "the signal")
	expect(hero.position.z < -2, "it to walk on")


func it_warns_of_a_wrong_file_name_and_spawns_once_the_file_is_there() -> void:
	add_floor()
	var typo := add_hero({character_file = "humanod", name = "Typo"})
	expect_logged("warning*Typo: unknown character 'humanod'*did you mean 'humanoid'?")
	expect(typo.get_warnings()[0].contains("did you mean"), "a node warning")
	typo.set_action("forward", 1)
	expect(not typo.grounded and not typo.start_ability("jump"), "it to do nothing")
	add_hero({character_file = "res://elsewhere/hero.lua"})
	expect_logged("warning*has to be in res://scripts/characters/")
	var early := add_hero({character_file = "hero"})
	expect_logged("warning*unknown character 'hero'*")
	write_hero("")
	await ticks(60)
	expect(early.grounded, "it to be spawned")


func it_warns_outside_a_world() -> void:
	var hero := add(GaitCharacter3D.new(), {}, stage)
	expect_logged("warning*only while it is under a GaitWorld3D")
	expect_equal(hero.get_warnings().size(), 1, "the number of node warnings")


func it_has_the_findings_of_gait_check_as_warnings() -> void:
	write_hero('abilities = { "quick_stop", "jump" }')
	var hero := add_hero({character_file = "hero"})
	expect(hero.get_warnings()[0].begins_with(HERO + ":3: quick_stop is above jump"), "a finding")
	write_hero('"athlete"')
	world.reload()
	expect_equal(hero.get_warnings(), PackedStringArray(), "the warnings after a fix")


func it_reads_a_file_with_a_byte_order_mark_and_an_accent() -> void:
	var text := char(0xfeff) + 'return require("gait").character {\r\nspeed = 3 }\r\n'
	write("res://scripts/characters/le héros.lua", text)
	expect_equal(add_hero({character_file = "le héros"}).get("motor/speed"), 3.0, "its speed")


func it_plays_with_the_project_s_mods() -> void:
	write("res://mods/moon/mod.json", '{ "name": "moon", "version": "1.0.0" }')
	var mod := 'return require("gait").mod { set = { ["abilities/jump"] = { height = 6 } } }'
	write("res://mods/moon/mod.lua", mod)
	var hero := add(GaitCharacter3D.new(), {}, add(GaitWorld3D.new()))
	expect_equal(hero.get("abilities/jump/height"), 6.0, "its jump")


func it_reports_each_of_two_scripts_that_fail_on_one_tick() -> void:
	for name: String in ["trip", "slip"]:
		var body := 'start = "automatic", concurrent = true, update = function() error "%s" end' % name
		write("res://scripts/abilities/%s.lua" % name, 'return require("gait").ability { %s }' % body)
	write_hero('abilities = { "trip", "slip" }')
	add_hero({character_file = "hero"})
	await ticks(2)
	expect_logged("error at res://scripts/abilities/trip.lua:1: trip*")
	expect_logged("error at res://scripts/abilities/slip.lua:1: slip*")


func it_takes_a_path_as_a_spline_and_gives_the_beam_along_it() -> void:
	var ability := 'params = { rail = { false, type = "spline" } }, update = function(self, hero)'
	ability += " hero:set_beams(self, self.rail and { spline = self.rail, color = { 1, 0, 0 } }) end"
	write("res://scripts/abilities/rails.lua", 'return require("gait").ability { %s }' % ability)
	write_hero('abilities = { "rails" }')
	var hero := add_hero({character_file = "hero"})
	var path := add(Path3D.new(), {curve = Curve3D.new(), position = Vector3(0, 5, 0)})
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3(4, 0, 0))
	hero.set("abilities/rails/rail", path)
	await ticks(2)
	var beam: Dictionary = world.get_beams()[0]
	expect_near(beam.points[-1], Vector3(4, 5, 0), 0.001, "the beam's end")
	expect_equal(beam.color, Color.RED, "its colour")
	expect_near(hero.get("abilities/rails/rail")[0], Vector3(0, 5, 0), 0.001, "the spline's start")
