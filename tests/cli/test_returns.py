"""Staff see returns through from the command line, on orders that came from a file."""

from datetime import UTC, datetime

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def asked(demo_home, request):
    """The action of a customer who has agreed to return a bell and two lamps."""
    order, path = request.param, demo_home.folder / "orders.csv"
    lines = [
        f"{order},c{order},delivered,{datetime.now(UTC).isoformat()},{goods},USD"
        for goods in ("BELL,Bell,1,20", "LAMP,Lamp,2,60")
    ]
    headings = "order_id,customer_id,status,delivered_at,sku,name,quantity,unit_price,currency"
    path.write_text("\n".join([headings, *lines]), encoding="utf-8")
    demo_home.run("import", "orders", path)
    view = demo_home.json("ask", f"Refund order {order}", "--customer", f"c{order}", "--yes")
    assert view["status"] == "awaiting_approval"
    return view["actions"][0]


def shown(home, *arguments, **options):
    ran = home.run(*arguments, COLUMNS="300", **options)
    return " ".join((ran.stdout + ran.stderr).split())


@pytest.mark.parametrize("asked", ["50001"], indirect=True)
def test_a_part_of_the_goods_is_received_and_staff_pay_for_that_part(demo_home, asked):
    number = f"R-{asked['id'][:8].upper()}"
    card = shown(demo_home, "approvals", "list")
    assert "--at-once, the customer keeps them" in card
    assert all(words in card for words in ("kind: refund", "goods: sku: LAMP", "final sale: no"))
    assert not any(python in card for python in ("{'", "None", "False"))
    demo_home.run("approvals", "approve", asked["id"], "--by", "lead")
    listed = shown(demo_home, "work", "list")
    assert all(words in listed for words in (f"Return {number}", "BELL × 1", "LAMP × 2"))

    in_part = ("work", "report", number, "received_in_part", "--by", "stores")
    assert "Expected: BELL × 1, LAMP × 2" in shown(demo_home, *in_part, exits=2)
    told = shown(demo_home, *in_part, "--item", "LAMP", "--item", "BELL")
    assert f"received_in_part: return {number}, of order 50001." in told
    assert "$140" not in told

    assert "Pay back 80.00 USD" in shown(demo_home, "work", "list")
    done = shown(demo_home, "work", "report", "50001", "done", "--by", "office")
    assert "$80 has been sent back" in done


@pytest.mark.parametrize("asked", ["50002"], indirect=True)
def test_a_supervisor_pays_without_waiting_for_the_goods(demo_home, asked):
    demo_home.run("approvals", "approve", asked["id"], "--at-once", "--by", "lead")

    [task] = [one for one in demo_home.json("work", "list") if one["id"] == asked["id"]]
    assert (task["waits_for"], task["return_number"]) == ("task", None)
    done = shown(demo_home, "work", "report", asked["id"], "done", "--by", "office")
    assert "$140 has been sent back" in done
