import pytest

from deskhand.registry import Registry
from deskhand.settings import Settings


@pytest.fixture(scope="session")
def desk():
    return Registry(Settings())["store"]
