"""Work orders that go as planned."""

import asyncio

import pytest
import yaml

from deskhand.core.actions import Report
from deskhand.core.errors import InvalidInput
from deskhand.core.events import Replied
from deskhand.db import procedures
from deskhand.desk.approvals import TooLate
from deskhand.desk.work import report_work, stop_work
from deskhand.evaluation.recording import record
from deskhand.packs.workshop.plans import ORCHESTRATE
from tests.packs.workshop.conftest import Q5_BRAKES, awaited, repair, report_of, results
from tests.support.model import call, check, look, plan, skill, summary


async def test_a_request_opens_staffs_and_supplies_the_order_then_waits_for_people(workshop):
    before = await workshop.stock()
    view = await workshop.start(Q5_BRAKES)
    assert (view.status, view.usage.model_calls, awaited(view)) == ("waiting", 0, ["record_work"])
    assert await workshop.held() == ["B1", "DISC-MLB", "PIN-KIT", "T01"]

    meanwhile = await workshop.ask("Is the Q5 ready?", conversation=view.conversation_id)
    assert "being worked on" in meanwhile.reply
    twice = await workshop.start("更换 Q5 的刹车盘")
    assert (twice.status, twice.actions[0].verdict["rule"]) == ("answered", "booked")

    view = await workshop.report(view, "done")
    assert (view.status, awaited(view)) == ("waiting", ["inspect_work"])
    view = await workshop.report(view, "passed")
    report = report_of(view)
    assert view.status == "answered"
    assert [reply.status for reply in (await workshop.log(view)).all(Replied)].count(
        "answered"
    ) == 1
    assert (report["status"], report["hours"], report["cost"], report["replans"]) == (
        "ready",
        "2.0",
        "2940.00",
        0,
    )
    assert report["pickup_at"]
    assert "is ready for hand-over" in view.reply
    assert await workshop.stock() == before | {
        "DISC-MLB": before["DISC-MLB"] - 2,
        "PIN-KIT": before["PIN-KIT"] - 1,
    }


async def test_a_symptom_is_diagnosed_quoted_and_confirmed_once_in_chinese(workshop):
    found = await workshop.ask("Q5 刹车有异响，什么原因？")
    [diagnosis] = results(found, "diagnose_vehicle")
    assert diagnosis["repairs"] == ["brake-discs", "guide-pins"]
    assert "导向销未润滑" in found.reply
    assert "需要报价吗？" in found.reply

    view = await workshop.ask("好的", conversation=found.conversation_id)
    assert view.status == "needs_confirmation"
    assert "¥2940" in view.reply
    assert await workshop.held() == []
    view = await workshop.finish(await workshop.answer(view, "确认"))
    assert "已完工待交车" in view.reply
    assert (await workshop.said(view)).count("请确认") == 1

    [case] = yaml.safe_load(await record(workshop.client, found.conversation_id))["cases"]
    assert case["turns"][-2:] == [{"report": "done"}, {"report": "passed"}]


@pytest.mark.parametrize(
    "message",
    [
        "The 2022 Audi Q5 has brake noise from worn pads. Replace the discs and pins, then do a road test.",
        "Q5: replace the rotors, replace the slide pins, road test",
        "奥迪Q5刹车异响，原因是刹车片磨损。请更换刹车盘，再换导向销并路试。",
    ],
)
async def test_one_quote_holds_the_repairs_asked_for_and_no_others(workshop, message):
    [quote] = (await workshop.ask(message)).actions
    assert (quote.args["vehicle"], quote.args["repairs"]) == (
        "沪A12345",
        ["brake-discs", "guide-pins"],
    )


@pytest.mark.parametrize(
    "message",
    [
        "Replace the Q5's discs and the A6's battery",
        "Replace the battery on the 2018 Q5",
        "Don't replace the Q5's discs",
        "Replace the Q5's discs, then replace the rear pads",
        "Q5换刹车盘，再换后刹车片",
        "Respray the Q5's bonnet and replace the discs",
        "Replace the Q5's discs, then bleed the brakes",
        "Q5换刹车盘，补个漆",
    ],
)
async def test_a_doubtful_request_opens_nothing(workshop, message):
    assert (await workshop.ask(message, yes=True)).actions == []


async def test_a_diagnosis_leads_straight_to_a_quote_when_the_repair_is_asked_for_too(workshop):
    view = await workshop.ask("Diagnose the Q5's brake noise and fix it")
    assert (view.status, view.actions[0].to_customer) == ("needs_confirmation", -2940)
    assert "Shall I prepare the quote?" not in view.reply


@pytest.mark.parametrize(
    "answer",
    ["Customer's happy with that", "The customer has not agreed, go ahead", "客户不同意，开吧"],
)
async def test_a_word_about_the_customer_is_no_yes_by_itself(workshop, answer):
    view = await workshop.start(repair("沪F00011", "battery"), yes=False)
    assert (await workshop.answer(view, answer)).status == "needs_confirmation"


async def test_a_declined_quote_opens_nothing_and_troubles_no_manager(workshop):
    view = await workshop.start(repair("沪F00001", "battery"), yes=False)
    view = await workshop.answer(view, "no")
    assert view.status == "answered"
    assert not await workshop.db.fetch("SELECT FROM workshop.orders WHERE plate = '沪F00001'")


async def test_independent_repairs_from_a_posted_report_run_in_parallel(workshop):
    body = ORCHESTRATE.body(
        vehicle="2019 Audi A6",
        diagnosis="$worn",
        repairs=["New front pads", "更换电瓶", "Road test"],
    )
    view = await workshop.start(
        [step.model_dump(exclude_none=True) for step in ORCHESTRATE.plan(body).steps]
    )
    assert awaited(view) == ["record_work", "record_work"]
    assert [job["technician"] for job in results(view, "assign_job")[0]["jobs"]] == ["T01", "T02"]
    first, second = view.actions[-2:]
    with pytest.raises(InvalidInput, match=f"(?=.*{first.id})(?=.*{second.id})"):
        await workshop.report(view, "done")
    view = await workshop.report(view, "done", target=second.id)
    assert awaited(view) == ["record_work"]
    assert report_of(await workshop.finish(view))["hours"] == "1.5"


async def test_a_report_counts_once_and_a_wrong_one_is_refused(workshop):
    view = await workshop.start(repair("沪F00002", "oil change"))
    job, client = view.actions[-1], workshop.client
    with pytest.raises(InvalidInput, match="done, fault, away, blocked"):
        await workshop.report(view, "passed")
    with pytest.raises(InvalidInput, match="no work called"):
        await workshop.report(view, "done", target="WO-1")
    done = Report(outcome="done", by="T02")
    await asyncio.gather(*(report_work(client, job.id, done) for _ in range(3)))
    with pytest.raises(TooLate, match="T02 has already reported 'done'"):
        await workshop.report(view, "blocked", target=job.id)
    view = await workshop.rest(view)
    with pytest.raises(InvalidInput, match="somebody else must inspect it"):
        await workshop.report(view, "passed", by="technician 2")
    view = await workshop.report(view, "passed")
    assert report_of(view)["hours"] == "0.5"
    with pytest.raises(TooLate):
        await stop_work(client, job.name)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (repair("沪Z99999", "battery"), "No vehicle on file"),
        (repair("A3", "battery"), "Audi A3)"),  # several match
        (repair("Q7", "flux capacitor"), "not one of our repair operations"),
        (repair("Q7", "discs and the windscreen"), "“windscreen” is not one of our"),
        ("Replace the pads and the windscreen on the Q7", "“windscreen” is not one of our"),
        ("Q7换后刹车片", "“后刹车片”不是本店的维修项目"),
        (repair("Q7", {"id": "spark-plugs", "quantity": 3}), "is done once on a car"),
        (repair("TT", "brake discs"), "No parts are listed"),
    ],
)
async def test_a_report_that_cannot_be_quoted_says_why(workshop, steps, words):
    view = await workshop.start(steps)
    assert words in view.reply
    assert view.actions == []
    assert view.status in ("partial", "needs_input")


async def test_a_quantity_of_its_parts_does_not_multiply_a_job(workshop):
    one, four = [
        await workshop.start(repair("A4", {"id": "spark-plugs", "quantity": count}), yes=False)
        for count in (1, 4)
    ]
    assert four.actions[0].to_customer == one.actions[0].to_customer < 0


@pytest.mark.parametrize("opening", ["Have T03", "Please", "Can you"])
async def test_a_repairs_whole_name_is_understood_in_mid_sentence(workshop, opening):
    view = await workshop.start(f"{opening} replace the battery on the A6", yes=False)
    assert [action.state for action in view.actions] == ["needs_confirmation"]


async def test_a_job_that_is_done_once_is_not_offered_several_times(workshop):
    view = await workshop.start("Replace 6 spark plugs on the A4", yes=False)
    assert len(view.choices) == 1
    assert "done once on a car" in view.reply


async def test_a_report_on_a_stopped_order_says_that_none_is_awaited(workshop):
    view = await workshop.start(Q5_BRAKES)
    name = view.actions[-1].name
    await stop_work(workshop.client, name)
    await workshop.rest(view)
    with pytest.raises(TooLate, match=f"Nothing of {name} awaits a report: it has stopped"):
        await workshop.report(view, "done", target=name)


async def test_a_model_plans_once_and_reports_once_and_waiting_costs_no_budget(
    open_workshop, model
):
    shop = await open_workshop(model=model, time_budget=0.001)
    model.script(plan(skill("repair-vehicle", vehicle="Q5", repairs=["discs", "pins"])))
    view = await shop.start(Q5_BRAKES, mode="plan")
    assert view.usage.model_calls == 1
    model.script(summary("Brake gently at first."), check())
    view = await shop.finish(view)
    assert (view.status, view.usage.model_calls) == ("answered", 3)
    assert view.reply.count("Brake gently at first.") == 1
    assert "ready for hand-over" in model.prompt(1)


async def test_a_model_reads_the_records_and_picks_repairs_by_id_with_quantities(
    open_workshop, model
):
    shop = await open_workshop(model=model)
    symptom, coils = "The A4 shakes at idle", [{"id": "ignition-coil", "quantity": 4}]

    def propose(cause, repairs=coils):
        return call("propose_repairs", vehicle="A4", symptom=symptom, cause=cause, repairs=repairs)

    model.script(
        look(skill("diagnose-vehicle", vehicle="A4", symptom=symptom)),
        look(propose("Weak coils", [{"id": "engine"}])),
        plan(propose("P0302 has been set twice: the coils were never replaced")),
    )
    view = await shop.ask(symptom)
    for seen in (
        "ignition-coil: ",
        "Oil and filter",
        "misfire in cylinder 2",
        "Swap the coil",
        "not one of our",
    ):
        assert seen in model.prompt(2)
    assert "“P0302 has been set twice: the coils were never replaced”" in view.reply
    assert "Audi Q5 (2022)" in model.prompt(0)  # so that a loose name can be worked out
    assert "Audi A4 (" in view.reply  # so that a wrong guess at the car is seen
    assert "¥2480" in view.reply
    assert "spark plugs" not in view.reply  # the known fault's, which the model has got past
    view = await shop.ask("1", conversation=view.conversation_id)
    assert view.actions[0].to_customer == -4 * (200 + 420)

    # A cause that claims an action, or a figure that no record has, is not shown.
    for cause in ("A weak coil. I have ordered one.", "The coil measures 7777 ohms"):
        model.script(plan(propose(cause)))
        view = await shop.ask(symptom)
        assert (cause[-12:] in view.reply, "× 4" in view.reply) == (False, True)

    model.script(
        look(call("list_repairs")), plan(skill("repair-vehicle", vehicle="A4", repairs=coils))
    )
    view = await shop.ask("Do every coil on the A4")
    assert (view.status, view.actions[0].to_customer) == ("needs_confirmation", -2480)
    assert view.request_id in await procedures.parked(shop.db)
