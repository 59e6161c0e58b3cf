import asyncio

import pytest

from deskhand.knowledge.documents import parse_document
from deskhand.knowledge.passages import under_heading
from deskhand.knowledge.sources import replace_pages
from deskhand.knowledge.storage import remove_document, store_document

ENGLISH = "# Visits\n## Dogs\nDogs are welcome.\n## Parking\nParking is free."
CHINESE = "# 到店\n## 宠物\n欢迎携带宠物。\n## 停车\n门口免费停车。"


async def test_storing_a_document_again_replaces_it(library):
    assert await library.store("visits.md", ENGLISH)
    assert not await library.store("visits.md", ENGLISH)
    assert await library.store("visits.md", "## Parking\nParking costs ¥5.")
    assert [p.text for p in await library.search("parking")] == ["Parking costs ¥5."]
    assert await library.search("dogs") == []


async def test_versions_stored_at_once_leave_exactly_one(library):
    await asyncio.gather(*(library.store("a.md", f"Parking costs ¥{n}.") for n in range(8)))
    assert await library.count("passages") == 1


async def test_a_callers_rollback_undoes_the_storing(library):
    async with library.db.acquire() as db:
        transaction = db.transaction()
        await transaction.start()
        await store_document(db, "lab", parse_document("visits.md", ENGLISH))
        await transaction.rollback()
    assert await library.count("documents") == 0


async def test_a_removed_document_leaves_nothing_behind(library):
    await library.store("visits.md", ENGLISH)
    assert await remove_document(library.db, "lab", "visits.md")
    assert await library.count("postings") == 0


async def test_a_pack_finds_only_its_own_documents(library):
    await library.store("visits.md", ENGLISH, pack="other")
    assert await library.search("parking") == []
    assert await library.sections("parking", pack="other") == ["Parking"]


async def test_a_chinese_word_is_found_in_the_middle_of_a_sentence(library):
    await library.store("a.txt", "本店的无线蓝牙耳机均附送收纳袋。")
    assert await library.search("耳机", language="zh")


async def test_a_fault_code_is_found_in_any_case_or_width(library):
    await library.store(
        "codes.md", "## P0301\nCylinder 1 misfires.\n## P0420\nThe catalyst is weak."
    )
    assert await library.sections("ｐ0420") == ["P0420"]


async def test_a_translation_is_quoted_when_the_query_is_not_in_the_customers_language(library):
    await library.store("visits.en.md", ENGLISH)
    await library.store("visits.zh.md", CHINESE)
    assert await library.sections("parking", language="zh") == ["停车"]
    assert await library.sections("parking 停车", language="en") == ["Parking"]


async def test_the_original_is_quoted_when_the_translation_has_other_sections(library):
    await library.store("visits.en.md", ENGLISH)
    await library.store("visits.zh.md", CHINESE + "\n## 营业时间\n每天营业。")
    assert await library.sections("parking", language="zh") == ["Parking"]


@pytest.mark.parametrize(
    "query", ["", "?!", "the", "a & (b | 'c", "\x00\ud800", "很长" * 50_000], ids=range(6)
)
async def test_a_query_without_sense_finds_nothing(library, query):
    await library.store("visits.md", ENGLISH)
    assert await library.search(query) == []


async def test_a_sources_pages_are_replaced_and_nobody_elses(library):
    dogs = ("https://shop.example/dogs", "Pets", "<h2>Dogs</h2><p>Dogs are welcome.</p>")
    cars = ("https://shop.example/cars", "Cars", "<p>Parking is free.</p>")
    empty = ("https://shop.example/terms", "Terms", "")
    await library.store("hours.md", "We open at nine.")
    [skipped] = await replace_pages(library.db, "lab", "policies", [dogs, cars, empty])
    assert skipped.startswith("https://shop.example/terms has no text")
    await replace_pages(library.db, "lab", "blog", [dogs])

    await replace_pages(library.db, "lab", "policies", [])
    assert await library.search("parking") == []
    [found] = await library.search("dogs")
    assert (found.document, found.title, found.section) == (dogs[0], "Pets", "Dogs")
    await replace_pages(library.db, "lab", "blog", [])
    assert await library.count("documents") == 1


async def test_a_heading_in_another_language_leads_to_its_translation(library):
    await library.store("visits.en.md", ENGLISH)
    await library.store("visits.zh.md", CHINESE)
    for words, language, section in (("parking", "zh", "停车"), ("停车", "en", "Parking")):
        found = await under_heading(library.db, "lab", words, language)
        assert [(one.section, one.score) for one in found] == [(section, 1.0)]
