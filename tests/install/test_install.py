"""Uses what the build installs and packs, from empty folders outside the checkout."""
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import BUILD, PATIENCE, ROOT, Process, Server  # noqa: E402

VERSION = re.search(r"VERSION (\S+) LANGUAGES", (ROOT / "CMakeLists.txt").read_text())[1]
SERVER_ONLY = r"(?i)npm|embree|nats|spdlog|tinygltf|cli11"


def sh(*args, cwd=None):
    done = subprocess.run(list(map(str, args)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    sh("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return {path.name.split("_")[0]: path for path in folder.glob("*.deb")}


def publish_and_watch(publisher, spectator, address_of=lambda server: server.tcp):
    with Server() as server:
        with Process(*spectator[1:], address_of(server), program=spectator[0]) as watching:
            watching.wait_for("waiting for the game")
            sh(*publisher, address_of(server))
            assert len(set(watching.finish().splitlines())) > 2


def build_the_examples(folder, getting_the_sdk, *flags):
    for name in ["publisher", "spectator"]:
        shutil.copy(ROOT / "examples" / f"{name}.cpp", folder)
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(my_game CXX)
        {getting_the_sdk}
        foreach(name publisher spectator)
          add_executable(${{name}} ${{name}}.cpp)
          target_link_libraries(${{name}} PRIVATE camdirector::client)
        endforeach()""")
    sh("cmake", "-G", "Ninja", "-B", "out", *flags, cwd=folder)
    sh("cmake", "--build", "out", "--parallel", os.cpu_count(), cwd=folder)
    publish_and_watch([folder / "out/publisher"], [folder / "out/spectator"])


def test_the_deb_runs_the_demo_with_its_console(packages, tmp_path):
    sh("apt-get", "install", "--simulate", *packages.values())
    assert "libembree3" in sh("dpkg-deb", "--field", packages["camdirector"], "Depends")
    sh("dpkg-deb", "--extract", packages["camdirector"], tmp_path)
    binary = tmp_path / "usr/bin/camdirector"
    assert sh(binary, "--version") == f"camdirector {VERSION}\n"
    with Process("demo", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", program=binary,
                 cwd=tmp_path) as demo:
        address = demo.wait_for(r"http://\S+")[0]
        with urllib.request.urlopen(address, timeout=PATIENCE) as page:
            assert b"<script" in page.read()
        sh("node", ROOT / "tests/install/open_console.mjs", address)


def test_systemd_accepts_the_unit(packages, tmp_path):
    sh("dpkg-deb", "--extract", packages["camdirector"], tmp_path)
    unit = tmp_path / "usr/lib/systemd/system/camdirector.service"
    # It looks for the program where the package would have put it.
    unit.write_text(unit.read_text().replace("ExecStart=", f"ExecStart={tmp_path}/usr/bin/"))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.parametrize("source", ["cmake --install", "deb"])
def test_find_package_gives_a_client_that_publishes_and_watches(source, packages, tmp_path):
    if source == "deb":
        sh("dpkg-deb", "--extract", packages["libcamdirector-dev"], tmp_path)
    else:
        sh("cmake", "--install", BUILD, "--prefix", tmp_path / "usr")
    build_the_examples(tmp_path, f"find_package(camdirector {VERSION} REQUIRED)",
                       f"-DCMAKE_PREFIX_PATH={tmp_path}/usr")


def test_fetch_content_builds_only_the_client(tmp_path):
    commit = sh("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    build_the_examples(tmp_path, f"""
        include(FetchContent)
        FetchContent_Declare(camdirector GIT_REPOSITORY file://{ROOT} GIT_TAG {commit})
        FetchContent_MakeAvailable(camdirector)""")
    assert not re.search(SERVER_ONLY, (tmp_path / "out/build.ninja").read_text())
    cache = (tmp_path / "out/CMakeCache.txt").read_text()
    looked_for = re.findall(r"(?m)^(\w+):(?:FILE)?PATH=", cache)
    assert "Protobuf_INCLUDE_DIR" in looked_for and not re.search(SERVER_ONLY, " ".join(looked_for))


def test_the_packed_npm_package_publishes_and_watches(tmp_path):
    sh("npm", "pack", "-w", "client_sdk/typescript", "--pack-destination", tmp_path, cwd=ROOT)
    (tmp_path / "package.json").write_text("{}")
    sh("npm", "install", "--prefer-offline", *tmp_path.glob("*.tgz"), cwd=tmp_path)
    installed = tmp_path / "node_modules/@camdirector/client/package.json"
    assert json.loads(installed.read_text())["version"] == VERSION
    shutil.copytree(ROOT / "examples/node", tmp_path, dirs_exist_ok=True)
    publish_and_watch(["node", tmp_path / "publisher.mjs"], ["node", tmp_path / "spectator.mjs"],
                      lambda server: server.ws)


def test_the_cpp_sdk_compiles_for_windows(tmp_path):
    """Against MinGW's system headers, and the portable headers of its three libraries."""
    for library in ["boost", "google"]:
        (tmp_path / library).symlink_to(Path("/usr/include") / library)
    for folder in ["/usr/include/openssl", *Path("/usr/include").glob("*-linux-*/openssl")]:
        shutil.copytree(folder, tmp_path / "openssl", dirs_exist_ok=True)
    sdk = ROOT / "client_sdk/cpp"
    sh("x86_64-w64-mingw32-g++-posix", "-std=c++20", "-fsyntax-only", "-D_WIN32_WINNT=0x0A00",
       "-isystem", tmp_path, "-isystem", BUILD / "proto", "-I", sdk / "include",
       "-I", ROOT / "proto",
       *sdk.glob("src/*.cpp"), *ROOT.glob("examples/*.cpp"))


@pytest.mark.parametrize("way", ["pkg-config", "cmake"])
def test_a_c99_program_builds_on_the_packaged_c_library(way, packages, tmp_path):
    sh("dpkg-deb", "--extract", packages["libcamdirector-dev"], tmp_path)
    shutil.copy(ROOT / "tests/c/misuse.c", tmp_path)
    [described] = tmp_path.rglob("camdirector.pc")
    if way == "pkg-config":
        sh("cc", "-std=c99", "-pedantic", "-Werror", "misuse.c", "-o", "game",
           *sh("pkg-config", "--cflags", "--libs", described).split(),
           f"-Wl,-rpath,{described.parents[1]}", cwd=tmp_path)
    else:
        (tmp_path / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.25)
            project(my_game C)
            find_package(camdirector REQUIRED COMPONENTS c)
            add_executable(game misuse.c)
            target_link_libraries(game PRIVATE camdirector::c)""")
        sh("cmake", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={tmp_path}/usr", ".", cwd=tmp_path)
        sh("cmake", "--build", ".", cwd=tmp_path)
    with Server() as server:
        assert sh(tmp_path / "game", server.tcp).endswith("flush: ok\n")
