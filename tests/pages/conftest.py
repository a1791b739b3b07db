import pytest

from lexserver.cli.build import every_artefact


@pytest.fixture(scope="package", autouse=True)
def indexes(build):
    build(every_artefact())
