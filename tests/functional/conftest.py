from __future__ import annotations

import pytest

from managed_k8s_simulator.server import Server
from tools import collection

collection.install_importer()
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def server():
    running = Server().start()
    yield running
    running.stop()


@pytest.fixture
def lab(server, tmp_path):
    """An empty simulator, and the means to run tasks against it. Afterwards, all its traffic is checked."""
    from tests.support.lab import Lab

    fresh = Lab(server, tmp_path)
    yield fresh
    fresh.check_traffic()
