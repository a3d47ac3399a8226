"""Runs each C# test in a process of its own, and the examples, on .NET and on Mono."""
import re
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness import PATIENCE, Server, eventually, make_certificate

TESTS = [pytest.param(f"{path.stem}.{name}", bool(parameter), id=f"{path.stem}.{name}")
         for path in sorted(Path(__file__).parent.glob("*Tests.cs"))
         for name, parameter in re.findall(r"public static void (\w+)\((.*)\)", path.read_text())]


@pytest.mark.parametrize("name, needs_server", TESTS)
def test_sdk(runtime, start, name, needs_server):
    if name.endswith("OnDotnet") and runtime != "dotnet":
        pytest.skip("it needs what only .NET has")
    with ExitStack() as cleanup:
        servers = [cleanup.enter_context(Server()).http] if needs_server else []
        test = cleanup.enter_context(start("Camdirector.Tests", name, *servers))
        # Not its exit: now and then Mono 6 waits many seconds for its thread pool to stop.
        test.wait_for("the test passed")
        print(test.messages, end="")


def play_examples(start, address, env=None):
    with start("Watch", address, env=env) as watcher:
        watcher.wait_for("waiting: Connected")
        with start("Publish", address, PATIENCE, env=env) as publisher:
            # Two seconds, since only a clock that goes back by over one counts as a restart.
            eventually(lambda: len(set(re.findall("filming red from .*", watcher.messages))) > 20)
            assert publisher.messages == ""
        # It was killed. Started again, it takes its car back and ends the session.
        with start("Publish", address, 0.2, env=env) as publisher:
            publisher.finish()
            assert publisher.messages == ""
        watcher.finish()


def test_the_examples_publish_and_watch(start):
    with Server() as server:
        play_examples(start, server.http)


@pytest.fixture
def tls(tmp_path):
    certificate, key = make_certificate(tmp_path, "server", "IP:127.0.0.1")
    with Server("--tls-cert", certificate, "--tls-key", key) as server:
        yield server, certificate


@pytest.mark.parametrize("runtime", ["dotnet"])  # Mono has a store of its own
def test_tls_works_with_a_certificate_that_the_system_trusts(start, tls):
    server, certificate = tls
    play_examples(start, server.ws, env={"SSL_CERT_FILE": str(certificate)})


def test_a_certificate_that_is_not_trusted_fails_for_good(start, tls):
    with start("Watch", tls[0].ws) as watcher:
        watcher.finish(status=1)
        assert "the TLS handshake failed" in watcher.messages


def test_the_tcp_port_gets_a_hint(start):
    with Server() as server, start("Watch", server.tcp) as watcher:
        watcher.wait_for("--http port")


def status_of_segments_at(start, address, env=None):
    with start("Camdirector.Tests", "SegmentProbe.Subscribe", address, env=env) as probe:
        return probe.wait_for("link: (.*)")[1]


@pytest.mark.parametrize("runtime", ["dotnet"])
def test_segments_come_over_tls_with_a_certificate_that_the_system_trusts(start, tls):
    server, certificate = tls
    trust = {"SSL_CERT_FILE": str(certificate)}
    assert status_of_segments_at(start, f"https://{server.http}", trust) == "Connected "


def test_segments_with_a_certificate_that_is_not_trusted_fail_for_good(start, tls):
    status = status_of_segments_at(start, f"https://{tls[0].http}")
    assert status.startswith("Failed") and "the TLS handshake failed" in status


def test_segments_from_the_tcp_port_get_a_hint(start):
    with Server() as server:
        assert "--http port" in status_of_segments_at(start, f"http://{server.tcp}")


def test_a_cache_that_falls_silent_within_an_answer_is_given_up_on(start):
    with socket.create_server(("127.0.0.1", 0)) as cache:
        cache.settimeout(PATIENCE)
        address = f"http://127.0.0.1:{cache.getsockname()[1]}"
        with start("Camdirector.Tests", "SegmentProbe.Subscribe", address) as probe:
            with cache.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf")
                probe.wait_for("it does not answer")
