"""Godot 3, which shares no code with us, judges the poses by its own maths."""
import json
import shutil
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import Process, Server  # noqa: E402

# In pixels of a picture 1920 wide, and in millimetres.
MEASURES = {"framing_pixels", "facing_pixels", "orthographic_pixels", "tripod_mm", "eye_mm"}


def worst_errors(folder, axes):
    project = shutil.copytree(Path(__file__).parent / "project", folder / "project")
    with Server() as server:
        env = {"STREAM_URL": server.ws, "AXES": axes, "HOME": str(folder)}
        with Process("--path", project, program="godot3-server", env=env) as godot:
            output = godot.finish()
    assert "SCRIPT ERROR" not in godot.messages
    [result] = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    print(result)
    assert result["frames"] == 3 * 180 and set(result["worst"]) == MEASURES
    return result["worst"]


def test_godot_finds_the_body_where_the_framing_says(tmp_path):
    assert max(worst_errors(tmp_path, "AXES_GODOT").values()) < 0.1


@pytest.mark.parametrize("axes", ["AXES_UNITY", "AXES_GLTF", "AXES_BLENDER"])
def test_godot_notices_wrong_axes(tmp_path, axes):
    worst = worst_errors(tmp_path, axes)
    assert min(worst["tripod_mm"], worst["eye_mm"], worst["orthographic_pixels"]) > 100
    # Only mirrored axes spoil the framing; the others turn the whole world, camera and all.
    assert (worst["framing_pixels"] > 100) == (axes == "AXES_UNITY")
