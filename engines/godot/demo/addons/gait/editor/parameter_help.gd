@tool
extends EditorInspectorPlugin
## Shows the help of a script's parameter under its row of the inspector.


func _can_handle(object: Object) -> bool:
	return object is GaitCharacter3D or object is GaitCamera3D


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	var help: String = object.get_parameter_help(name)
	if help:
		add_property_editor(name, _label(help), true)
	return false


func _label(help: String) -> Label:
	var label := Label.new()
	var theme := EditorInterface.get_editor_theme()
	var margins := StyleBoxEmpty.new()
	margins.content_margin_left = 8
	margins.content_margin_bottom = 10
	label.add_theme_stylebox_override("normal", margins)
	label.text = help
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.modulate.a = 0.6
	label.add_theme_font_size_override("font_size", theme.default_font_size - 2)
	return label
