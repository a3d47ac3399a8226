"""The build's check of includes, on trees of one file."""
import subprocess

import pytest

from harness import PATIENCE, ROOT


def faults(tree, file=None, header=None):
    if file:
        (tree / file).parent.mkdir(parents=True)
        (tree / file).write_text(f"#include <span>  // [0, 1); a reason\n#include {header}\n")
    done = subprocess.run(["cmake", f"-DSOURCE={tree}", "-P", ROOT / "cmake/check_layers.cmake"],
                          capture_output=True, text=True, timeout=PATIENCE)
    assert bool(done.returncode) == bool(done.stderr)
    return " ".join(done.stderr.split())


@pytest.mark.parametrize("header, refused, allowed", [
    ('"world/world.h"', "server/math", "server/world"),
    ("<rigs/rig.h>", "server/world/deeper", "server/director"),
    ('"cluster/node.h"', "server/host", "server/net"),
    ('"net/server.h"', "server/cluster", "server/cli"),
    ('"camdirector/v1/log.pb.h"', "server/director", "server/session"),
    ("<google/protobuf/message.h>", "server/director", "server/session"),
    ("<boost/asio.hpp>", "server/formats", "server/host"),
    ("<boost/beast/core.hpp>", "server/session", "server/net"),
    ("<spdlog/spdlog.h>", "server/formats", "server/host"),
    ("<nats/nats.h>", "server/net", "server/cluster"),
    ('"camdirector/cluster/v1/relay.pb.h"', "server/host", "server/cluster"),
    ('"camdirector/cluster/v1/relay.pb.h"', "client_sdk/cpp/src", "server/cluster"),
    ('"camdirector/publisher.h"', "server/demo", "server/cli"),
    ('"math/axes.h"', "client_sdk/cpp/src", "server/math"),
])
def test_an_include_is_refused_in_the_wrong_layer(tmp_path, header, refused, allowed):
    said = faults(tmp_path / "bad", f"{refused}/a.h", header)
    assert f"{refused}/a.h includes {header[1:-1]}" in said
    assert faults(tmp_path / "good", f"{allowed}/a.cpp", header) == ""


def test_a_relative_path_is_no_way_round(tmp_path):
    assert "hides its layer" in faults(tmp_path, "server/math/a.h", '"../net/server.h"')


def test_a_new_folder_must_be_given_a_place(tmp_path):
    assert "is in no layer" in faults(tmp_path, "server/utils/a.h", "<vector>")


def test_a_tree_with_no_sources_does_not_pass(tmp_path):
    assert "has no sources" in faults(tmp_path)
