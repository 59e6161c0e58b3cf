from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from deskhand.core.events import ModelCalled, Replied
from deskhand.core.staff import Member
from deskhand.db import event_log, projections
from deskhand.desk.acting import Acting, Instruction, Wish
from deskhand.desk.drafts import Drafts
from deskhand.desk.insights import insights
from deskhand.importing.job import Job
from deskhand.knowledge import grouping
from deskhand.knowledge.importing import import_documents
from deskhand.ops.erasure import erase
from tests.support import eventually
from tests.support.shop import refund
from tests.web.support import served

TALKS = {
    "resolved": ["Where is 88235?", "thanks"],
    "resolved, from a menu": ["Is there a student discount?", "1"],
    "missed, and silent": ["Do you offer gift wrapping?"],
    "missed, and polite": ["can you gift wrap my order", "thanks"],
    "missed, with a menu": ["do students get a discount"],
    "missed, in Chinese": ["你们可以礼品包装吗"],
    "missed, in Chinese again": ["能不能做礼品包装"],
    "unfinished greeting": ["hello"],
    "unfinished offer": ["I changed my mind, refund 88231", "Where is 88235?"],
    "handed_over on request": ["I want to talk to a person"],
    "handed_over after misses": ["Is gift wrap available?", "asdf qwer"],
}
PAGE = {"title": "Gift wrapping", "text": "We wrap <b>any</b> order for ¥10.\n# No *heading*"}


@pytest.fixture(scope="module")
async def busy(servers):
    async with servers.shop(price_input=2, price_output=10) as shop, served(shop.client) as api:
        for conversation, texts in TALKS.items():
            for text in texts:
                view = await shop.ask(text, conversation=conversation)
        tokens = {"prompt_tokens": 1000, "completion_tokens": 50}
        call = ModelCalled(id="1", purpose="plan", model="m", seconds=1, **tokens)
        await event_log.append(shop.db, (await shop.log(view)).caller, call)
        for number in "1234":
            staff = api.staff(f"staff {number}")
            await staff.post(f"/api/handoffs/{view.conversation_id}/reply", 204, text=number)
        paid = await shop.ask([refund("88232")], yes=True, conversation="resolved refund")
        await shop.until(paid, "done")
        large = [refund("77001", reason="faulty")]
        asked = await shop.ask(large, customer="c1002", yes=True, conversation="assisted")
        await shop.until(asked, "awaiting_approval")
        await shop.ask("How much is shipping?", conversation="assisted by a gift")
        acting = Acting(shop.client, Member(name="Mia", role="supervisor"))
        args = {"order_id": "88233", "amount": "12.50", "refund_to": "store_credit"}
        wish = Wish(customer_id="c1001", tool="give_goodwill", args=args)
        terms = (await acting.preview(wish)).terms
        given = await acting.act(
            Instruction(**dict(wish), terms=terms, reason="Late", request_id="g")
        )
        await shop.until(given, "done")
        yield shop, api


def topics_of(figures):
    return {frozenset(one["examples"]): one for one in figures["unanswered"]}


async def test_each_conversation_has_one_outcome_and_is_found_by_it(busy):
    staff = busy[1].staff()
    listed = await staff.get("/api/history")
    assert len(listed) == len(TALKS) + 3
    for one in listed:
        assert one["conversation_id"].startswith(one["outcome"])
    missed = await staff.get("/api/history?outcome=missed&about=gift&customer=demo")
    ids = [one["conversation_id"] for one in missed]
    assert ids == ["missed, and polite", "missed, and silent"]
    assert missed[0]["customer_name"] == "Demo Customer"
    assert await staff.get(f"/api/history?before={listed[1]['conversation_id']}") == listed[2:]

    today = datetime.now(ZoneInfo("Asia/Shanghai")).date()
    assert await staff.get(f"/api/history?from={today - timedelta(1)}&to={today}") == listed
    for query in (f"from={today + timedelta(1)}", f"to={today - timedelta(2)}", "customer=nobody"):
        assert await staff.get(f"/api/history?{query}") == []
    for query in ("from=2026-02-02&to=2026-02-01", "to=9999-12-31", "outcome=won", "before=%00"):
        await staff.get(f"/api/history?{query}", 422)


async def test_four_staff_replies_to_one_message_are_all_shown_with_their_authors(busy):
    whole = await busy[1].staff().get("/api/history/handed_over after misses")
    said = [(line["speaker"], line["text"]) for line in whole["transcript"]]
    assert said[-4:] == [(f"staff {number}", number) for number in "1234"]
    assert [turn["status"] for turn in whole["turns"]] == ["needs_input", "handed_off"]
    await busy[1].staff().get("/api/history/nothing", 404)


async def test_the_figures_count_only_what_happened(busy):
    figures = await busy[1].staff().get("/api/insights?days=7")
    assert figures["outcomes"] == {
        "resolved": 3,
        "assisted": 2,
        "handed_over": 2,
        "missed": 5,
        "unfinished": 2,
    }
    assert (figures["resolved"], figures["conversations"]) == (3, 14)
    assert figures["handovers"] == {"asked": 1, "misses": 1}
    assert (figures["agent_reply"]["count"], figures["staff_reply"]["count"]) == (19, 1)
    [returned] = figures["money_returned"]
    assert returned == {
        "currency": "CNY",
        "amount": "311.50",
        "as_store_credit": "12.50",
        "count": 2,
    }
    assert (figures["tokens"], Decimal(figures["model_cost"])) == (1050, Decimal("0.0025"))
    assert [day["conversations"] for day in figures["by_day"]][:5] == [0] * 5
    assert sum(day["conversations"] for day in figures["by_day"]) == 14
    assert {examples: one["count"] for examples, one in topics_of(figures).items()} == {
        frozenset(
            ["Do you offer gift wrapping?", "can you gift wrap my order", "Is gift wrap available?"]
        ): 3,
        frozenset(["你们可以礼品包装吗", "能不能做礼品包装"]): 2,
        frozenset(["do students get a discount"]): 1,
        frozenset(["asdf qwer"]): 1,
    }
    await busy[1].staff().get("/api/insights?days=0", 422)


async def test_an_answered_topic_leaves_the_list_until_its_page_is_removed(busy, tmp_path):
    shop, api = busy
    staff, events = api.staff("Mia"), "SELECT count(*) FROM deskhand.events"
    before, logged = await staff.get("/api/insights"), await shop.db.fetchval(events)
    topic = before["unanswered"][0]["id"]
    await api.staff(role="agent").post("/api/answers", 403, topic=topic, **PAGE)
    await staff.post("/api/answers", 422, topic=topic, title="?", text="\0")

    answer = await staff.post("/api/answers", topic=topic, **PAGE)
    assert [one["result"] for one in answer["questions"]] == ["quoted"] * 3
    for words in ("&lt;b&gt;any", "# No *heading*"):
        assert words in answer["questions"][0]["reply_html"]
    await staff.post("/api/answers", 409, topic=topic, **PAGE)
    assert await shop.db.fetchval(events) == logged

    (tmp_path / "answers").mkdir()
    (tmp_path / "answers" / f"{answer['id']}.md").write_text("# Bicycles\nWe have none.")
    await import_documents(shop.db, "store", Job(tmp_path))
    await projections.rebuild(shop.db)
    assert await staff.get("/api/insights") == before | {
        "unanswered": before["unanswered"][1:],
        "unanswered_questions": before["unanswered_questions"] - 3,
    }
    path = f"/api/answers/{answer['id']}"
    changed = await staff.post(path, title="Gift wrapping", text="It is free.")
    assert "It is free." in changed["questions"][0]["reply"]

    await staff.post(f"{path}/remove", 204)
    await staff.get(path, 404)
    assert await staff.get("/api/insights") == before
    assert not await shop.db.fetch("SELECT FROM knowledge.passages WHERE text = 'It is free.'")


async def test_a_log_from_before_misses_and_causes_is_counted_and_erasure_leaves_nothing(open_shop):
    shop = await open_shop()
    view = await shop.ask("Do you offer gift wrapping?")
    handed = Replied(id="old", status="handed_off", text="", hands_over=True)
    await event_log.append(shop.db, (await shop.log(await shop.ask("88235"))).caller, handed)
    await shop.db.execute(
        """
        ALTER TABLE deskhand.events DISABLE TRIGGER append_only;
        UPDATE deskhand.events SET event = event - '{is_miss, cause, visit, read_by}'::text[]
            || CASE WHEN key = 'planned:0' THEN '{"question": null}' ELSE '{}' END::jsonb
        """
    )
    await projections.rebuild(shop.db)
    async with served(shop.client) as api:
        figures = await api.staff().get("/api/insights")
        assert (figures["outcomes"]["missed"], figures["handovers"]) == (1, {"unknown": 1})
        await api.staff().post("/api/answers", topic=view.request_id, **PAGE)
    await erase(shop.client, "c1001", wait=90)
    for table in (*projections.SUMMARIES, "answered_questions"):
        assert not await shop.db.fetch(f"SELECT FROM deskhand.{table}")


async def test_what_expires_or_is_replaced_elsewhere_resolves_nothing(open_shop):
    shop = await open_shop(policy=None, return_expire="2s", confirmation_expire="4s")
    talks = {
        "return": ["Refund order 88232, it is broken", "yes"],
        "offer": ["Cancel order 88235"],
        "repeat": ["Cancel order 88235"],
        "replaced": ["Refund order 88231"],
        "replacement": ["Exchange order 88231 for a black one"],
    }
    for conversation, texts in talks.items():
        for text in texts:
            await shop.ask(text, conversation=conversation)
    waiting = "SELECT count(*) = 0 FROM deskhand.request_figures WHERE ending = 'waiting'"
    await eventually(lambda: shop.db.fetchval(waiting))
    figures = await insights(shop.client, 1)
    assert (figures.resolved, figures.outcomes["unfinished"]) == (0, len(talks))


async def test_a_draft_resolves_nothing_without_a_person_and_its_wait_is_staffs(open_shop):
    shop = await open_shop(drafts="order-inquiry")
    await shop.ask("Where is 88235?", conversation="drafted")
    drafts = Drafts(shop.client)
    await drafts.send((await drafts.of("drafted"))[0].id, "Mia")
    figures = await insights(shop.client, 1)
    assert (figures.resolved, figures.outcomes["assisted"], figures.handovers) == (0, 1, {})
    assert (figures.agent_reply.count, figures.staff_reply.count) == (0, 1)


@pytest.mark.parametrize(
    "groups",
    [
        [
            ["Do you sell gift cards?", "gift card?"],
            ["Is gift wrap available?", "Do you sell gift wrap"],
        ],
        [["Do you ship to Norway?", "Can you deliver to Norway"], ["Do you ship to Peru?"]],
        [["student discount", "do students get a discount"], ["military discount"]],
        [["can I pay with bitcoin", "Do you accept bitcoin? I am a@b.example, order 123456"]],
        [["有学生优惠吗", "学生有没有优惠"], ["有老人优惠吗"], ["礼品包装", "可以做礼品包装吗"]],
    ],
)
def test_questions_are_grouped_by_what_they_ask_after(groups):
    texts = [*(text for group in groups for text in group), "???"]
    assert [[texts[place] for place in one] for one in grouping.grouped(texts)] == groups
