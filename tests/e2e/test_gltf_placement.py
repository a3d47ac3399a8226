"""A glTF export lies on the level that was read, in every engine's axes."""
import base64
import json
import struct

import pytest

from harness import rows, run

CORNERS = [1, 0, 2, 5, 0, 2, 1, 3, 7]
INCH = 0.0254
# Where the point (1, 2, 3) of a glTF file is in the game.
PLACEMENTS = [
    ("unity", "importer", [-1, 2, 3]),
    ("godot", "importer", [1, 2, 3]),
    ("gltf", "importer", [1, 2, 3]),
    ("blender", "importer", [1, -3, 2]),
    ("unreal", "importer", [100, 300, 200]),
    ("source", "importer", [1 / INCH, -3 / INCH, 2 / INCH]),
    ("source", "forward", [3 / INCH, 1 / INCH, 2 / INCH]),
]


def write_match(folder, axes, placement, point):
    """An unrotated entity at `point`, which a tripod films from the origin, beside one triangle."""
    data = base64.b64encode(struct.pack("<9f", *CORNERS)).decode()
    (folder / "map.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "map", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + data}]}))
    row = "ann,{},{},{},0,0,0,1".format(*point)
    (folder / "trace.csv").write_text(f"time,entity,x,y,z,qx,qy,qz,qw\n0,{row}\n0.1,{row}\n")
    key = "" if placement == "importer" else f"gltf_placement = '{placement}'\n"
    (folder / "cameras.toml").write_text(
        f"axes = '{axes}'\nlevel = 'map.gltf'\n{key}"
        "[[cameras]]\nname = 'main'\ntripod.position = [0, 0, 0]\n")
    return [folder / "trace.csv", "--config", folder / "cameras.toml", "--feed", "main"]


def corners_of(model, node):
    accessor = model["accessors"][
        model["meshes"][node["mesh"]]["primitives"][0]["attributes"]["POSITION"]]
    view = model["bufferViews"][accessor["bufferView"]]
    data = base64.b64decode(model["buffers"][view["buffer"]]["uri"].partition(",")[2])
    numbers = struct.unpack_from("<9f", data, view.get("byteOffset", 0))
    return [number + node["translation"][i % 3] for i, number in enumerate(numbers)]


@pytest.mark.parametrize("axes, placement, point", PLACEMENTS)
def test_an_export_is_the_inverse_of_how_a_level_is_read(tmp_path, axes, placement, point):
    match = write_match(tmp_path, axes, placement, point)
    assert rows(run("render", *match).stdout)[0]["subject"] == "ann"
    model = json.loads(run("render", *match, "--format", "gltf").stdout)
    nodes = {node["name"]: node for node in model["nodes"]}
    assert corners_of(model, nodes["level"]) == pytest.approx(CORNERS, abs=1e-5)
    assert nodes["ann"]["translation"] == pytest.approx([1, 2, 3], abs=1e-5)
    assert abs(nodes["ann"]["rotation"][3]) == pytest.approx(1)
    x, y, z, w = nodes["main"]["rotation"]
    looks_along = [-2 * (x * z + w * y), -2 * (y * z - w * x), 2 * (x * x + y * y) - 1]
    assert [part * 14**0.5 for part in looks_along] == pytest.approx([1, 2, 3], abs=1e-4)
