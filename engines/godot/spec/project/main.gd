extends SceneTree
## Runs each `it_` function of the spec files that are named after `--`, in a new world.

const Spec := preload("res://spec.gd")


func _initialize() -> void:
	var log := Spec.Log.new()
	OS.add_logger(log)
	await process_frame
	for file in OS.get_cmdline_user_args():
		var script: GDScript = load("res://%s_spec.gd" % file)
		if not script.can_instantiate():
			print("FAILED %s: it does not compile" % file)
		for method in script.get_script_method_list():
			if not method.name.begins_with("it_"):
				continue
			var spec: Spec = script.new()
			spec.begin(root, log)
			await spec.call(method.name)
			var failures := await spec.finish()
			var title := "%s: %s" % [file, method.name.trim_prefix("it_").replace("_", " ")]
			print("FAILED " if failures else "ok ", title)
			for failure in failures:
				print("    ", failure)
	OS.remove_logger(log)
	print("finished")
	quit()
