# Adds, reparents and removes nodes, and prints each callback that Godot makes. GodotCallbacks.cs
# in tests/csharp plays the same scene on the stand-in for Godot.
extends SceneTree


class Probe extends Node:
	var requests_ready := false
	var moves: Node  # it adopts this node in its next physics step

	func _ready() -> void:
		print("callback: ready ", name)

	func _physics_process(_delta: float) -> void:
		print("callback: physics ", name)
		if moves:
			moves.get_parent().remove_child(moves)
			add_child(moves)
			moves = null

	func _exit_tree() -> void:
		print("callback: exit ", name)
		if requests_ready:
			request_ready()


var _step := 0
var _nodes := {}


func _initialize() -> void:
	connect("physics_frame", self, "_on_physics_frame")


func _add(name: String, parent: Node) -> void:
	_nodes[name] = Probe.new()
	_nodes[name].name = name
	_nodes[name].requests_ready = name == "marker"
	parent.add_child(_nodes[name])


func _on_physics_frame() -> void:
	_step += 1
	if _step > 7:
		return
	print("callback: step ", _step)
	match _step:
		1:
			_add("car", root)
			_add("driver", root)
			_add("marker", _nodes.driver)
		2:
			_nodes.car.moves = _nodes.driver
		4:
			_nodes.marker.set_physics_process(false)
		5:
			_nodes.car.remove_child(_nodes.driver)
			root.add_child(_nodes.driver)
		6:
			_nodes.driver.free()
			_nodes.car.free()
		7:
			quit()
