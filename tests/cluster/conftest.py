"""Three nodes on three NATS servers. `./run cluster-test` gives these a network of their own."""
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
pytest.register_assert_rewrite("audience", "fan", "harness", "hosts")

from hosts import Cluster, Network  # noqa: E402


@pytest.fixture(scope="session")
def network():
    return Network()


@pytest.fixture
def cluster(network, tmp_path):
    with Cluster(network, tmp_path, replicas=3) as running:
        yield running
