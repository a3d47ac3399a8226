# Drives a body, publishes it, puts each returned pose on a Camera, and measures with Godot's own
# projection. It prints the worst errors as JSON. STREAM_URL and AXES come from the environment.
extends Spatial

const Stream = preload("res://stream.gd")

const STEPS := 180  # of physics, at 60 Hz, which is also the session's tick rate
const CONFIG := """
axes = "godot"

[[cameras]]
name = "stand"
tripod = { position = [4, 6, 15] }
lens = { fov = 40 }
framing = { screen = [-0.4, 0.25], half_life = 0 }

[[cameras]]
name = "eyes"
first_person = { offset = [0.5, 1.5, 2] }

[[cameras]]
name = "map"
group = { yaw = 90, pitch = 0, min_size = 30, smooth_time = 0 }
"""

var _game: Stream
var _watcher: Stream
var _is_publishing := false
var _history := []  # the body's transform at each step
var _frames := 0
var _worst := {}

onready var _body: KinematicBody = $Body
onready var _camera: Camera = $Screen/Camera


func _ready() -> void:
	_watcher = _open("ROLE_SPECTATOR", {}, "_on_watcher_message")


func _physics_process(delta: float) -> void:
	_watcher.poll()
	if _game:
		_game.poll()
	if not _is_publishing:
		return
	# It climbs, turns and banks, so that no axis or sign can hide.
	_body.rotate_y(0.9 * delta)
	_body.rotate_object_local(Vector3.RIGHT, 0.1 * delta)
	_body.rotate_object_local(Vector3.FORWARD, 0.1 * delta)
	_body.move_and_slide(-_body.global_transform.basis.z * 6)
	var p := _body.global_transform.origin
	var q := _body.global_transform.basis.get_rotation_quat()
	_game.send({"snapshot": {
		"time_us": int(round(_history.size() * 1e6 / 60)),
		"ids": [1], "positions": [p.x, p.y, p.z], "rotations": [q.x, q.y, q.z, q.w],
	}})
	_history.append(_body.global_transform)
	if _history.size() == STEPS:
		_is_publishing = false
		_game.send({"end": {}})


func _open(role: String, hello: Dictionary, handler: String) -> Stream:
	hello.version = 1
	hello.role = role
	hello.session = "godot"
	hello.axes = OS.get_environment("AXES")
	var stream := Stream.new(OS.get_environment("STREAM_URL"), hello)
	stream.connect("received", self, handler)
	return stream


func _on_game_message(kind: String, body) -> void:
	if kind == "welcome":
		_game.send({"spawn": {"id": 1, "name": "body"}})
		_is_publishing = true
	_quit_if_refused(kind, body)


func _on_watcher_message(kind: String, body) -> void:
	if kind == "welcome":
		_watcher.send({"subscribe": {"feed": "stand"}})
		_watcher.send({"subscribe": {"feed": "eyes"}})
		_watcher.send({"sequence": 1, "subscribe": {"feed": "map"}})
	elif kind == "ack" and not _game:
		var hello := {"config": {"toml": CONFIG}, "unpaced": true}
		_game = _open("ROLE_PUBLISHER", hello, "_on_game_message")
	elif kind == "frame":
		_frames += 1
		_apply(body)
		call("_measure_" + body.feed, _history[int(round(int(body.time_us) * 60 / 1e6))])
	elif kind == "close":
		print(JSON.print({"frames": _frames, "worst": _worst}))
		get_tree().quit()
	_quit_if_refused(kind, body)


func _quit_if_refused(kind: String, body) -> void:
	if kind == "error" or (kind == "close" and body.code != "CODE_SESSION_ENDED"):
		printerr(body)
		get_tree().quit(1)


func _apply(frame: Dictionary) -> void:
	var p: Dictionary = frame.position
	var q: Dictionary = frame.rotation
	_camera.global_transform = Transform(Basis(Quat(q.x, q.y, q.z, q.w)), Vector3(p.x, p.y, p.z))
	if frame.has("fov"):
		_camera.set_perspective(frame.fov, frame.near_clip, frame.far_clip)
	else:
		_camera.set_orthogonal(2 * frame.ortho_size, frame.near_clip, frame.far_clip)


func _note(what: String, error: float) -> void:
	_worst[what] = max(_worst.get(what, 0.0), error)


func _note_pixel(what: String, point: Vector3, expected: Vector2) -> void:
	var is_behind := _camera.is_position_behind(point)
	_note(what, 1e9 if is_behind else _camera.unproject_position(point).distance_to(expected))


# 0.4 of a half-width left of centre and 0.25 of a half-height above it, from the tripod's place.
func _measure_stand(body: Transform) -> void:
	_note_pixel("framing_pixels", body.origin, Vector2(960 * 0.6, 540 * 0.75))
	_note("tripod_mm", 1000 * _camera.global_transform.origin.distance_to(Vector3(4, 6, 15)))


# The offset is right, up and forward on the body, and the camera looks where the body faces.
func _measure_eyes(body: Transform) -> void:
	var eye: Vector3 = body.xform(Vector3.RIGHT * 0.5 + Vector3.UP * 1.5 + Vector3.FORWARD * 2)
	_note("eye_mm", 1000 * _camera.global_transform.origin.distance_to(eye))
	_note_pixel("facing_pixels", eye + body.basis.xform(Vector3.FORWARD * 20), Vector2(960, 540))


# A yaw of 90 looks to the right, so what is forward of the body is on the left. 30 m is 540 pixels.
func _measure_map(body: Transform) -> void:
	var ground := Vector3(body.origin.x, 0, body.origin.z)
	var point := ground + Vector3.FORWARD * 10 + Vector3.UP * 5
	_note_pixel("orthographic_pixels", point, Vector2(960 - 180, 540 - 90))
