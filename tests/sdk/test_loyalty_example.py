"""The write tool of docs/packs.md, used as a customer would."""

import uuid

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.packs.loading.loader import stamp_of_additions
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.shop import states

EXAMPLE = str(ROOT / "examples" / "loyalty")


@pytest.fixture(scope="module")
async def loyalty(servers):
    async with servers.shop(pack_path=EXAMPLE) as shop:
        await shop.client.load_demo()
        yield shop


@pytest.fixture
async def member(loyalty):
    customer = uuid.uuid4().hex
    await loyalty.db.execute("INSERT INTO loyalty VALUES ($1, 2500)", customer)
    return {"customer": customer, "conversation": uuid.uuid4().hex}


async def balance(shop, customer):
    return await shop.db.fetchval("SELECT points FROM loyalty WHERE customer_id = $1", customer)


@pytest.mark.parametrize(
    ("message", "yes"), [("Redeem 500 points", "yes"), ("兑换500积分", "确认")]
)
async def test_points_are_redeemed_only_after_a_yes(loyalty, member, message, yes):
    assert states(await loyalty.ask(message, **member)) == ["needs_confirmation"]
    assert await balance(loyalty, member["customer"]) == 2500
    done = await loyalty.ask(yes, **member)
    [(code,)] = await loyalty.db.fetch(
        "SELECT code FROM vouchers WHERE customer_id = $1", member["customer"]
    )
    assert code in done.reply
    assert await balance(loyalty, member["customer"]) == 2000


async def test_many_points_wait_for_a_supervisor(loyalty, member):
    asked = await loyalty.ask("I want to redeem my points", **member)
    assert "How many" in asked.reply
    offer = await loyalty.ask("1,500 points", **member)
    assert states(await loyalty.ask("yes", **member)) == ["awaiting_approval"]
    await loyalty.decide(offer)
    await loyalty.until(offer, "done")
    assert await balance(loyalty, member["customer"]) == 1000


async def test_more_points_than_the_demo_customer_has_are_refused(loyalty):
    assert "You have only 2500 points." in (await loyalty.ask("Redeem 9000 points")).reply
    assert (await loyalty.ask("Redeem 0 points")).reply.endswith("is missing or not valid.")


@pytest.mark.parametrize(
    ("variable", "good", "bad"),
    [
        ("DESKHAND_LOYALTY_LIMIT", "200", "many"),
        ("DESKHAND_MARKET_DESTINATION", "GB", "Britain"),
        ("DESKHAND_TAVILY_URL", "http://127.0.0.1:9", "tavily"),
    ],
)
def test_a_packs_setting_outdates_the_worker_and_a_mistake_is_named(
    monkeypatch, variable, good, bad
):
    before = stamp_of_additions(Settings(pack_path=EXAMPLE))
    monkeypatch.setenv(variable, good)
    assert stamp_of_additions(Settings(pack_path=EXAMPLE)) != before
    monkeypatch.setenv(variable, bad)
    with pytest.raises(InvalidInput, match=f"^{variable}: .* Correct it in the environment"):
        Registry(Settings(pack_path=EXAMPLE))


@pytest.mark.parametrize("variable", ["TAVILY_API_KEY", "DESKHAND_POLICY"])
def test_a_new_key_or_policy_file_outdates_the_worker(monkeypatch, variable):
    monkeypatch.setenv(variable, "old")
    before = stamp_of_additions(Settings())
    assert stamp_of_additions(Settings()) == before
    monkeypatch.setenv(variable, "new")
    assert stamp_of_additions(Settings()) != before


async def test_a_bare_number_answers_how_many(loyalty, member):
    assert "How many?" in (await loyalty.ask("Redeem points", **member)).reply
    [offer] = (await loyalty.ask("300", **member)).actions
    assert (offer.state, offer.args) == ("needs_confirmation", {"points": 300})
