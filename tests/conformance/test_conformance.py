"""Runs each case against the adapter that the environment names."""
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from stage import Stage

CASES = sorted((Path(__file__).parent / "cases").glob("*.yaml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, record_property):
    case = yaml.safe_load(path.read_text(encoding="utf-8"))
    with ExitStack() as cleanup:
        stage = Stage(case, cleanup, record_property)
        for step in case["steps"]:
            print(step)  # shown if it fails
            stage.perform(step)
        stage.finish()
