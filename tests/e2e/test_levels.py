"""Levels from files, through render and through a server."""
import base64
import json
import struct

import pytest

from cluster import serving
from harness import rows, run

CAMERA = """[[cameras]]
name = "main"
orbit = { distance = 8, pitch = 0, min_pitch = 0, offset = [0, 1.2, 0] }
"""
# A wall 3 m behind the origin, which reaches only a little to the left of it.
WALL = "v -1 -9 -3\nv 9 -9 -3\nv 9 9 -3\nv -1 9 -3\nf 1 2 3 4\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "trace.csv").write_text("time,entity,x,y,z\n0,a,5,0,0\n0.1,a,5,0,0\n")
    (tmp_path / "cameras.toml").write_text(CAMERA)
    (tmp_path / "wall.obj").write_text(WALL)
    return tmp_path


def render(folder, *flags, status=0):
    return run("render", folder / "trace.csv", "--config", folder / "cameras.toml", "--feed",
               "main", *flags, status=status)


def room_behind(table):
    return -float(rows(table)[-1]["z"])


def gltf(change=lambda model: None):
    """The wall as Unity would import it: a strip, in a moved child of a scaled node."""
    data = struct.pack("<12f4H", 1, -9, 0, -9, -9, 0, 1, 9, 0, -9, 9, 0, 0, 1, 2, 3)
    model = {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [1, 1, 2], "children": [1]}, {"translation": [0, 0, -1.5], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 4, "type": "SCALAR"}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "images": [{"uri": "absent.png"}],
    }
    change(model)
    return json.dumps(model).encode()


def glb():
    text = gltf()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


@pytest.mark.parametrize("name, content", [
    ("plain.obj", WALL.encode()),
    ("TYPED.OBJ", b"\xef\xbb\xbf# caf\xe9\r\nmtllib gone.mtl\r\no wall\r\nv\t-1 -9 -3.0 1 0 0\r\n"
     b"  v +9 -9 -3e0\r\nv 9 9 -3 # top\r\nv -1 9 -3\r\nvn 0 0 1\r\nf -4//1 -3//1 3/1/1 4"),
    ("continued.obj", b"o C:\\maps\\\nv -1 -9 \\\r\n -3\nv 9 -9 -3\nv 9 9 -3\nv -1 9 -3 # a\\\n"
     b"f 1 2\\\n3 \\ \n4\n"),
    ("wall.gltf", gltf()),
    ("wall.glb", glb()),
])
def test_each_form_of_a_wall_holds_the_camera_in(folder, name, content):
    (folder / name).write_bytes(content)
    assert room_behind(render(folder).stdout) == 8
    assert room_behind(render(folder, "--level", folder / name).stdout) == pytest.approx(2.8, 0.01)


@pytest.mark.parametrize("name, content, cause", [
    ("a.obj", b"", "a.obj: has no triangles"),
    ("a.obj", b"v 0 0 0\nv 1,5 0 0\n", 'a.obj:2: a vertex needs three finite numbers'),
    ("a.obj", b"v 0 nan 0\n", 'a.obj:1: a vertex needs three finite numbers'),
    ("a.obj", b"v 0 0 0\nf 1 1 2\n", 'a.obj:2: the corner "2" is not one of the 1 vertices'),
    ("a.obj", b"v 0 0 0\nf 1 1\n", "a.obj:2: a face needs 3 to 255 corners, not 2"),
    ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1e9 0\nf 1 2 3", "a.obj: vertex 2 is not finite, or is over"),
    ("a.obj", WALL.encode("utf-16"), "a.obj:1: is not UTF-8"),
    ("a.fbx", b"x", "a.fbx: is not named .obj, .gltf or .glb"),
    ("a.glb", glb()[:-9], "a.glb: cannot be read as glTF 2"),
    ("a.gltf", gltf(lambda m: m["accessors"][0].update(count=99)), "reaches past its buffer"),
    ("a.gltf", gltf(lambda m: m["accessors"][0].update(count=3)), "uses vertex 3 of 3"),
    ("a.gltf", gltf(lambda m: m["nodes"][1].update(children=[0])), "node 0 has two parents"),
    ("a.gltf", gltf(lambda m: m["nodes"][1].update(mesh=4)), "it has no mesh 4"),
    ("a.gltf", gltf(lambda m: m["buffers"][0].update(uri="gone.bin")), "gone.bin"),
    ("a.gltf", gltf(lambda m: m["meshes"][0]["primitives"][0].update(
        extensions={"KHR_draco_mesh_compression": {"bufferView": 0}})), "is no mesh of version"),
])
def test_a_broken_or_empty_mesh_is_named_with_its_cause(folder, name, content, cause):
    (folder / name).write_bytes(content)
    assert cause in render(folder, "--level", folder / name, status=1).stderr


@pytest.mark.parametrize("name, uri", [("a+b.bin", "a+b.bin"), ("a+b.bin", "a%2Bb.bin"),
                                       ("a b.bin", "a%20b.bin"), ("a b.bin", "a+b.bin")])
def test_a_buffer_in_a_file_may_have_any_name(folder, name, uri):
    data = json.loads(gltf())["buffers"][0]["uri"].split(",")[1]
    (folder / name).write_bytes(base64.b64decode(data))
    (folder / "a.gltf").write_bytes(gltf(lambda m: m["buffers"][0].update(uri=uri)))
    table = render(folder, "--level", folder / "a.gltf").stdout
    assert room_behind(table) == pytest.approx(2.8, 0.01)


def test_a_server_refuses_a_mesh_over_its_limit(folder):
    done = run("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--level",
               folder / "wall.obj", "--max-level-triangles", 1, status=1)
    assert "wall.obj: has over 1 triangles, the most that --max-level-triangles" in done.stderr


@pytest.mark.parametrize("reader", ["serve", "publish"])
@pytest.mark.both_forms
def test_whoever_reads_a_config_reads_its_level_and_the_poses_are_renders(folder, reader, form):
    (folder / "cameras.toml").write_text("level = 'wall.obj'\n" + CAMERA)
    flags = {"serve": [], "publish": [], reader: ["--config", folder / "cameras.toml"]}
    with serving(form, *flags["serve"]) as server, server.watch("s", "main") as watcher:
        server.publish("s", folder / "trace.csv", "--speed", "max", *flags["publish"])
        table = watcher.finish()
    assert table == render(folder).stdout
    assert room_behind(table) < 3
