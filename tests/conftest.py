import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks import peers

settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that need a browser or a server")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path == Path(__file__).with_name("browser"):
        return True
    return None


@pytest.fixture(scope="session")
def standard_bif(tmp_path_factory):
    """Gives the path of a standard network, such as "alarm", from those that pgmpy ships."""
    folder = tmp_path_factory.mktemp("standard")

    def unpack(name):
        path = folder / f"{name}.bif"
        if not path.exists():
            path.write_bytes(peers.standard_bif(name))
        return path

    return unpack


@pytest.fixture(scope="session")
def corpus():
    """A folder of other programs' files, which cannot ship with the project."""
    if not os.environ.get("BELIEFBOARD_CORPUS"):
        pytest.skip("BELIEFBOARD_CORPUS is not set")
    return Path(os.environ["BELIEFBOARD_CORPUS"])
