from temporalio.api.common.v1 import Payload

from deskhand import Unavailable
from deskhand.runtime.encryption import Seal
from tests.ops.test_erasure import WORD, write
from tests.support.history import activities_in
from tests.support.lab import step
from tests.support.model import call, look, plan, summary
from tests.support.shop import refund


async def as_temporal_has_it(shop):
    """All that Temporal can tell of the shop's runs: histories, descriptions and pending work."""
    ids, found = shop.client.installation, b""
    runs = [ids.request_workflow(row["id"]) for row in await shop.db.fetch("SELECT id FROM deskhand.requests")]  # fmt: skip
    runs += [ids.action_workflow(row["id"]) for row in await shop.db.fetch("SELECT id FROM deskhand.actions")]  # fmt: skip
    for workflow_id in runs:
        if described := await shop.client.workflows.describe(workflow_id):
            history = await shop.client.temporal.get_workflow_handle(workflow_id).fetch_history()
            parts = [described.raw_description, *history.events]
            found += b"".join(part.SerializeToString() for part in parts)
    return found


async def test_no_history_or_file_holds_their_words_or_their_id(open_shop, tmp_path_factory):
    shop, word, who = await open_shop(), "zeugmatic", "zeugmatic@example.com"
    await shop.db.execute("UPDATE store.orders SET customer_id = $1", who)
    for content in (
        f"What is your policy on {word} returns?",
        write("search_products", query=word),
        write("change_address", order_id="88235", address=f"1 {word} Road, Springfield, IL 62701"),
        write("change_default_address", address=f"2 {word} Road, Springfield, IL 62701"),
        write("request_invoice", order_id="88232", title=f"{word} Ltd", tax_id=word),
        write("query_order", order_id=word),
        [refund("88231", id=word, reason=f"it is {word}")],
    ):
        view = await shop.ask(content, customer=who, conversation=word, yes=True)
        assert view.steps or isinstance(content, str)
    await shop.decide(view, approve=False, note=word)
    await shop.until(view, "rejected")
    assert await shop.replay(view) is None

    assert word.encode() not in await as_temporal_has_it(shop)
    files = b"".join(path.read_bytes() for path in tmp_path_factory.getbasetemp().glob("home*/temporal/temporal.db*"))  # fmt: skip
    assert view.workflow_id.encode() in files
    assert word.encode() not in files


async def test_nor_what_steps_pass_on_or_a_backend_says_in_failing(open_shop, lab, monkeypatch):
    monkeypatch.setattr("tests.support.lab.Unavailable", lambda _: Unavailable(f"No {WORD} here"))
    shop = await open_shop(lab=lab)
    view = await shop.ask(
        [
            step("a", [WORD]),
            step("each", "$item", for_each="$a.value", when={"ref": "$item", "equals": WORD}),
            step("lost", 9, "flaky"),
        ]
    )
    assert WORD in view.steps[-1].error
    await shop.history(view)
    assert WORD.encode() not in await as_temporal_has_it(shop)


async def test_nor_what_a_model_plans_while_the_steps_can_still_be_followed(open_shop, model):
    model.script(look({"id": WORD, **call("search_products", query=WORD)}), plan(), summary())
    shop = await open_shop(model=model)
    view = await shop.ask(f"Do you sell a {WORD}?", mode="react")
    shown = activities_in(await shop.history(view))
    assert WORD.encode() not in await as_temporal_has_it(shop)

    assert ("search_products", "Step 2") in [(one.name, one.label) for one in shown]
    results = [one.result for one in shown if one.result]
    assert [one["status"] for one in results[:-1] if "status" in one] == ["done"]
    assert results[-1] == view.status


async def test_a_payload_that_this_key_did_not_seal_is_passed_on_unopened():
    plain = Payload(metadata={"encoding": b"json/plain"}, data=b'{"args": 1}')
    [sealed] = await Seal(b"a" * 32).encode([plain])
    assert await Seal(b"a" * 32).decode([sealed, plain]) == [plain, plain]
    forged = [Payload(metadata=sealed.metadata, data=data) for data in (sealed.data, b"[]", b"{}", b"\xff", b'{"sealed": "QQ=="}')]  # fmt: skip
    assert await Seal(b"b" * 32).decode(forged) == forged
