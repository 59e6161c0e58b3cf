"""Writes of a pack that does no more than the manual asks of it."""

import asyncio
from dataclasses import replace
from decimal import Decimal

import httpx2
import pytest

import worker
from deskhand import Goods, Verdict, WriteTool
from deskhand.core.actions import Decision, Report
from deskhand.desk.work import report_work
from deskhand.runtime.client import connect
from deskhand.sdk.backends import Sender
from tests.support.lab import Echo, Probe, step

PLAN = [step("cans", tool="deposit")]
IN_PART = Report(outcome="received_in_part", by="Sam", items=["CAN"])
WRONG = Report(outcome="not_as_described", by="Sam")


def deposit_on(count, **more):
    given = {"outcome": "allow", "rule": "deposit", "policy_version": "1", "inputs": {}} | more
    return Verdict(
        resource="cans", name="cans", summary="your deposit", effect={"count": count},
        to_customer=Decimal(30 * count), currency="USD", **given,
    )  # fmt: skip


def once_back(count, **more):
    cans = Goods(sku="CAN", label="cans", count=count)
    return deposit_on(count, **more).after_goods([cans], "Leave them at the door.")


async def for_one_can(ctx, args):
    return deposit_on(1)


async def reach():
    pass


@pytest.fixture
def paid():
    return []


@pytest.fixture
def install(lab, paid):
    async def commit(ctx, verdict):
        paid.append(verdict.to_customer)
        return Echo(name=verdict.name)

    def with_write(judge, **more):
        tool = WriteTool(
            name="deposit", description="Returns a deposit.", args=Probe, result=Echo,
            backend="bank", judge=judge, commit=commit, **more,
        )  # fmt: skip
        lab.pack = replace(lab.pack, tools=[tool])

    return with_write


@pytest.fixture
def asked(open_shop, lab, install):
    async def ask(judge, **more):
        install(judge, **more)
        shop = await open_shop(lab=lab)
        return shop, await shop.ask(PLAN, yes=True)

    return ask


@pytest.mark.parametrize(
    ("report", "outcome"), [(IN_PART, "allow"), (WRONG, "allow"), (WRONG, "supervisor")]
)
async def test_goods_that_a_judge_overlooks_go_to_a_supervisor(asked, paid, report, outcome):
    async def judge(ctx, args):
        return once_back(4, outcome=outcome)

    shop, view = await asked(judge)
    if outcome == "supervisor":
        await shop.decide(view)
    assert "tracking number" not in (await shop.until(view, "awaiting_report")).reply
    await report_work(shop.client, view.actions[0].id, report)
    waiting = await shop.until(view, "awaiting_approval")
    assert (waiting.actions[0].verdict["rule"], paid) == (report.outcome, [])
    assert "for that part" not in waiting.reply
    await shop.staff.decide(view.actions[0].id, Decision(approve=True, by="Kim"))
    await shop.until(view, "done")
    assert paid == [120]


async def test_a_judge_can_pay_for_the_part_that_came(asked, paid):
    async def judge(ctx, args):
        if ctx.receipt:
            return once_back(len(ctx.receipt.items), part_of=ctx.verdict.terms)
        return once_back(4)

    shop, view = await asked(judge)
    await shop.until(view, "awaiting_report")
    await report_work(shop.client, view.actions[0].id, IN_PART)
    assert "for that part" in (await shop.until(view, "done")).reply
    assert paid == [30]


async def test_a_dropped_connection_is_a_lost_answer_and_is_followed_up(asked, paid):
    received = []

    async def hang_up(reader, writer):
        received.append(await reader.readuntil(b"\r\n\r\n"))
        writer.close()

    async def send(ctx, args, verdict):
        async with httpx2.AsyncClient(trust_env=False) as http:
            return (await http.post(f"http://127.0.0.1:{port}")).json()

    async def follow_up(ctx, verdict):
        return bool(received)

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as backend:
        port = backend.sockets[0].getsockname()[1]
        shop, view = await asked(for_one_can, sender=Sender(reach, send, False, follow_up))
        await shop.until(view, "done")
    assert (len(received), paid) == (1, [30])


@pytest.mark.parametrize("is_shown", [True, False])
async def test_a_restored_write_goes_by_its_look_up(open_shop, lab, install, paid, is_shown):
    sent = []

    async def send(ctx, args, verdict):
        sent.append(ctx.key)
        return {}

    async def look_up(ctx, verdict):
        return is_shown

    install(for_one_can, sender=Sender(reach, send, False, look_up=look_up))
    shop = await open_shop(lab=lab, with_worker=False)
    request_id = await shop.send(PLAN, yes=True)
    await shop.db.execute("UPDATE deskhand.installation SET restored_at = now()")
    old = shop.client
    async with connect(old.settings, old.registry, old.addresses) as new, worker.running(new, 10):
        await shop.until(await new.reply_to(request_id), "done")
    assert (len(sent), paid) == (0 if is_shown else 1, [30])
