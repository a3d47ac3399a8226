"""The manual's commands, flags, variables and limits, against the real binary."""
import re

import pytest

from harness import ROOT, run
from manual import TEXT, blocks, spans, table
from wire import TcpClient

FLAG = r"(?<![\w-])--[a-z][a-z0-9-]*"
VARIABLE = r"CAMDIRECTOR_[A-Z][A-Z_]*"


@pytest.fixture(scope="module")
def helps():
    """The --help of each subcommand, and under "" the program's own."""
    own = run("--help").stdout
    commands = re.findall(r"(?m)^  (\w+)", own.partition("Subcommands:")[2])
    return {"": own, **{command: run(command, "--help").stdout for command in commands}}


def flags(*helps):
    """Each flag, with its default or else an empty string."""
    return dict(re.findall(rf"(?m)^  (?:-\w,)?({FLAG})(?: (?!KEY=)[^=\n]*?[^ ]=(\S+))?",
                           "\n".join(helps)))


def command_lines(commands):
    """The subcommand and flags of each call that the manual shows."""
    names = "|".join(filter(None, commands))
    lines = "\n".join(blocks(TEXT, "sh")).replace("\\\n", " ").splitlines() + spans(TEXT)
    lines += [f"camdirector {span}" for span in spans(TEXT) if re.match(rf"({names}) ", span)]
    for line in lines:
        for call in re.split(r"camdirector (?=\w)", line.partition(" #")[0])[1:]:
            if call.split()[0] in commands:
                yield call.split()[0], re.findall(FLAG, re.split(r" [|&]|[;)]", call)[0])


def test_the_table_of_commands_is_the_program_s(helps):
    listed = {spans(row[0])[0].split()[0] for row in table("commands.md", "Commands and files")}
    assert listed == set(helps) - {""}


def test_every_flag_is_in_the_manual(helps):
    named = set(re.findall(FLAG, " ".join(spans(TEXT))))
    named |= {flag for _, given in command_lines(helps) for flag in given}
    assert "--listen" in flags(helps["serve"])
    assert set(flags(*helps.values())) - named == set()


def test_every_call_in_the_manual_gives_flags_of_its_own_command(helps):
    given = {(command, flag) for command, some in command_lines(helps) for flag in some}
    assert given
    assert [(command, flag) for command, flag in given if flag not in flags(helps[command])] == []


def test_every_flag_that_the_prose_names_exists(helps):
    named = {flag for span in spans(TEXT) if span.startswith("--")
             for flag in re.findall(FLAG + r"\b(?![*-])", span)}
    assert named
    assert named - set(flags(*helps.values())) == set()


def test_a_default_in_brackets_after_a_flag_is_the_program_s(helps):
    defaults = flags(*helps.values())
    quoted = re.findall(rf"`({FLAG})` \((\d[\d.]*)\b", TEXT)
    assert quoted
    assert quoted == [(flag, defaults[flag]) for flag, _ in quoted]


def test_every_variable_in_the_manual_is_read(helps):
    options = re.findall(r"(?:option|set)\((\w+)", (ROOT / "CMakeLists.txt").read_text())
    options += re.findall(VARIABLE, (ROOT / "client_sdk/c/include/camdirector.h").read_text())
    named = set(re.findall(VARIABLE, TEXT))
    assert named
    assert named - {*re.findall(VARIABLE, " ".join(helps.values())), *options} == set()


def test_the_table_of_limits_is_the_server_s(helps):
    listed = {flag.strip("`"): default.replace(",", "")
              for flag, default, *_ in table("limits.md", "Limits")}
    assert listed == {flag: default for flag, default in flags(helps["serve"]).items()
                      if flag.startswith("--max-")}


def fixed_limit(what):
    [said] = [limit for name, limit in table("limits.md", "Fixed limits") if what in name]
    number, unit = re.match(r"(\d+) (\w+)", said).groups()
    return int(number) << {"items": 0, "KiB": 10, "MiB": 20, "GiB": 30}[unit]


@pytest.mark.parametrize("what, role", [("`hello`", None), ("or spectator", "spectator")])
def test_a_message_is_refused_past_the_size_that_the_manual_gives(server, what, role):
    most = fixed_limit(what)
    client = TcpClient(server.tcp, role)
    client.socket.sendall((most + 1).to_bytes(4, "big"))
    assert f"more than the {most} allowed" in client.read().close.message
    client.close()


def test_a_request_is_refused_past_the_size_that_the_manual_gives(server):
    most = fixed_limit("HTTP request")
    status, said, _ = server.request("POST", "/v1/sessions/s/take", " " * (most + 1))
    assert status == 413 and f"over {most} bytes" in said


@pytest.mark.parametrize("what, name", [("in TOML", "cameras.toml"), ("level's file", "map.obj")])
def test_a_file_is_refused_past_the_size_that_the_manual_gives(tmp_path, what, name):
    most = fixed_limit(what)
    (tmp_path / "cameras.toml").write_text('level = "map.obj"\n')
    with open(tmp_path / name, "wb") as file:
        file.truncate(most + 1)  # sparse, so it takes no disk
    assert f"limit of {most} bytes" in run("check", tmp_path / "cameras.toml", status=1).stderr


def test_a_list_is_refused_past_the_length_that_the_manual_gives(tmp_path):
    most = fixed_limit("A list in a config")
    for count, status in [(most, 0), (most + 1, 1)]:
        points = ",\n".join(f"[{x}, 0, 0]" for x in range(count))
        (tmp_path / "rail.toml").write_text(f'[[cameras]]\nname = "a"\nrail.points = [{points}]\n')
        run("check", tmp_path / "rail.toml", status=status)
