"""Every role against every message and route, with good and bad tokens from another library."""
import asyncio
import base64
import json
import time
from urllib.parse import quote

import jwt
import pytest
import websockets

from cluster import serving
from harness import SECRET, VECTORS, Server, rows, run
from wire import ClientMessage, TcpClient, common, hello

ROLES = {"publisher", "peer", "operator", "crew", "spectator"}
GAME = {"publisher", "peer"}
ALLOWED = {
    "ping": ROLES,
    **dict.fromkeys(["snapshot", "spawn", "despawn", "event"], GAME),
    **dict.fromkeys(["shift_origin", "pause", "resume", "start_epoch", "end", "set_config",
                     "set_level", "game_data"], {"publisher"}),
    **dict.fromkeys(["put_camera", "remove_camera"], {"publisher", "operator"}),
    **dict.fromkeys(["retarget", "snap"], {"publisher", "operator", "spectator"}),
    **dict.fromkeys(["take", "release", "hold", "restrict", "set_director", "replay",
                     "stop_replay"], {"operator"}),
    **dict.fromkeys(["patch_camera", "patch_director", "cue", "play_cue"], {"operator"}),
    **dict.fromkeys(["subscribe", "unsubscribe"], ROLES - GAME),
    **dict.fromkeys(["steer", "open_camera", "close_camera"], {"operator", "spectator"}),
}


def token(role, session="s", secret=SECRET, algorithm="HS256", **changes):
    claims = {"role": role, "session": session, "exp": time.time() + 3600, **changes}
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, secret, algorithm)


def bad_tokens(role, session):
    """Each with the code that it earns."""
    head, _, signature = token("crew", "elsewhere").split(".")
    unknown = base64.urlsafe_b64encode(b'{"alg":"XX"}').decode().rstrip("=")
    good = token(role, session)
    unauthorized = [
        "", "not a token", "..", good[:-2], good + "A", "A" * 9000,
        token(role, session, exp=time.time() - 1), token(role, session, exp=None),
        token(role, session, exp=-1), token(role, session, exp="soon"),
        token(role, session, nbf=time.time() + 3600), token(role, session, secret="x" * 32),
        token(role, session, secret=None, algorithm="none"),
        token(role, session, algorithm="HS512"),
        f"{head}.{good.split('.')[1]}.{signature}", f"{unknown}.{good.split('.', 1)[1]}",
        token("admin", session), token(None, session), token(role, None),
    ]
    return [(text, "UNAUTHORIZED") for text in unauthorized] + [(token(role, "other"), "FORBIDDEN")]


@pytest.fixture
def server(form):
    with serving(form, "--log-level", "debug", env={"CAMDIRECTOR_SECRET": SECRET}) as running:
        yield running
    assert "eyJ" not in running.messages + running.for_games.messages, "a token reached the log"


def test_the_table_has_every_kind_of_message():
    kinds = {field.name for field in ClientMessage.DESCRIPTOR.oneofs_by_name["body"].fields}
    assert kinds == {"hello", *ALLOWED}


@pytest.mark.parametrize("role", sorted(ROLES))
@pytest.mark.both_forms
def test_a_role_may_send_its_own_messages_and_no_others(server, role):
    for kind, allowed in ALLOWED.items():
        game = TcpClient(server.for_games.tcp, "publisher", kind, token=token("publisher", "*"))
        client = TcpClient(server.tcp, role, kind, token=token(role, kind))
        client.send(sequence=1, **{kind: {}})
        errors = ""
        while not (message := client.read()).HasField("ack"):
            errors += message.error.message
        assert (f"may not send {kind}" not in errors) == (role in allowed), kind
        client.close()
        game.close()


@pytest.mark.parametrize("role", sorted(ROLES))
def test_a_bad_token_gets_nothing_but_its_refusal_on_either_port(server, role):
    cases = bad_tokens(role, "s") + [(token(other), "FORBIDDEN") for other in ROLES - {role}]

    async def over_websocket(text):
        async with websockets.connect(server.ws) as stream:
            await stream.send(json.dumps({"hello": hello(role, "s", token=text)}))
            return [json.loads(message) async for message in stream]

    for text, code in cases:
        client = TcpClient(server.tcp)
        client.send(hello=hello(role, "s", token=text))
        for kind in ALLOWED:
            client.send(sequence=1, **{kind: {}})
        assert common.Code.Name(client.read().close.code) == f"CODE_{code}"
        assert client.read() is None
        client.close()
        assert [m["close"]["code"] for m in asyncio.run(over_websocket(text))] == [f"CODE_{code}"]


@pytest.mark.parametrize("role", sorted(ROLES))
def test_routes_need_the_right_token_or_none(server, role):
    monitors = role in ("operator", "publisher")
    cases = [(text, 401 if code == "UNAUTHORIZED" else 403) for text, code in bad_tokens(role, "*")
             if len(text) < 8000] + [(token(role, "*"), 200 if monitors else 403)]
    for text, status in cases:
        headers = {"Authorization": f"Bearer {text}"}
        assert server.get("/metrics", headers)[0] == status
        assert server.get("/healthz", headers) == (200, "ok\n")
        assert server.get("/readyz", headers) == (200, "ready\n")
        assert server.get("/v1/stream", headers)[0] == 426
        assert server.get(f"/other?token={quote(text)}", headers)[0] == 404


def test_a_token_in_the_wrong_place_is_not_logged(server):
    async def send(text):
        async with websockets.connect(server.ws) as stream:
            await stream.send(text)
            return json.loads(await stream.recv())

    good = token("crew")
    for greeting in [hello("crew", good), hello("crew", "s", axes=good)]:
        assert "eyJ" in asyncio.run(send(json.dumps({"hello": greeting})))["close"]["message"]


@pytest.mark.both_forms
def test_a_sender_is_known_by_its_sub_and_nobody_can_pose_as_it(server):
    game = TcpClient(server.for_games.tcp, "publisher", token=token("publisher"))
    ann = TcpClient(server.tcp, "peer", token=token("peer", sub="ann"), name="a")
    ann.send(sequence=1, spawn={"id": 1})
    ann.next("ack")
    for claims, name in [({"sub": "bo"}, "ann"), ({}, "sub:ann"), ({}, "ann")]:
        other = TcpClient(server.tcp, "peer", token=token("peer", **claims), name=name)
        other.send(despawn={"id": 1})
        assert "another sender" in other.next("error").message
        other.close()
    again = TcpClient(server.tcp, "peer", token=token("peer", sub="ann"), name="b")
    again.send(sequence=1, despawn={"id": 1})
    assert again.read().HasField("ack")
    assert ann.next("close").code == common.CODE_REPLACED
    for client in (game, ann, again):
        client.close()


@pytest.mark.both_forms
def test_the_token_command_serves_publish_watch_and_other_libraries(server):
    def mint(role):
        return run("token", "--role", role, "--session", "s", "--ttl", "90m", "--sub", "me",
                   env={"CAMDIRECTOR_SECRET": SECRET}).stdout.strip()

    claims = jwt.decode(mint("crew"), SECRET, ["HS256"])
    assert claims == {"role": "crew", "session": "s", "sub": "me",
                      "exp": pytest.approx(time.time() + 5400, abs=120)}
    trace = VECTORS / "chase" / "trace.csv"
    with server.watch("s", "program", "--token", mint("crew")) as watcher:
        assert "needs a token" in server.publish("s", trace, status=1).stderr
        server.publish("s", trace, "--speed", "max", "--token", mint("publisher"))
        assert len(rows(watcher.finish())) == 361


def test_a_missing_or_short_secret_is_refused():
    assert "CAMDIRECTOR_SECRET" in run("token", "--role", "crew", "--session", "s", status=1).stderr
    for secret in ["", "x" * 31]:
        done = run("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", status=1,
                   env={"CAMDIRECTOR_SECRET": secret})
        assert "needs 32 or more" in done.stderr


@pytest.mark.parametrize("listen, http", [("0.0.0.0:0", "127.0.0.1:0"), ("127.0.0.1:0", "[::]:0")])
def test_with_no_secret_it_listens_on_loopback_only(listen, http):
    assert "--insecure" in run("serve", "--listen", listen, "--http", http, status=1).stderr


@pytest.mark.parametrize("insecure", [False, True])
def test_with_no_secret_a_foreign_page_cannot_drive_it(insecure):
    async def opens(origin):
        try:
            async with websockets.connect(server.ws, origin=origin):
                return True
        except websockets.InvalidStatusCode:
            return False

    with Server(env={"CAMDIRECTOR_INSECURE": "true"} if insecure else {}) as server:
        for name, local in [("localhost:5173", True), ("[::1]:80", True), ("127.0.0.1", True),
                            ("evil.example", False), ("localhost.evil.example", False),
                            ("127.0.0.1.evil.example:7711", False)]:
            assert (server.get("/metrics", {"Host": name})[0] == 200) == (local or insecure)
            assert asyncio.run(opens(f"http://{name}")) == (local or insecure)
        assert asyncio.run(opens("null")) == insecure
