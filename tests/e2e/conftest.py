import pytest

pytest.register_assert_rewrite("cluster", "fan", "harness", "slalom", "wire")

from cluster import FORMS, Nats, nodes_on, serving  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "both_forms: runs on a single server and on a cluster")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_forms"):
        metafunc.parametrize("form", FORMS)


@pytest.fixture
def form():
    return "single"


@pytest.fixture
def server(form):
    with serving(form) as running:
        yield running


@pytest.fixture
def nats():
    with Nats() as running:
        yield running


@pytest.fixture
def nodes(nats):
    with nodes_on(nats, 3) as running:
        yield running
