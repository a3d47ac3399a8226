"""Debian's Godot cannot run C#, so it checks the stand-in that the C# examples run on."""
import re
import shutil

from harness import ROOT, Process


def callbacks(text):
    return re.findall(r"^callback: (.*)$", text, re.M)


def test_the_stand_in_calls_nodes_in_the_order_that_godot_does(start, tmp_path):
    project = shutil.copytree(ROOT / "tests" / "godot" / "project", tmp_path / "project")
    with Process("--path", project, "--script", "callbacks.gd", program="godot3-server",
                 env={"HOME": str(tmp_path)}) as godot:
        expected = callbacks(godot.finish())
    assert "SCRIPT ERROR" not in godot.messages
    # Both are reparented twice, and only the marker asks to be made ready again.
    assert (expected.count("ready driver"), expected.count("ready marker")) == (1, 3)
    with start("Camdirector.Tests", "GodotCallbacks.Print") as stand_in:
        stand_in.wait_for("the test passed")
        assert callbacks(stand_in.messages) == expected
