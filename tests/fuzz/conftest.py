import os

import pytest
from hypothesis import HealthCheck, settings

from lexserver.cli.build import every_artefact


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(every_artefact())


@pytest.fixture
def fuzzing():
    """Settings for a quick seeded run. LEXSERVER_FUZZ=50 makes a random one, that many times as long."""
    times = int(os.environ.get("LEXSERVER_FUZZ", 1))
    return lambda examples: settings(
        max_examples=examples * times, derandomize=times == 1, suppress_health_check=list(HealthCheck)
    )
