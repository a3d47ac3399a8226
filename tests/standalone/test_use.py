"""What a game does with the standalone C library, on both systems."""
import os
import re
import sys

import pytest

from fan import Fan
from harness import ROOT, Server, eventually, make_certificate
from proxy import Proxy
from unpacked import sh

C_TESTS = ROOT / "tests/c"


def places_in(printed):
    return set(re.findall(r"filming red from .*", printed))


def test_it_passes_the_conformance_suite(package):
    print(sh(sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider",
             "tests/conformance", cwd=ROOT,
             env={**os.environ, "CONFORMANCE_TRANSPORT": "tcp",
                  "CONFORMANCE_ADAPTER": package.adapter}))


def test_its_examples_publish_and_watch(package, server):
    with package.example("spectator", server.tcp) as spectator:
        spectator.wait_for("waiting for the game")
        with package.example("publisher", server.tcp, 2) as publisher:
            publisher.finish()
        assert len(places_in(spectator.finish())) > 2


@pytest.mark.parametrize("scheme", ["tcp", "tls"])
def test_its_examples_ride_out_a_broken_link(package, scheme, tmp_path):
    certificate, key = make_certificate(tmp_path, "server", "IP:127.0.0.1")
    serving = ["--tls-cert", certificate, "--tls-key", key] if scheme == "tls" else []
    trust = [certificate] if serving else []
    with (Server(*serving) as server,
          Proxy(lambda: server.tcp.removeprefix("tls://"), seed=1) as link):
        address = f"{scheme}://127.0.0.1:{link.port}"
        with (package.example("spectator", address, *trust) as spectator,
              server.watch("example", "program", *(["--ca", *trust] if trust else [])) as direct):
            spectator.wait_for("waiting for the game")
            with package.example("publisher", address, 6, *trust) as publisher:
                server.wait_for("session.*example.*start")
                link.cut()
                eventually(lambda: link.refused >= 4)
                link.mend()
                publisher.finish()
            assert len(places_in(spectator.finish())) > 2
            assert len(direct.finish().splitlines()) == 1 + 361  # a header, and each step of 6 s


def test_wrong_calls_say_why(package, server):
    with package.start(package.program(C_TESTS / "misuse.c"), server.tcp) as program:
        said = program.finish().splitlines()
    assert "no session: options.session is NULL" in said and said[-1] == "flush: ok"


def test_a_module_can_be_unloaded_with_its_client_open(package, server):
    fan = Fan(server, game_data=True)
    with package.start(package.program(C_TESTS / "module_host.c"),
                       package.module(C_TESTS / "module.c"), server.tcp) as engine:
        engine.finish()
    fan.wait("game_data", lambda data: data.data == b"\5")
    assert [data.data[0] for data in fan.all("game_data")] == list(range(6))


def test_a_module_can_close_its_client_as_it_is_unloaded_or_the_process_ends(package, server):
    with package.start(package.program(C_TESTS / "closing_module_host.c"),
                       package.module(C_TESTS / "closing_module.c"), server.tcp) as engine:
        assert engine.finish().split() == ["closed"] * 3
