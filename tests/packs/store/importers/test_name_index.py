"""An import stores the index of names, and a worker uses it only while it is current."""

import asyncio

from deskhand.packs.store.products import indexing
from deskhand.packs.store.products.names import Named, NameIndex
from deskhand.packs.store.products.packed import Packed
from tests.packs.store.importers.test_questions import HATS, PRODUCTS, TRACKED
from tests.support import eventually


async def test_the_stored_index_is_used_unless_the_names_or_the_code_have_changed(
    own_shop, monkeypatch
):
    builds, build = [], NameIndex.of
    monkeypatch.setattr(NameIndex, "of", lambda *args: builds.append(1) or build(*args))

    async def in_a_new_worker(name):
        """What the name means, and whether the index had to be built."""
        indexing._indexes.clear()
        builds.clear()
        return (await indexing.name_index(shop.db)).resolve(name), bool(builds)

    async with own_shop() as shop:
        for kind, content in (("products", PRODUCTS), ("orders", TRACKED)):
            await shop.load(kind, content)
            assert await in_a_new_worker("festivl kilt") == (["k2"], False)
        await shop.load("products", HATS, dry_run=True)
        assert await in_a_new_worker("beanie") == ([], False)

        monkeypatch.setattr(indexing, "_CODE", "another release")
        assert await in_a_new_worker("festival kilt") == (["k2"], True)
        await indexing.store_index(shop.db)
        await shop.db.execute("UPDATE store.products SET name = 'Gala Sash' WHERE sku = 'K-200'")
        assert await in_a_new_worker("gala sash") == (["k2"], True)

        monkeypatch.setattr(indexing, "QUIET_SECONDS", 0.01)
        keeping = asyncio.create_task(indexing.keep_indexed(shop.db, shop.client.settings))
        current = "SELECT count(*) FROM store.name_index JOIN store.names_version USING (version)"
        await eventually(lambda: shop.db.fetchval(current))
        keeping.cancel()
        assert await in_a_new_worker("gala sash") == (["k2"], False)


def test_a_name_is_known_without_its_accents_unless_that_is_another_products():
    names = ["Café Notebook", "Rosé", "Rose", "Thé", "Lined Notebook", "Tromsø", "Cœur", "Øland"]
    index = NameIndex.of(Named(name, "", [name], is_imported=True) for name in names)
    assert list(index.find("is the cafe notebook in stock")) == [(7, 20)]
    assert index.resolve("cafe notebook") == ["Café Notebook"]
    assert index.resolve("oland") == ["Øland"]
    assert list(index.find("is the tromso or the coeur in stock")) == [(7, 13), (21, 26)]
    assert [index.resolve(name) for name in names] == [[name] for name in names]


def test_packed_sets_read_as_they_were_given():
    sets = {"": {"a"}, "tam": {"", "b"}, "tame\n": {"c"}, "tan": set(), "杯": {"a", "杯"}}
    packed = Packed.of(sets)
    assert {key: packed[key] for key in packed.keys} == sets
    assert ("tan" in packed, "ta" in packed, packed["龙"]) == (True, False, set())
    assert packed.begun_by("tam") == {"", "b", "c"}
    assert Packed.of({}).keys == []
