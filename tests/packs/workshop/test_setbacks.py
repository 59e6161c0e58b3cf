"""Work orders whose plans break."""

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.core.plans.procedures import Account, setback_of
from deskhand.desk.approvals import TooLate
from deskhand.desk.handovers import Handovers
from deskhand.desk.work import stop_work
from deskhand.ops import sweeper
from tests.packs.workshop.conftest import awaited, repair, report_of, results, setbacks
from tests.support.model import plan


async def is_with_the_manager(shop, view):
    queue = [one.conversation_id for one in await Handovers(shop.client).oldest()]
    return view.status == "handed_off" and view.conversation_id in queue


async def test_a_step_that_is_not_critical_is_skipped(workshop):
    view = await workshop.start("Change the oil on the TT")
    assert "could not be read" in view.reply
    view = await workshop.finish(view)
    assert (report_of(view)["status"], setbacks(view)) == ("ready", ["skipped"])


async def test_a_critical_failure_stops_all_jobs_releases_everything_and_goes_to_the_manager(
    workshop,
):
    before = await workshop.stock()
    view = await workshop.start(repair("沪F00003", "pads", "battery"))
    await workshop.report(view, "blocked", "The lift has failed", target=view.actions[-2].id)
    view = await workshop.reaches(view, "handed_off")
    assert await is_with_the_manager(workshop, view)
    assert view.actions[-1].state == "withdrawn"
    assert [part["sku"] for part in report_of(view)["released"]] == ["PAD-SET", "BATTERY"]
    assert await workshop.stock() == before


async def test_a_missing_part_is_replaced_by_a_substitute_under_the_same_confirmation(workshop):
    view = await workshop.start(repair("A4", "ignition coil"), yes=False)
    view = await workshop.finish(await workshop.answer(view, "yes"))
    report = report_of(view)
    assert (setbacks(view), report["replans"], report["cost"]) == (["missing_part"], 1, "580.00")
    assert [part["sku"] for part in report["parts"]] == ["COIL-ALT"]
    assert len(results(view, "create_work_order")) == 1
    first, _ = (await workshop.log(view)).rounds()
    checked = next(end for end in first if end.tool == "check_parts")
    assert (checked.outcome.status, checked.args["order_id"]) == ("failed", report["order_id"])


def test_a_setback_of_an_unknown_kind_is_refused():
    class Broken(Account):
        def setback(self):
            return "broken"

    with pytest.raises(ValueError, match='must return "replan", "stop" or None'):
        setback_of(Broken())


async def test_a_dearer_substitute_needs_its_own_confirmation(workshop):
    view = await workshop.start(repair("Q7", "wheel bearing"), yes=False)
    view = await workshop.answer(view, "yes")
    assert (view.status, view.actions[-1].to_customer) == ("needs_confirmation", -250)
    assert "the whole bill to **¥1690**" in view.reply
    assert await workshop.held() == []
    view = await workshop.finish(await workshop.answer(view, "yes"))
    assert report_of(view)["cost"] == "1690.00"


@pytest.mark.parametrize(
    ("car", "part", "bill"), [("Q7", "wheel bearing", 1690), ("A4", "ignition coil", 580)]
)
async def test_the_bill_is_told_whenever_a_substitute_changes_it(workshop, car, part, bill):
    view = await workshop.start(repair(car, part), yes=True)
    assert f"the whole bill to **¥{bill}**" in view.reply
    assert report_of(await workshop.finish(view))["cost"] == f"{bill}.00"


async def test_a_part_with_no_substitute_goes_to_the_manager_before_anyone_is_assigned(workshop):
    view = await workshop.start("Replace the compressor and the battery on the Q3")
    assert await is_with_the_manager(workshop, view)
    assert "days to deliver: 10" in view.reply
    assert report_of(view)["stop"]["missing"] == ["COMPRESSOR"]
    assert "Not done: replace the air-conditioning compressor and replace the battery" in view.reply
    assert results(view, "assign_job") == []


async def test_a_technician_on_leave_is_replaced_before_or_during_the_work(open_workshop):
    shop = await open_workshop()
    view = await shop.start("Have T05 replace the pads on the Q7")
    assert "Technician 5 is on leave" in view.reply
    view = await shop.finish(await shop.report(view, "away"))
    assert [one["technician"] for one in results(view, "assign_job")] == [None, "T01", "T03"]
    assert setbacks(view) == ["technician_away"] * 2
    assert len(results(view, "pick_parts")) == 1


async def test_the_repairs_that_the_inspector_picks_are_reworked_at_no_charge(workshop):
    view = await workshop.report(await workshop.start(repair("沪F00004", "discs", "pins")), "done")
    note = "The discs are fine, but something is loose"
    for items in ([], ["battery"]):
        with pytest.raises(InvalidInput, match="brake-discs and guide-pins"):
            await workshop.report(view, "failed", note, items=items)
    view = await workshop.report(view, "failed", note, items=["Guide-Pins"])
    assert results(view, "assign_job")[-1]["jobs"] == [
        {"technician": "T01", "repairs": ["guide-pins"]}
    ]
    report = report_of(await workshop.finish(view))
    assert (report["status"], report["hours"], report["cost"]) == ("ready", "2.5", "2420.00")
    assert report["rework_hours"] == "0.5"


async def test_after_two_replans_it_goes_to_the_manager(workshop):
    view = await workshop.start(repair("沪F00005", "wheel alignment"))
    for _ in range(3):
        view = await workshop.report(await workshop.report(view, "done"), "failed")
    assert await is_with_the_manager(workshop, view)
    assert (report_of(view)["replans"], setbacks(view)) == (2, ["failed_inspection"] * 3)


async def test_a_new_fault_is_diagnosed_and_quoted_whatever_yes_was_given_at_first(workshop):
    view = await workshop.start(repair("沪F00006", "pads"))
    view = await workshop.report(view, "fault", "Brake fluid is weeping at the left front")
    assert (view.status, view.actions[-1].to_customer) == ("needs_confirmation", -660)
    assert "**¥660**. That is extra, and brings the whole bill to **¥1820**" in view.reply
    view = await workshop.finish(await workshop.answer(view, "yes"))
    report = report_of(view)
    assert [one["operation"] for one in report["repairs"]] == ["brake-pads", "brake-hose"]
    assert (setbacks(view), report["cost"]) == (["new_fault"], "1820.00")


async def test_when_the_new_quote_is_declined_the_first_work_goes_on(workshop):
    view = await workshop.start(repair("沪F00007", "pads"))
    order = view.actions[-1].name
    view = await workshop.report(view, "fault", "电瓶亏电")
    with pytest.raises(TooLate, match="waits for a yes or a no to further work"):
        await stop_work(workshop.client, order)
    view = await workshop.finish(await workshop.answer(view, "no"))
    assert (report_of(view)["status"], report_of(view)["cost"]) == ("ready", "1160.00")


async def test_a_no_to_further_work_is_not_a_third_setback(workshop):
    view = await workshop.start(repair("沪F00015", "pads"))
    view = await workshop.report(view, "done")
    view = await workshop.report(view, "failed")
    view = await workshop.report(view, "fault", items=["battery"])
    view = await workshop.finish(await workshop.answer(view, "no"))
    assert (report_of(view)["status"], report_of(view)["cost"]) == ("ready", "1160.00")


async def test_a_technician_must_say_what_the_fault_is_and_may_pick_the_further_work(workshop):
    view = await workshop.start(repair("沪F00012", "pads", "brake hose"))
    for items, words in (
        ([], "Say what the fault is"),
        (["x"], "not one of our"),
        (["brake-pads"], "already on"),
    ):
        with pytest.raises(InvalidInput, match=words):
            await workshop.report(view, "fault", " ", items=items)
    both = ["brake-hose", "BRAKE-HOSE"]
    view = await workshop.report(view, "fault", "The battery is fine", items=both)
    assert view.actions[-1].to_customer == -1320
    report = report_of(await workshop.finish(await workshop.answer(view, "yes")))
    assert ([one["quantity"] for one in report["repairs"]], report["cost"]) == ([1, 3], "3140.00")


async def test_a_new_fault_with_no_diagnosis_stops_the_order_which_resumes_with_more_work(workshop):
    view = await workshop.start(repair("沪F00008", "pads"))
    order = view.actions[-1].name
    view = await workshop.report(view, "fault", "The subframe is bent")
    assert await is_with_the_manager(workshop, view)
    assert "foreman reported: another fault was found" in view.reply

    stopped, again = view, f"恢复工单 {order}，再做四轮定位"
    view = await workshop.start(again, yes=False, conversation=view.conversation_id)
    assert await is_with_the_manager(workshop, stopped)
    assert "整单合计 **¥1560**" in view.reply
    view = await workshop.answer(view, "确认")
    assert not await is_with_the_manager(workshop, stopped)
    assert "has not stopped" in (await workshop.start(f"Resume {order}")).reply
    view = await workshop.report(view, "done", target=view.actions[-1].id)
    report = report_of(await workshop.finish(view))
    assert (report["order_id"], report["status"], report["cost"]) == (order, "ready", "1560.00")


async def test_a_setback_in_one_job_is_replanned_when_the_other_has_ended(workshop):
    view = await workshop.start(repair("沪F00009", "pads", "oil"))
    view = await workshop.report(view, "fault", "A cracked brake hose", target=view.actions[-2].id)
    assert (view.status, awaited(view)) == ("waiting", ["record_work"])
    view = await workshop.answer(await workshop.report(view, "done"), "yes")
    assert results(view, "assign_job")[-1]["jobs"][0]["repairs"] == ["brake-pads", "brake-hose"]
    assert report_of(await workshop.finish(view))["replans"] == 1


async def test_stopping_keeps_what_was_fitted_and_releases_the_bay(workshop):
    before = await workshop.stock()
    view = await workshop.report(await workshop.start(repair("沪F00010", "battery")), "done")
    order = view.actions[-1].name
    await stop_work(workshop.client, order, "Ann")
    view = await workshop.rest(view)
    assert (view.status, report_of(view)["cost"]) == ("handed_off", "1580.00")
    assert await workshop.stock() == before | {"BATTERY": before["BATTERY"] - 1}
    assert ("Ann stopped it" in view.reply, view.actions[-1].stopped_by) == (True, "Ann")

    view = await workshop.report(await workshop.start(f"Resume {order}"), "passed")
    assert (report_of(view)["status"], report_of(view)["cost"]) == ("ready", "1580.00")
    assert await workshop.stock() == before | {"BATTERY": before["BATTERY"] - 1}
    visits = "SELECT count(*) FROM workshop.history WHERE plate = '沪F00010'"
    assert await workshop.db.fetchval(visits) == 1


async def test_work_that_is_never_reported_expires_and_is_released(open_workshop):
    shop = await open_workshop(work_expire=0.3)
    view = await shop.reaches(await shop.start(repair("Q7", "battery")), "handed_off")
    assert (view.actions[-1].state, await shop.held()) == ("expired", [])


async def test_a_terminated_workflow_does_not_keep_its_bay(open_workshop, monkeypatch):
    monkeypatch.setattr(sweeper, "PARKED_SECONDS", 0)
    shop = await open_workshop()
    view = await shop.start(repair("Q7", "battery"))
    await shop.client.temporal.get_workflow_handle(view.workflow_id).terminate()
    view = await shop.reaches(view, "failed")
    assert await shop.held() == []
    assert [one.conversation_id for one in await Handovers(shop.client).oldest()] == [
        view.conversation_id
    ]


async def test_a_models_replan_is_validated_and_the_packs_own_stands_in_for_a_bad_one(
    open_workshop, model
):
    shop = await open_workshop(model=model)
    view = await shop.report(await shop.start(repair("Q7", "pads")), "done")
    order = view.actions[-1].name
    rework = [
        {
            "id": "a",
            "tool": "assign_job",
            "args": {"order_id": order, "technician": "Technician 4"},
        },
        {
            "id": "w",
            "tool": "record_work",
            "args": {"order_id": order, "technician": "$a.technician", "bay": "$a.bay"},
        },
        {"id": "i", "tool": "inspect_work", "args": {"order_id": "$w.order_id"}},
    ]
    model.script(plan(*rework[:2]), plan(*rework))
    view = await shop.report(await shop.report(view, "failed"), "done")
    assert "it leaves out inspect_work" in model.prompt(1)
    assert results(view, "record_work")[-1]["technician"] == "T04"

    model.script(plan())
    view = await shop.finish(await shop.report(view, "failed"))
    assert (report_of(view)["status"], report_of(view)["replans"]) == ("ready", 2)
