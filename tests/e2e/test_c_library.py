"""The C library's own promises. The conformance suite covers what it does."""
import base64
import re
import subprocess
import sys

from fan import Fan
from harness import BUILD, ROOT, Process
from wire import TcpClient

LIBRARY = BUILD / "client_sdk/c/libcamdirector.so"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_it_exports_the_functions_of_its_header_and_nothing_else():
    header = (ROOT / "client_sdk/c/include/camdirector.h").read_text()
    symbols = output_of("nm", "--dynamic", "--defined-only", LIBRARY).splitlines()
    assert {line.split()[-1] for line in symbols} == set(re.findall(r"(camdirector_\w+)\(", header))


def test_wrong_calls_say_why_and_structs_of_other_versions_work(server):
    fan = Fan(server, entities=True)
    with Process(server.tcp, program=BUILD / "tests/c_misuse") as program:
        said = dict(line.split(": ", 1) for line in program.finish().splitlines())
    assert said.pop("absurd count") != "ok"
    assert said == {
        "no options": "options is NULL",
        "no size": "options has size 0; start it as CAMDIRECTOR_INIT(its type)",
        "no session": "options.session is NULL",
        "bad role": "options.role is 9, which is none of its constants",
        "no client": "client is NULL",
        "wrong role": "this call is for a spectator, crew or operator; see options.role",
        "no data": "data is NULL",
        "after those": "ok", "older struct": "ok", "newer array": "ok", "flush": "ok"}
    assert list(fan.wait("entity_frame").positions) == [10, 0, 0, 11, 0, 0]


def test_a_module_can_be_unloaded_and_loaded_again_with_or_without_its_client(server):
    fan = Fan(server, game_data=True)
    with Process(BUILD / "tests/libc_module.so", server.tcp,
                 program=BUILD / "tests/c_module_host") as engine:
        engine.finish()
    fan.wait("game_data", lambda data: data.data == b"\5")
    assert [(data.data[0], data.restart) for data in fan.all("game_data")] == [
        (step, step % 2 == 0) for step in range(6)]


def test_a_module_can_close_its_client_as_it_is_unloaded_or_the_process_ends(server):
    with Process(BUILD / "tests/libc_closing_module.so", server.tcp,
                 program=BUILD / "tests/c_closing_module_host") as engine:
        assert engine.finish().split() == ["closed"] * 3


def test_the_c_examples_publish_and_watch(server):
    with Process(server.tcp, program=BUILD / "examples/c_example_spectator") as spectator:
        spectator.wait_for("waiting for the game")
        output_of(BUILD / "examples/c_example_publisher", server.tcp, "2")
        assert len(set(re.findall("filming red from .*", spectator.finish()))) > 2


def test_the_python_example_prints_poses_and_game_data(server):
    # Python is not built with the sanitiser that the library may have been.
    preload = re.findall(r"=> (\S*lib[at]san\S*)", output_of("ldd", LIBRARY))
    env = {"LD_LIBRARY_PATH": str(LIBRARY.parent), "LD_PRELOAD": " ".join(preload),
           "ASAN_OPTIONS": "detect_leaks=0"}
    with Process(ROOT / "examples/python/spectator.py", "s", server.tcp, program=sys.executable,
                 env=env) as example:
        example.wait_for("waiting for the game")
        game = TcpClient(server.tcp, "publisher", unpaced=True)
        game.send(start_epoch={"label": "dunes"})
        for step, data in enumerate([b"\0key", b"delta"]):
            game.send(game_data={"time_us": step * 500_000, "key": step == 0,
                                 "data": base64.b64encode(data).decode()})
            game.send(snapshot={"time_us": step * 500_000})
        game.send(end={})
        printed = example.finish()
        game.close()
    assert re.findall(r"(?m)^(?:restart|data) .*", printed) == [r"restart b'\x00key'",
                                                                "data b'delta'"]
    assert "'dunes' at 0.50 s" in printed
