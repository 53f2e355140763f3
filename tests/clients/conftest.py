import pytest

from tests.support.serving import harary_serve


@pytest.fixture(scope="session")
def engine_server(tmp_path_factory):
    """One `harary serve` with its engine, for tests that only play on it."""
    with harary_serve(tmp_path_factory.mktemp("server") / "db", engine=True) as server:
        yield server
