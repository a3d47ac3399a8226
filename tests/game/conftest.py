"""Plays one match of bots on two maps, which all the tests then judge."""
import shutil
import sys
from pathlib import Path
from typing import Iterator

import pytest

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "examples" / "openarena")]
pytest.register_assert_rewrite("checks")

from match import Match, play  # noqa: E402
from probed import OUTPUT, virtual_display  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def empty_output() -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)


@pytest.fixture(scope="session")
def display() -> Iterator[str]:
    with virtual_display() as name:
        yield name


@pytest.fixture(scope="session")
def match(display: str) -> Match:
    return play(display)
