import asyncio
import json
import struct

import pytest
import websockets

from wire import TcpClient, common, connect, encode, framed, hello

CONFIG = {"toml": "[[cameras]]\nname = 'main'\nfollow = {}"}


@pytest.fixture(autouse=True)
def nothing_else_is_disturbed(server):
    game = TcpClient(server.tcp, "publisher", "healthy", config=CONFIG, unpaced=True)
    watcher = TcpClient(server.tcp, "spectator", "healthy")
    watcher.send(sequence=1, subscribe={"feed": "main"})
    watcher.next("ack")
    game.send(spawn={"id": 1})
    yield
    game.send(snapshot={"ids": [1], "positions": [7, 0, 0]})
    assert watcher.next("frame").position.x == 7
    game.close()
    watcher.close()


@pytest.mark.parametrize("data, code, cause", [
    (framed(encode(hello=hello("spectator", "s", version=2))), "WRONG_VERSION", "version 2"),
    (framed(encode(hello=hello("spectator", "../s"))), "INVALID", "valid session name"),
    (framed(encode(hello=hello("unspecified", "s"))), "INVALID", "role"),
    (framed(encode(hello=hello("crew", "s", axes=9))), "INVALID", "axes 9"),
    (framed(encode(hello=hello("publisher", "s", speed="NaN"))), "INVALID", "speed is nan"),
    (framed(encode(hello=hello("spectator", "s", unpaced=True))), "FORBIDDEN", "only a publisher"),
    (framed(encode(ping={})), "MALFORMED", "must be hello, not ping"),
    (framed(b"\xff\xff\xff"), "MALFORMED", "not a ClientMessage"),
    (struct.pack(">I", 2**32 - 1), "LIMIT", "--max-message-bytes"),
    (b"GET / HTTP/1.1\r\n\r\n", "MALFORMED", "--http"),
])
def test_a_bad_opening_is_closed_with_its_cause(server, data, code, cause):
    client = TcpClient(server.tcp)
    client.socket.sendall(data)
    close = client.read().close
    assert common.Code.Name(close.code) == f"CODE_{code}"
    assert cause in close.message
    assert client.read() is None
    client.close()


def test_a_bad_message_is_an_error_and_the_connection_goes_on(server):
    game = TcpClient(server.tcp, "publisher")
    for data, cause in [
        (b"\xff\xff\xff", "not a ClientMessage"),
        (b"", "empty"),
        (encode(hello=hello("publisher", "s")), "only once"),
        (encode(take={"camera": "overview"}), "may not send take"),
        (encode(snapshot={"ids": [1], "positions": ["NaN", 0, 0]}), "finite"),
        (encode(snapshot={"ids": [1], "positions": [0, 0, 0]}), "entity 1 is unknown"),
        (encode(put_camera={"toml": "name = 'a'\nchace = {}"}), 'camera:2: unknown key "chace"'),
    ]:
        game.socket.sendall(framed(data))
        assert cause in game.read().error.message
    for byte in framed(encode(ping={})):
        game.socket.sendall(bytes([byte]))
    assert game.read().HasField("pong")
    game.close()


def test_bad_json_is_named_and_an_oversized_message_closes(server):
    async def talk():
        async with websockets.connect(server.ws) as stream:
            await stream.send(json.dumps({"hello": hello("publisher", "s")}))
            await stream.recv()
            replies = []
            for text in ['{"spwan": {}}', "{é", "[" * 5000, '{"spawn": {"id": -1}}',
                         " " * (5 << 20)]:
                await stream.send(text)
                replies.append(json.loads(await stream.recv()))
            return replies

    *errors, last = asyncio.run(talk())
    assert {reply["error"]["code"] for reply in errors} == {"CODE_MALFORMED"}
    assert "spwan" in errors[0]["error"]["message"]
    assert "--max-message-bytes" in last["close"]["message"]


def test_deep_json_is_refused_but_brackets_in_text_are_not_depth(server):
    def put(body):
        return server.request("PUT", "/v1/sessions/healthy/cameras/a", body)[:2]

    status, said = put('{"fly": ' + "[" * 32 + "]" * 32 + "}")
    assert status == 400 and "nested more than 32 deep" in said
    assert put(json.dumps({"fly": {}, "targets": {"names": ['\\"' + "[" * 99]}}))[0] == 200


def test_a_websocket_that_is_refused_as_it_closes_gets_one_close_frame(server):
    def frame(opcode, payload):
        return bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload

    with connect(server.http) as link, link.makefile("rb") as heard:
        link.sendall(f"GET /v1/stream HTTP/1.1\r\nHost: {server.http}\r\nUpgrade: websocket\r\n"
                     "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode())
        assert b" 101 " in heard.readline()
        while heard.readline().strip():
            pass
        link.sendall(frame(2, encode(hello=hello("spectator", "s", version=2))) +
                     frame(8, struct.pack(">H", 1000)))
        assert heard.read().count(b"\x88\x02\x03\xe8") == 1


def test_a_huge_body_gets_its_answer_and_long_cookies_do_no_harm(server):
    assert server.request("POST", "/v1/sessions/healthy/take", " " * (16 << 20))[0] == 413
    assert server.get("/v1/sessions", {"Cookie": "a=" + "b" * 20_000})[0] == 200


def test_a_client_that_waits_to_send_its_body_is_told_to_go_on(server):
    body = b'{"camera": "main"}'
    with connect(server.http) as link, link.makefile("rb") as heard:
        link.sendall(f"POST /v1/sessions/healthy/take HTTP/1.1\r\nHost: {server.http}\r\n"
                     f"Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert heard.readline() + heard.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
        link.sendall(body)
        assert b" 200 " in heard.readline()


def test_plain_http_gets_a_status_and_a_sentence(server):
    for path, expected in [("/v1/stream", 426), ("/nothing", 404)]:
        status, text = server.get(path)
        assert status == expected
        assert "WebSocket" in text
