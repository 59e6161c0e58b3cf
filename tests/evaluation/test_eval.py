import asyncio
import json
import re
from decimal import Decimal
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import yaml

from deskhand.cli.commands.evaluating import _chosen
from deskhand.core.actions import Decision, Report
from deskhand.core.errors import InvalidInput
from deskhand.core.events import ButtonPress
from deskhand.desk.work import at_rest, report_work
from deskhand.evaluation.cases import read_cases
from deskhand.evaluation.junit import as_junit
from deskhand.evaluation.measures import percentile
from deskhand.evaluation.recording import record
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.connectors.conftest import EXAMPLE
from tests.connectors.order_system import TOKEN, OrderSystem
from tests.support import ROOT
from tests.support.lab import step
from tests.support.model import plan, summary
from tests.support.peers import receiving

REFUND = """
cases:
  - name: refund
    customer: c1001
    turns:
      - {say: Refund order 88231, confirmed: true, status: awaiting_approval}
      - {decide: approve, actions: [{state: done, to_customer: 1999}]}
    database:
      SELECT sum(to_customer) FROM store.ledger: 2298
"""


async def test_cases_run_on_a_copy_of_the_live_data_and_leave_nothing_behind(open_shop, evaluate):
    shop = await open_shop()
    await shop.ask("Refund order 88232", yes=True)
    left = "SELECT array_agg(datname), (SELECT count(*) FROM deskhand.requests) FROM pg_database WHERE datname LIKE 'deskhand_eval%'"
    before = await shop.db.fetchrow(left)
    report = await evaluate(shop, REFUND, repeat=2)
    assert [trial.misses for trial in report.trials] == [[], []]
    assert await shop.ledger() == [("88232", "299.00")]
    assert await shop.db.fetchrow(left) == before


async def test_a_failure_is_put_down_to_the_first_stage_that_went_wrong(shop, evaluate):
    turns = {
        None: "{say: Where is 88235, skills: order-inquiry, facts: {total: 699}, says: PENDING, never_says: 1999}",
        "routing": "{say: Where is 88235, skills: warranty-check, says: covered}",
        "arguments": "{say: Where is 88235, tools: {query_order: {order_id: 88231}}}",
        "backend": "{say: Where is 99999, says: delivered}",
        "merge": "{say: Where is 88235, facts: {status: shipped}, says: shipped}",
        "generation": "{say: Where is 88235, never_says: order 88235}",
    }
    cases = (f"- {{name: '{n}', customer: c1001, turns: [{turn}]}}" for n, turn in turns.items())
    report = await evaluate(shop, "\n".join(["cases:", *cases]))
    assert [trial.stage for trial in report.trials] == list(turns)
    assert (report.succeeded, set(report.failures.values())) == (1, {1})
    suites = ElementTree.fromstring(as_junit(report.trials))
    assert (suites.get("tests"), suites.get("failures")) == ("6", "5")
    assert [failure.get("type") for failure in suites.iter("failure")] == list(turns)[1:]


async def test_a_failure_names_only_the_arguments_that_differ(shop, evaluate):
    turn = "{say: Cancel order 88235, tools: {cancel_order: {order_id: 88235, reason: Cancel it}}}"
    report = await evaluate(shop, f"cases: [{{name: a, customer: c1001, turns: [{turn}]}}]")
    assert [miss.detail for miss in report.trials[0].misses] == [
        'the argument reason of cancel_order: expected "Cancel it", found null'
    ]


@pytest.mark.parametrize(
    ("setting", "option", "paths", "packs"),
    [
        ({}, None, [], {"store", "market", "workshop"}),
        ({"pack": "store"}, None, [], {"store"}),
        ({"pack": "workshop"}, None, [], {"workshop"}),
        ({"pack": "workshop"}, "market", [], {"market"}),
        (
            {"pack": "workshop"},
            None,
            [*ROOT.glob("deskhand/packs/market/cases/*.yaml")],
            {"market"},
        ),
    ],
)
def test_the_pack_in_the_settings_chooses_among_the_shipped_cases(setting, option, paths, packs):
    settings = Settings(**setting)
    here = SimpleNamespace(settings=settings, registry=Registry(settings))
    files = _chosen(here, paths, option, None, False)
    assert {case.pack for file in files for case in file.cases} == packs


async def test_pass_k_counts_only_cases_that_never_failed(open_shop, lab, model, evaluate):
    shop = await open_shop(lab=lab, model=model, with_worker=False, price_input=2, price_output=10)
    for value in ("right", "right", "right", "wrong"):
        model.script(plan(step("one", value)), summary())
    cases = (f"- {{name: {name}, turns: [{{say: Do it, says: right}}]}}" for name in "ab")
    report = await evaluate(shop, "\n".join(["cases:", *cases]), repeat=2)
    assert (report.success_rate, report.pass_k) == (0.75, 0.5)
    assert report.cost == Decimal("0.0032")
    assert (report.mean_steps, report.model_calls, report.tokens) == (1, 8, 960)


async def test_a_saved_conversation_passes_until_the_data_differs(open_shop, shop, evaluate):
    live = await open_shop()
    for message in ("Has 88237 arrived?", "Refund that one"):
        replaced = await live.ask(message, conversation="c")
    for offered in (replaced, await live.ask("just the watch", conversation="c")):
        button = ButtonPress(action_id=offered.actions[0].id, confirms=True)
        view = await live.ask("Confirm", conversation="c", answer=button)
    await live.ask("How is my refund going?", conversation="c")  # before the decision
    await live.decide(view)
    await live.until(view, "done")
    case = await record(live.client, "c")
    turns = yaml.safe_load(case)["cases"][0]["turns"]
    assert (turns[1]["facts"]["to_customer"], turns[-1]["decide"]) == ("1298.00", "approve")
    assert [turn["offer"] for turn in turns if turn.get("press") == "confirm"] == [1, 2]
    assert (await evaluate(shop, case)).success_rate == 1
    assert (await evaluate(live, case)).success_rate == 0


async def test_reports_on_goods_and_tasks_are_saved_and_played_again(open_shop, evaluate, tmp_path):
    (policy := tmp_path / "policy.toml").write_text('[writes]\ncarried_out_by = "staff"')
    live, untouched = await open_shop(policy=policy), await open_shop(policy=policy)

    async def report(view, outcome, *items):
        await report_work(
            live.client, view.actions[0].id, Report(outcome=outcome, by="a", items=items)
        )
        await at_rest(live.client, view.request_id)

    async def approved(message, at_once):
        view = await live.ask(message, conversation="c", yes=True)
        await live.staff.decide(view.actions[0].id, Decision(approve=True, by="a", at_once=at_once))
        return await at_rest(live.client, view.request_id)

    regretted = await live.ask("Refund order 88232", conversation="c", yes=True)
    await live.until(regretted, "awaiting_report")
    taken_back = await live.ask("Withdraw my refund of 88232", conversation="c")
    assert [(step.status, step.error) for step in taken_back.steps] == [("done", None)]
    await live.until(regretted, "withdrawn")
    both = await approved("Refund order 88237", at_once=False)
    kept = await approved("Refund order 88231", at_once=True)
    await report(both, "received_in_part", "WATCHFIT-BLACK")  # though a later task waits too
    await report(kept, "done")

    [case] = yaml.safe_load(await record(live.client, "c"))["cases"]

    waits, done = ({"facts": {"action_state": state}} for state in ("awaiting_report", "done"))
    assert [turn for turn in case["turns"] if "say" not in turn] == [
        {"decide": "approve", "about": "88237", **waits},
        {"decide": "approve", "at_once": True, "about": "88231", **waits},
        {"report": "received_in_part", "items": ["WATCHFIT-BLACK"], "about": "88237", **waits},
        {"report": "done", "about": "88231", **done},
    ]
    case["actions"] = [{"to_customer": 599, "state": "awaiting_report"}, {"state": "done"}]
    case["database"] = {"SELECT sum(to_customer) FROM store.ledger": 1999}
    assert (await evaluate(untouched, json.dumps({"cases": [case]}))).trials[0].misses == []


@pytest.mark.slow
async def test_the_shipped_cases_that_staff_act_in_pass_whatever_the_shops_policy(
    open_shop, evaluate, tmp_path, monkeypatch
):
    (policy := tmp_path / "policy.toml").write_text("[returns]\ndays = 1")
    monkeypatch.setenv("DESKHAND_POLICY", str(policy))
    shop = await open_shop(policy=policy, with_worker=False)
    shipped = yaml.safe_load((ROOT / "deskhand/packs/store/cases/en.yaml").read_text("utf-8"))
    cases = [case for case in shipped["cases"] if any("report" in turn for turn in case["turns"])]
    report = await evaluate(shop, json.dumps({**shipped, "cases": cases}))
    assert [trial.misses for trial in report.trials if trial.misses] == []
    assert report.succeeded > 0


async def test_a_query_that_fails_is_one_miss_and_the_run_goes_on(shop, evaluate):
    queries = "{SELECT nope: 1, SELECT 1: 1}"
    report = await evaluate(shop, f"cases: [{{name: a, turns: [say: hi], database: {queries}}}]")
    [miss] = report.trials[0].misses
    assert 'column "nope" does not exist' in miss.detail


@pytest.mark.parametrize(
    ("case", "complaint"),
    [
        ("{name: a, turns: [{say: hi}]}", "it expects nothing"),
        ("{name: a, turns: [{say: yes, says: x}]}", "put it in single quotes"),
        ("{name: a, turns: [{say: hi, sais: x}]}", "did you mean 'says'"),
        ("{name: a, turns: [{say: hi, tools: query_ordr}]}", "did you mean 'query_order'"),
        ("{name: a, pack: shop, turns: [{say: hi, says: x}]}", "unknown pack 'shop'"),
        ("{name: a, turns: [{decide: reject, at_once: true, says: x}]}", "goes with `decide: app"),
        ("{name: a, turns: [{say: hi, items: x, says: x}]}", "`items` goes with `report`"),
    ],
)
def test_a_mistake_in_a_case_is_named_with_its_line(tmp_path, shop, case, complaint):
    path = tmp_path / "cases.yaml"
    path.write_text(f"cases:\n- {case}")
    with pytest.raises(InvalidInput, match=f"cases.yaml:2: .*{complaint}"):
        read_cases(path, shop.client.registry, "store")


def test_the_shipped_cases_cover_every_pack_and_language_and_a_quarter_are_compound():
    registry, names = Registry(Settings()), []
    for name, agent in registry.agents.items():
        files = [
            read_cases(path, registry, name) for path in agent.pack.folder.glob("cases/*.yaml")
        ]
        own = [case.name for file in files for case in file.cases]
        assert {case[:2] for case in own} == {"en", "zh"}
        names += own
    assert len(names) >= 120
    assert sum("compound" in name for name in names) >= len(names) / 4


def test_a_percentile_is_a_value_that_occurred():
    assert [percentile(range(1, n + 1), 95) for n in (0, 1, 20, 100)] == [None, 1, 19, 95]


async def test_an_evaluation_reaches_no_channel_and_sends_no_write_or_webhook(
    open_shop, evaluate, monkeypatch
):
    system = OrderSystem()
    await system.start()
    monkeypatch.setenv("SHOP_URL", system.url)
    monkeypatch.setenv("SHOP_TOKEN", TOKEN)
    calls = []
    channels = await asyncio.start_server(lambda *call: calls.append(call), "127.0.0.1")
    place = f"127.0.0.1:{channels.sockets[0].getsockname()[1]}"
    settings = {
        "mail_address": "help@shop.example",
        "smtp_url": f"smtp://{place}",
        "imap_url": f"imap://{place}",
        "chatwoot_url": f"http://{place}",
        "chatwoot_account": 1,
        **dict.fromkeys(["imap_password", "chatwoot_token", "chatwoot_secret"], "secret"),
    }
    async with channels, receiving() as receiver:
        settings |= receiver.settings
        shop = await open_shop(connectors=EXAMPLE, with_worker=False, **settings)
        turns = [
            {
                "say": f"Refund order {system.order()}",
                "confirmed": True,
                "actions": [{"state": "done"}],
            },
            {"say": "I want to talk to a person", "status": "handed_off"},
        ]
        case = {"name": "a", "customer": "c1001", "turns": turns}
        report = await evaluate(shop, json.dumps({"cases": [case], "data": "demo"}))
    await system.stop()
    assert (report.trials[0].misses, system.posts, receiver.posts, calls) == ([], 0, [], [])


async def test_the_manuals_example_passes(open_shop, evaluate):
    shop = await open_shop(policy=None, with_worker=False)
    manual = (ROOT / "docs" / "evaluation.md").read_text(encoding="utf-8")
    report = await evaluate(shop, re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert report.trials[0].misses == []
