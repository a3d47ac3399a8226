import asyncio
import json
import ssl

import pytest
import websockets

from harness import VECTORS, Server, make_certificate, run
from wire import hello

TRACE = VECTORS / "group" / "trace.csv"


@pytest.fixture
def files(tmp_path):
    return make_certificate(tmp_path, "server", "IP:127.0.0.1")


def serve(files):
    return Server("--tls-cert", files[0], "--tls-key", files[1])


def test_both_ports_carry_the_same_poses_over_tls(files):
    trust = ssl.create_default_context(cafile=files[0])

    async def watch_while_publishing():
        async with websockets.connect(server.ws, ssl=trust) as stream:
            await stream.send(json.dumps({"hello": hello("crew", "s")}))
            await stream.send(json.dumps({"sequence": 1, "subscribe": {"feed": "program"}}))
            while "ack" not in json.loads(await stream.recv()):
                pass
            publishing = asyncio.create_task(asyncio.to_thread(
                server.publish, "s", TRACE, "--speed", "max", "--ca", files[0]))
            frames = sum(["frame" in json.loads(message) async for message in stream])
            await publishing
            return frames

    with serve(files) as server, server.watch("s", "program", "--ca", files[0]) as watcher:
        assert asyncio.run(watch_while_publishing()) == 361
        assert watcher.finish() == run("render", TRACE, "--feed", "program").stdout
        assert server.get("/healthz", context=trust) == (200, "ok\n")


def test_the_sdk_checks_the_chain_and_the_host_name(tmp_path, files):
    other = make_certificate(tmp_path, "other", "DNS:localhost")

    def failure(address, *flags):
        return run("watch", "--server", address, "--session", "s", "--feed", "program",
                   "--timeout", 3, *flags, status=1).stderr

    with serve(files) as server:
        assert "not trusted: self-signed" in failure(server.tcp)
        assert "not trusted: self-signed" in failure(server.tcp, "--ca", other[0])
        assert "hostname mismatch" in failure(server.tcp.replace("127.0.0.1", "localhost"),
                                              "--ca", files[0])
        assert "cannot be read" in failure(server.tcp, "--ca", tmp_path / "none.pem")
        assert "no tls://" in failure(server.tcp.removeprefix("tls://"), "--ca", files[0])
    with serve(other) as server:
        assert "IP address mismatch" in failure(server.tcp, "--ca", other[0])


def test_a_key_that_is_not_the_certificates_is_named(tmp_path, files):
    other = make_certificate(tmp_path, "other", "DNS:localhost")
    done = run("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
               "--tls-cert", files[0], "--tls-key", other[1], status=1)
    assert f"{other[1]}: --tls-key needs the certificate's own key" in done.stderr
