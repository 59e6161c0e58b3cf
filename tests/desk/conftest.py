import pytest

from tests.web.support import served


@pytest.fixture(scope="module")
async def api(shop):
    async with served(shop.client) as opened:
        yield opened
