import shutil

import pytest

from tests.hosting.nursery import ForkedServer
from tests.hosting.remote import Table
from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hosting") / "data") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="package")
def nursery(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("forked") / "data") as server:
        yield server


@pytest.fixture
def forked(nursery):
    """A server for this test alone, not yet started, with no data folder and an empty log."""
    nursery.port = 0
    yield nursery
    nursery.kill()
    shutil.rmtree(nursery.data, ignore_errors=True)
    nursery.log.write_text("")


@pytest.fixture
def table(server):
    return Table.open(server)
