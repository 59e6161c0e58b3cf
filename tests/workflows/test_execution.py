import pytest

from deskhand.core.events import StepStarted
from tests.support import eventually
from tests.support.lab import step
from tests.support.model import plan
from tests.support.shop import statuses, steps_of


@pytest.fixture
async def shop(open_shop, lab):
    return await open_shop(lab=lab)


async def test_a_step_reads_the_results_before_it(shop):
    view = await shop.ask(
        [
            step("c", ["$b.value", "$a.value.rows.*.n", "$$b.value", "$5"]),
            step("b", "$a.value.rows.1.n"),
            step("a", {"rows": [{"n": 1}, {"n": 2}]}),
        ]
    )
    assert steps_of(view)["c"].result["value"] == [2, [1, 2], "$b.value", "$5"]


async def test_no_step_waits_for_an_unrelated_one(shop, lab):
    request = await shop.send(
        [step("slow", tool="held"), step("a"), step("b", "$a.name"), step("c", "$b.name")]
    )
    await eventually(lambda: lab.calls["c"])
    lab.gates["slow"].set()
    assert set(statuses(await shop.client.reply_to(request)).values()) == {"done"}


async def test_a_slow_step_shows_as_started_while_it_runs(shop, lab):
    request = await shop.send([step("slow", tool="held"), step("quick")])

    async def both_have_started():
        return len((await shop.client.log(request)).all(StepStarted)) == 2

    await eventually(both_have_started)
    lab.gates["slow"].set()
    assert set(statuses(await shop.client.reply_to(request)).values()) == {"done"}


async def test_a_false_condition_skips_the_step_and_its_dependants_quietly(shop):
    view = await shop.ask(
        [
            step("a", "1999.00"),
            step("yes", when={"ref": "$a.value", "equals": 1999}),
            step("no", when={"ref": "$a.value", "above": 2000}),
            step("after", "$no.value"),
        ]
    )
    assert statuses(view) == {"a": "done", "yes": "done", "no": "skipped", "after": "skipped"}
    assert view.status == "answered"


async def test_a_fan_out_calls_once_for_each_item_that_passes_its_condition(shop):
    view = await shop.ask(
        [
            step("a", [{"n": "x"}, {"n": "y"}, {"n": "z"}]),
            step(
                "each",
                name="$item.n",
                for_each="$a.value",
                when={"ref": "$item.n", "not_equals": "Y"},
            ),
            step("all", "$each.results.*.name"),
        ]
    )
    assert list(statuses(view)) == ["a", "each[0]", "each[2]", "all"]
    assert steps_of(view)["all"].result["value"] == ["x", "z"]


async def test_a_fan_out_over_nothing_gives_an_empty_list(shop):
    view = await shop.ask(
        [step("a", []), step("each", for_each="$a.value"), step("all", "$each.results")]
    )
    assert (view.status, steps_of(view)["all"].result["value"]) == ("answered", [])


@pytest.mark.parametrize(
    "bad", [step("b", "$a.value.3"), step("b", for_each="$a.name"), step("b", name="$a.value")]
)
async def test_a_reference_that_turns_out_wrong_fails_only_its_step(shop, bad):
    view = await shop.ask([step("a", []), bad])
    assert (view.status, statuses(view)) == ("partial", {"a": "done", "b": "failed"})
    assert "missing or not valid" in view.reply


async def test_a_failure_stops_its_own_chain_says_where_and_spoils_no_other(shop, lab):
    view = await shop.ask(
        [
            step("a", tool="broken"),
            step("b", "$a.value"),
            step("c", depends_on=["b"]),
            step("other"),
        ]
    )
    assert statuses(view) == {"a": "failed", "b": "skipped", "c": "skipped", "other": "done"}
    assert steps_of(view)["c"].error == "skipped: the chain stopped at step 'a'"
    assert "Because I could not broken, I did not go on to echo." in view.reply
    assert view.status == "partial"
    assert lab.calls == {"a": 1, "other": 1}


async def test_stop_hands_over_lets_running_steps_end_and_starts_no_more(shop, lab):
    request = await shop.send(
        [
            step("slow", tool="held"),
            step("a", tool="broken", on_failure="stop"),
            step("later", "$slow.name"),
        ]
    )

    async def has_failed():
        return statuses(await shop.client.view(request)).get("a") == "failed"

    await eventually(has_failed)
    await eventually(lambda: lab.calls["slow"])
    lab.gates["slow"].set()
    view = await shop.client.reply_to(request)
    assert view.status == "handed_off"
    assert statuses(view) == {"slow": "done", "a": "failed", "later": "skipped"}


async def test_a_replan_builds_on_finished_steps_and_does_not_repeat_them(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    model.script(
        plan(step("again", 7, name="a"), step("b", ["$a.value", "$again.name"], name="other way"))
    )
    view = await shop.ask(
        [step("a", 7), step("b", tool="broken", depends_on=["a"], on_failure="replan")]
    )
    assert lab.calls == {"a": 1, "b": 1, "other way": 1}
    assert view.steps[-1].result["value"] == [7, "a"]
    assert "There is no b." in model.prompt(0)


async def test_a_skipped_step_that_a_replan_made_good_is_not_said_to_be_undone(
    open_shop, lab, model
):
    shop = await open_shop(lab=lab, model=model)
    model.script(plan(step("other", 7)))
    view = await shop.ask(
        [
            step("a", tool="broken", on_failure="replan"),
            step("b", "$a.value"),
            step("c", "$a.value", tool="flaky"),
        ]
    )
    assert "Because I could not broken, I did not go on to flaky." in view.reply


async def test_there_are_at_most_two_replans(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    model.script(
        *(plan(step(name, tool="broken", on_failure="replan")) for name in ("second", "third"))
    )
    view = await shop.ask([step("first", tool="broken", on_failure="replan")])
    assert list(lab.calls) == ["first", "second", "third"]
    assert view.status == "partial"


async def test_with_no_model_a_replan_reports_the_failure(shop):
    view = await shop.ask([step("a", tool="broken", on_failure="replan"), step("b")])
    assert (view.status, statuses(view)) == ("partial", {"a": "failed", "b": "done"})


async def test_results_stay_with_their_steps_when_they_finish_out_of_order(open_shop, lab):
    shop = await open_shop(lab=lab, cached_workflows=0)
    firsts = [step(f"s{n}", n, tool="held") for n in (1, 2, 3)]
    request = await shop.send([*firsts, *(step(f"f{n}", f"$s{n}.value") for n in (1, 2, 3))])
    for n in (3, 1, 2):
        lab.gates[f"s{n}"].set()
        await eventually(lambda n=n: lab.calls[f"f{n}"])
    view = await shop.client.reply_to(request)
    assert lab.finished == ["s3", "s1", "s2"]
    assert [steps_of(view)[f"f{n}"].result["value"] for n in (1, 2, 3)] == [1, 2, 3]
    assert await shop.replay(view) is None
