@tool
extends SceneTree
## Uses the nodes as the editor does. It prints "finished", and before that whatever has gone wrong.

const HERO := "res://scripts/characters/hero.lua"
const TUNING := "res://gait-tuning.lua"


func _initialize() -> void:
	await process_frame
	var world := GaitWorld3D.new()
	var hero := GaitCharacter3D.new()
	var camera := GaitCamera3D.new()
	world.add_child(hero)
	hero.add_child(camera)
	_write(TUNING, "return {")
	root.add_child(world)
	await _expect(_warns.bind(hero, TUNING), "the warning of a broken tuning file")
	DirAccess.remove_absolute(TUNING)
	await _expect(func() -> bool: return hero.get("motor/speed") == 4, "a shipped character")
	await _expect(func() -> bool: return camera.get("view/distance") != null, "the view")
	await _expect(func() -> bool: return not world.get_warnings(), "a world with no scripts")

	hero.set("motor/speed", 6.0)
	hero.set("motor/mass", 60.0)
	hero.set("motor/speed", 4.0)
	await _expect(func() -> bool: return hero.parameters == {"motor/mass": 60.0}, "reverting")

	hero.character_file = "hero"
	await _expect(_warns.bind(hero, "unknown character 'hero'"), "the warning of a missing file")
	_write(HERO, 'return require("gait").character { abilities = { "quick_stop", "jump" } }')
	await _expect(_warns.bind(hero, HERO + ":1: quick_stop is above jump"), "a finding")
	await _expect(_offers.bind(hero, "athlete,hero,horse"), "the files to choose from")
	_write("res://scripts/abilities/unused.lua", "return 5")
	await _expect(_warns.bind(world, "unused.lua:1:"), "a finding in a file that is not in use")
	await _expect(func() -> bool: return hero.position == Vector3.ZERO, "standing still")
	world.free()
	print("finished")
	quit()


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _warns(node: Node, text: String) -> bool:
	return "\n".join(node.get_warnings()).contains(text)


func _offers(node: Node, names: String) -> bool:
	var has_them := func(property: Dictionary) -> bool: return names in property.hint_string
	return node.get_property_list().any(has_them)


func _expect(holds: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + 20000
	while not holds.call():
		if Time.get_ticks_msec() > deadline:
			print("something is wrong with ", what)
			return
		OS.delay_msec(20)
		await process_frame
