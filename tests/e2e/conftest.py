import pytest

pytest.register_assert_rewrite("harness", "wire")

from harness import Server  # noqa: E402


@pytest.fixture
def server():
    with Server() as running:
        yield running
