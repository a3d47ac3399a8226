# One connection: JSON over Godot's own WebSocket client.
extends Reference

signal received(kind, body)

var _socket := WebSocketClient.new()
var _hello: Dictionary


func _init(url: String, hello: Dictionary) -> void:
	_hello = hello
	_socket.connect("connection_established", self, "_on_established")
	_socket.connect("data_received", self, "_on_data")
	_socket.connect("connection_error", self, "emit_signal", ["received", "error", url])
	_socket.connect_to_url(url)


func poll() -> void:
	_socket.poll()


func send(message: Dictionary) -> void:
	_socket.get_peer(1).put_packet(JSON.print(message).to_utf8())


func _on_established(_protocol: String) -> void:
	_socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	send({"hello": _hello})


func _on_data() -> void:
	var message: Dictionary = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	for kind in message:
		emit_signal("received", kind, message[kind])
