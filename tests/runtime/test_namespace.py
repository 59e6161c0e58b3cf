import pytest

from deskhand.core.errors import DeskhandError
from deskhand.runtime.temporal import connect_temporal


async def test_a_namespace_that_temporal_lacks_is_named(shop, monkeypatch):
    address = shop.client.addresses.temporal
    monkeypatch.setenv("TEMPORAL_NAMESPACE", "default")
    await connect_temporal(address, embedded=False)

    monkeypatch.setenv("TEMPORAL_NAMESPACE", "misspelt")
    with pytest.raises(DeskhandError, match=r"no namespace 'misspelt'.*TEMPORAL_NAMESPACE"):
        await connect_temporal(address, embedded=False)
