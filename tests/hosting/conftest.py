import pytest

from tests.forked import ForkedServer
from tests.hosting.remote import Table


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("hosting") / "data") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def forked(tmp_path_factory):
    """A server for this test alone, not yet started, with no data folder."""
    server = ForkedServer(tmp_path_factory.mktemp("forked") / "data")
    yield server
    server.kill()


@pytest.fixture
def table(server):
    return Table.open(server)
