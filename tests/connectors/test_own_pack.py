"""A connector carries out a write of a pack that is not built in."""

from tests.connectors.conftest import example, written
from tests.support.shop import Shop

PACK = """
from pathlib import Path

from deskhand import Args, Id, Pack, Result, Verdict, WriteTool
from deskhand.sdk.backends import Live


class Fine(Args, frozen=True):
    loan: Id
    book: Id


async def judge(ctx, args):
    return Verdict(
        outcome="allow", rule="any", policy_version="1", inputs={}, resource=args.loan,
        name="your loan", effect={"book": args.book.upper()}, summary="waiving a fine",
    )


async def commit(ctx, verdict):
    return Result()


waive = WriteTool(
    name="waive", description="Waive a fine.", args=Fine, result=Result, backend="loans", judge=judge, commit=commit
)
PACK = Pack(name="library", folder=Path(__file__).parent, tools=[waive], live=Live(writes=["waive"]))
"""


async def test_an_id_is_sent_as_judged_or_given_and_not_as_its_name(servers, system, tmp_path):
    (tmp_path / "library.py").write_text(PACK, encoding="utf-8")
    sent = {"number": "$args.loan", "skus": ["$args.book"], "cents": 1, "customer": "c1001"}
    config = example(pack="library", send=sent)
    config["tools"] = {"waive": config["tools"]["apply_refund"]}
    async with servers.shop(
        pack_path=str(tmp_path / "library.py"), connectors=written(tmp_path, config)
    ) as shop:
        step = {"id": "w", "tool": "waive", "args": {"loan": "L1", "book": "b7"}}
        await shop.until(await Shop(shop.client, "library").ask([step], yes=True), "done")
    assert system.refunds[-1] == sent | {"number": "L1", "skus": ["B7"], "key": None}
