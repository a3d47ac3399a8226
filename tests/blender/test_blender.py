"""Imports an export into Blender, beside the level that it was filmed in."""
import json
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import run  # noqa: E402
from test_gltf_placement import PLACEMENTS, write_match  # noqa: E402

SCRIPT = """
import json, sys
import bpy, numpy
from mathutils import Vector
numpy.bool = bool  # Debian 12's importer is older than its NumPy
for path in sys.argv[-2:]:
    bpy.ops.import_scene.gltf(filepath=path)
bpy.context.scene.frame_set(1)
objects = bpy.data.objects
camera = next(o for o in objects if o.type == "CAMERA" and o.data.name == "main")
def corners(name):
    return sorted(list(objects[name].matrix_world @ v.co) for v in objects[name].data.vertices)
print("FOUND", json.dumps({
    "map": sum(corners("map"), []), "level": sum(corners("level"), []),
    "ann": list(objects["ann"].matrix_world.translation),
    "aim": list(camera.matrix_world.to_quaternion() @ Vector((0, 0, -14**0.5)))}))
"""


@pytest.mark.parametrize("axes, placement, point", PLACEMENTS)
def test_the_export_lies_on_its_level_and_the_camera_faces_its_subject(tmp_path, axes, placement,
                                                                       point):
    match = write_match(tmp_path, axes, placement, point)
    (tmp_path / "out.gltf").write_text(run("render", *match, "--format", "gltf").stdout)
    # Debian's Blender takes the first Python on the path for its own.
    done = subprocess.run(
        ["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python-expr",
         SCRIPT, "--", tmp_path / "map.gltf", tmp_path / "out.gltf"],
        capture_output=True, text=True, env={"PATH": "/usr/bin", "HOME": tmp_path})
    assert done.returncode == 0, done.stdout + done.stderr
    found = json.loads(done.stdout.partition("FOUND")[2].splitlines()[0])
    assert found["level"] == pytest.approx(found["map"], abs=1e-4)
    assert found["ann"] == pytest.approx([1, -3, 2], abs=1e-4)
    assert found["aim"] == pytest.approx([1, -3, 2], abs=1e-3)
