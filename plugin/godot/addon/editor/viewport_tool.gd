@tool
@abstract
extends HBoxContainer
## A toolbar over the 3D viewport that takes clicks, and draws, while one kind of node is selected.

var gizmos: EditorNode3DGizmoPlugin = Gizmos.new(self)
var _node: Node3D


class Gizmos:
	extends EditorNode3DGizmoPlugin

	var _tool: Node

	func _init(tool: Node) -> void:
		_tool = tool

	func _get_gizmo_name() -> String:
		return _tool.name

	func _has_gizmo(node: Node3D) -> bool:
		return _tool.handles(node)

	func _redraw(gizmo: EditorNode3DGizmo) -> void:
		gizmo.clear()
		if is_instance_valid(_tool) and _tool.is_editing(gizmo.get_node_3d()):
			_tool.draw_gizmo(gizmo)


@abstract func handles(object: Object) -> bool

## Returns whether the event was used.
@abstract func take_input(camera: Camera3D, event: InputEvent) -> bool

@abstract func draw_gizmo(gizmo: EditorNode3DGizmo) -> void

## Finishes what is under way, and drops the selection.
@abstract func _let_go() -> void

## Brings the toolbar up to date.
@abstract func _refresh() -> void


func edit(node: Node3D) -> void:
	visible = node != null
	if is_editing():
		if node == _node:
			return
		_let_go()
		_node.rebuilt.disconnect(_refresh)
		_node.update_gizmos()
	_node = node
	if node:
		_let_go()
		node.rebuilt.connect(_refresh)
		_show_changes()


## Whether it is at work on this node, or with none given, on any.
func is_editing(node: Node3D = null) -> bool:
	return is_instance_valid(_node) and (node == null or node == _node)


func _show_changes() -> void:
	_refresh()
	_node.update_gizmos()


func _add_button(title: String, help: String, action: Callable, toggles := false) -> Button:
	var button := Button.new()
	button.text = title
	button.tooltip_text = help
	button.toggle_mode = toggles
	button.theme_type_variation = &"FlatButton"
	button.focus_mode = Control.FOCUS_ACCESSIBILITY
	button.pressed.connect(action)
	add_child(button)
	return button


## Alt and the left button orbit the camera in some navigation schemes.
static func _is_click(event: InputEvent) -> bool:
	var button := event as InputEventMouseButton
	return (
		button
		and button.pressed
		and button.button_index == MOUSE_BUTTON_LEFT
		and not button.alt_pressed
	)
