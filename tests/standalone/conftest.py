"""The standalone C library's packages, each unpacked into an empty folder."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ["e2e", "conformance"]]
from harness import BUILD, Server  # noqa: E402
from unpacked import Linux, Windows  # noqa: E402


def unpack(pattern, folder):
    newest = max((BUILD / "packages").glob(pattern), key=os.path.getmtime)
    shutil.unpack_archive(newest, folder)
    [root] = folder.iterdir()
    return root


@pytest.fixture(scope="session")
def linux(tmp_path_factory):
    return Linux(unpack("camdirector-c-*-linux-*.tar.gz", tmp_path_factory.mktemp("linux")))


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    """With a Wine prefix of its own, which is made anew, so that it trusts no test's root."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(tmp_path_factory.mktemp("wine")))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("LC_ALL", "C.UTF-8")
        # Or Wine offers to download .NET and a browser, and waits for someone to debug a crash.
        patch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe=")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        try:
            subprocess.run(["wineboot", "--init"], check=True, **quiet)
            yield Windows(unpack("camdirector-c-*-windows-*.zip", tmp_path_factory.mktemp("zip")))
        finally:
            subprocess.run(["wineserver", "--kill"], check=True)
            subprocess.run(["wineserver", "--wait"], check=True)
            shutil.rmtree(os.environ["WINEPREFIX"])


@pytest.fixture(params=["windows", "linux"])
def package(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def server():
    with Server() as started:
        yield started
