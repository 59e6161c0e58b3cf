from tests.web.support import new_id, until


async def test_a_posted_report_becomes_a_work_order_that_people_report_on(api, web_shop):
    agent, staff = web_shop.client.registry["workshop"], api.staff("adviser")
    other = api.staff("T02", "technician")
    car = await agent.pack.new_demo_record(agent.context(web_shop.db))
    body = {
        "vehicle": car,
        "diagnosis": "Worn pads",
        "repairs": ["New front pads"],
        "request_id": new_id(),
    }
    asked = await staff.post("/api/workorder/orchestrate", **body)
    assert asked["status"] == "needs_confirmation"
    assert (await staff.post("/api/workorder/orchestrate", **body))["actions"] == asked["actions"]
    await staff.post("/api/workorder/orchestrate", 409, **{**body, "diagnosis": "Noise"})
    assert (
        "repairs"
        in (await staff.post("/api/workorder/orchestrate", 422, vehicle=car, diagnosis="Noise"))[
            "error"
        ]
    )

    async with staff.events(asked["conversation_id"]) as events:
        await staff.say(asked["conversation_id"], confirm=asked["actions"][0]["id"])
        for outcome in ("done", "passed"):
            job = await anext(
                e["action"]
                async for e in events
                if e["event"] == "action" and e["action"]["state"] == "awaiting_report"
            )
            assert job["id"] in [one["id"] for one in await staff.get("/api/work")]
            await staff.post(f"/api/work/{job['id']}/report", 422, outcome="splendid")
            await staff.post("/api/work/no-such-job/report", 404, outcome="done")
            [card] = (await staff.get(f"/api/workshop/board?about={car}"))["cards"]
            await staff.post("/api/workshop/hand-over", 409, order_id=card["id"])
            if outcome == "done":  # the job is one technician's, and the inspection any other's
                own = api.staff(card["waits"][0]["technician"], "technician")
            await _is_hidden_from(other if outcome == "done" else own, job, outcome)
            reporter = own if outcome == "done" else other
            assert job["id"] in await _seen_by(reporter)
            reported = await reporter.post(f"/api/work/{job['id']}/report", outcome=outcome)
            assert reported["report"]["by"] == (await reporter.get("/api/me"))["name"]
        await until(events, "reply", request_id=asked["request_id"], status="answered")
    await staff.post(f"/api/work/{job['id']}/stop", 409)
    collected = await staff.post("/api/workshop/hand-over", order_id=job["name"])
    assert (collected["standing"], collected["handed_over_by"]) == ("collected", "adviser")
    await staff.get("/api/workshop/order?id=WO-1", 404)


async def _seen_by(technician):
    paths = ("/api/work", "/api/queue", "/api/workshop/jobs")
    return "".join([str(await technician.get(path)) for path in paths])


async def _is_hidden_from(technician, job, outcome):
    assert job["id"] not in await _seen_by(technician)
    await technician.post(f"/api/work/{job['id']}/report", 403, outcome=outcome)
    for path in (f"queue/repair:{job['id']}", "workshop/board", f"workshop/order?id={job['name']}"):
        await technician.get(f"/api/{path}", 403)
