"""Whoever copied the last release's skills can run them unchanged on this code."""

from tests.support.release import unpack_release


async def test_they_all_load_and_its_diagnosis_still_answers(open_workshop, tmp_path):
    skills = unpack_release(tmp_path, "skills") / "skills"
    workshop = await open_workshop(skills=skills)
    view = await workshop.ask("The Q5's brakes squeal")
    [report] = (step for step in view.steps if step.tool == "diagnose_vehicle")
    assert report.result["source"] == "known_faults"


async def test_a_proposal_is_told_only_as_far_as_the_records_bear_it_out(open_workshop):
    workshop = await open_workshop()

    async def diagnosed(**more):
        args = {"vehicle": "Q5", "symptom": "brakes squeal", **more}
        return await workshop.ask([{"id": "it", "tool": "diagnose_vehicle", "args": args}])

    repairs = (await diagnosed()).steps[0].result["repairs"][:1]
    view = await diagnosed(proposal={"cause": "The pads are down to 0.73 mm", "repairs": repairs})
    told = view.steps[0].result
    assert (told["source"], told["repairs"]) == ("model_repairs", repairs)
    assert "0.73" not in view.reply
