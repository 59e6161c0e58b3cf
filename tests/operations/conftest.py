import pytest

from tests.operations.peers import receiving


@pytest.fixture
async def receiver():
    async with receiving() as listening:
        yield listening
