import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
pytest.register_assert_rewrite("harness")

from harness import BUILD, Process  # noqa: E402

PROGRAMS = Path(os.environ.get("CSHARP_BUILD", BUILD / "csharp"))  # build.sh's OUTDIR
# For Transcode.cs.
os.environ["TRANSCODE_PYTHON"] = sys.executable
os.environ["TRANSCODE_SCRIPT"] = str(Path(__file__).resolve().with_name("transcode.py"))


@pytest.fixture(params=["dotnet", "mono"])
def runtime(request):
    return request.param


@pytest.fixture
def start(runtime):
    """Starts one of build.sh's programs."""
    def started(name, *args, **options):
        return Process(PROGRAMS / f"{name}.exe", *args, program=runtime, **options)
    return started
