import pytest

from tests.web.serving import client_for


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """A client of a server that offers the shipped games."""
    with client_for(None, tmp_path_factory.mktemp("tables")) as client:
        yield client
