import pytest

from tests.hosting.remote import Table
from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hosting") / "data") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def table(server):
    return Table.open(server)
