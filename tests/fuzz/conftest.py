import os

import pytest
from hypothesis import HealthCheck, settings

from lexserver.cli.build import every_artefact

TIMES = int(os.environ.get("LEXSERVER_FUZZ", 1))


def pytest_itemcollected(item):
    """A long run outlasts the usual limit on a test. Each input is timed by itself."""
    item.add_marker(pytest.mark.timeout(600 * TIMES))


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(every_artefact())


@pytest.fixture
def fuzzing():
    """Settings for a quick seeded run. LEXSERVER_FUZZ=50 makes a random one, that many times as long."""
    return lambda examples: settings(
        max_examples=examples * TIMES, derandomize=TIMES == 1, suppress_health_check=list(HealthCheck)
    )
