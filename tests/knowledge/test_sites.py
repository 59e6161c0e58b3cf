"""An address from its import, through its schedule, to its removal."""

import asyncio
from datetime import timedelta

import pytest
from temporalio.service import RPCError

import worker
from deskhand.conversation.citations import cited
from deskhand.core.errors import Missing
from deskhand.core.sites import REFRESH_WORKFLOW, Site
from deskhand.knowledge import sites
from deskhand.knowledge.passages import Passage
from deskhand.ops.site_import import import_site, remove_site
from tests.knowledge.web_site import WebSite, html
from tests.support import eventually
from tests.support.home import Home


@pytest.fixture
async def web():
    async with WebSite() as site:
        site.pages = {
            "/help": html("Welcome.", "/help/engraving", "/help/ribbons"),
            "/help/engraving": html("Engraving takes four days."),
            "/help/ribbons": html("Ribbons are velvet."),
        }
        yield site


async def test_a_site_is_cited_read_again_on_its_schedule_and_removed(open_shop, web):
    shop = await open_shop(crawl_every="300d")
    client, site = shop.client, Site(pack="store", url=f"{web.url}/help")
    schedule = client.temporal.get_schedule_handle(client.installation.schedule(REFRESH_WORKFLOW))

    async def reply(query):
        return (await shop.call("search_knowledge", query=query))[1].reply

    assert (await import_site(client, site, dry_run=True)).imported == 3
    assert (await import_site(client, Site(pack="store", url=f"{web.url}/typo"))).imported == 0
    assert await sites.remembered(shop.db) == []

    await import_site(client, site)
    result, view = await shop.call("search_knowledge", query="engraving")
    assert view.reply.endswith(f"four days.\n\n{web.url}/help/engraving")
    say = client.registry["store"].context(shop.db).say
    assert cited(Passage(**result["passages"][0]), say).endswith(f"({web.url}/help/engraving)")
    assert (await schedule.describe()).schedule.spec.intervals[0].every == timedelta(days=300)

    web.pages["/help/engraving"] = html("Engraving takes nine days.")
    del web.pages["/help/ribbons"]
    await schedule.trigger()

    async def runs():
        return (await schedule.describe()).info.recent_actions

    run = client.temporal.get_workflow_handle((await eventually(runs))[0].action.workflow_id)
    await run.result()
    assert await worker.replay(await run.fetch_history(), client.temporal.data_converter) is None
    assert "nine days" in await reply("engraving")
    assert "velvet" not in await reply("ribbons")

    late = await sites.read_site(shop.db, site, 10)
    assert len(await remove_site(client, site)) == 2
    await sites.store_reading(shop.db, site, late)
    assert "nine days" not in await reply("engraving")
    with pytest.raises(RPCError, match=r"not found|already completed"):
        await schedule.describe()
    with pytest.raises(Missing, match="knowledge list"):
        await remove_site(client, site)


async def test_an_address_is_removed_with_or_without_its_last_slash(open_shop, web):
    client = (await open_shop()).client
    web.pages["/help/"] = web.pages["/help"]
    bare, slashed = (Site(pack="store", url=f"{web.url}/help{end}") for end in ("", "/"))
    for imported, typed in ((bare, slashed), (slashed, bare)):
        await import_site(client, imported)
        for other in ("/", "/help/ribbons", "/help?page=2"):
            with pytest.raises(Missing):
                await remove_site(client, Site(pack="store", url=web.url + other))
        assert len(await remove_site(client, typed)) == 3
        assert await sites.remembered(client.pool) == []

    for site in (bare, slashed):
        await import_site(client, site)
    await remove_site(client, slashed)
    assert [site.url for site in await sites.remembered(client.pool)] == [bare.url]


@pytest.mark.slow
async def test_the_commands_import_list_and_remove_an_address(servers, web, tmp_path):
    external, url = await servers.new_database(), f"{web.url}/help"
    home = Home(tmp_path, TEMPORAL_ADDRESS=external.temporal, DATABASE_URL=external.database_url)

    def command(*arguments, **options):  # in a thread, since the site is served from this one
        return asyncio.to_thread(home.json, *arguments, **options)

    assert (await command("import", "knowledge", url))["imported"] == 3
    web.pages["/robots.txt"] = {"status": 503}
    assert (
        "HTTP 503" in (await command("import", "knowledge", url, exits=2))["problems"][0]["message"]
    )
    [listed] = await command("knowledge", "list")
    assert (listed["url"], listed["pages"], "HTTP 503" in listed["trouble"]) == (url, 3, True)
    assert len((await command("knowledge", "remove", url))["removed"]) == 3
