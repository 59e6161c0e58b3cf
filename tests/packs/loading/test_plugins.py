import os
import re
import shutil

import pytest

from deskhand import Pack, Procedure, Report
from deskhand.core.errors import InvalidInput, InvalidPlan
from deskhand.desk.work import at_rest, report_work
from deskhand.evaluation.dry_run import without_sources
from deskhand.ops.erasure import erase
from deskhand.packs.loading.hooks import problems_with_hooks
from deskhand.packs.loading.loader import stamp_of_additions
from deskhand.packs.loading.registry import Registry
from deskhand.sdk.dialogue import Dialogue
from deskhand.sdk.setup import Setup, SetupFile
from deskhand.sdk.sync import Source
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.model import plan, summary
from tests.support.shop import Shop, states

EXAMPLE = ROOT / "examples" / "gift_cards"
SOURCE = (EXAMPLE / "__init__.py").read_text(encoding="utf-8")

LIBRARY = {
    "__init__.py": '''
import re
from dataclasses import replace
from pathlib import Path

from deskhand import Args, Context, Mention, NotFound, Pack, Procedure, Result, model_step, tool

from .loans import renew


class Count(Result):
    renewals: int


@tool(backend="loans", for_staff=True)
async def count_renewals(ctx: Context, args: Args) -> Count:
    """Count everybody's renewals."""
    return Count(renewals=await ctx.db.fetchval("SELECT count(*) FROM renewals"))


@tool(backend="loans")
async def misspell(ctx: Context, args: Args) -> Result:
    """Ask for a phrase that is not there."""
    raise NotFound("loan.nothing")


@tool(backend="loans")
async def leave_blank(ctx: Context, args: Args) -> Result:
    """Give a phrase too little."""
    ctx.say("loan.renewal", title="Emma")


@tool(backend="loans")
async def give_a_dict(ctx: Context, args: Args) -> Count:
    """Give the fields without their class."""
    return {"renewals": 1}


async def forget(ctx, given):
    pass


CARELESS = [give_a_dict, replace(renew, name="unjudged", judge=forget), replace(renew, name="untold", commit=forget)]


async def judge_lending(ctx, args):
    return (await renew.judge(ctx, args)).model_copy(update={"awaits": ["handed"]})


lend = replace(renew, name="lend", judge=judge_lending)
LOAN = Procedure(tools=["lend"], check=lambda tasks, is_replan: [], replan=forget, conclude=forget)


async def adopt(ctx, result, answer):
    return answer


@model_step(prompt="Guess.", schema=Count, show=lambda ctx, result: {"so_far": result.renewals}, adopt=adopt)
@tool(backend="loans")
async def forecast(ctx: Context, args: Args) -> Count:
    """Forecast renewals."""
    return Count(renewals=2)


async def recognise(text, db):
    return [Mention("book", found[0], *found.span()) for found in re.finditer(r"B-\\d+", text)]


PACK = Pack(name="library", folder=Path(__file__).parent, tools=[renew, count_renewals, misspell, leave_blank, forecast, lend, *CARELESS], procedure=LOAN, recognise=recognise)
''',
    "loans.py": """
from decimal import Decimal

from deskhand import Args, Id, Result, Verdict, WriteTool


class Loan(Args, frozen=True):
    book: Id


async def judge(ctx, args):
    is_rare = args.book == "B-1"
    return Verdict(
        to_customer=Decimal(-5 if is_rare else 0), currency="USD",
        outcome="supervisor" if is_rare else "allow", rule="any", policy_version="1", inputs={}, resource=args.book, name=args.book,
        effect={"fee": Decimal("0.50")}, summary=ctx.say("loan.renewal", book=args.book),
    )


async def commit(ctx, verdict):
    await ctx.db.execute("INSERT INTO renewals VALUES ($1)", verdict.name)
    return Result()


renew = WriteTool(
    name="renew", description="Renew a loan.", args=Loan, result=Result, backend="loans", judge=judge, commit=commit
)
""",
    "migrations/1.sql": "CREATE TABLE renewals (book text)",
    "wording/loans.yaml": "loan: {renewal: 'a renewal of {book}'}",
    "skills/small-talk/SKILL.md": "---\nname: small-talk\ndescription: A greeting.\n---\n",
    "skills/small-talk/recipe.yaml": "rules: ['^hello$']\nsay: {en: Shh., zh: 嘘。}",
    "skills/other/SKILL.md": "---\nname: other\ndescription: Anything else.\n---\n",
    "skills/other/recipe.yaml": "{whole_message: true, by_default: true, say: Ask at the desk.}",
    "skills/renew/SKILL.md": "---\nname: renew\ndescription: Renew a loan.\n---\n",
    "skills/renew/recipe.yaml": """
rules: ['renew']
slots: {book: {description: the book, mentions: book}}
steps: [{id: renew, tool: renew, args: {book: $slots.book}}]
""",
}


@pytest.fixture(scope="module")
def library_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for name, text in LIBRARY.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
async def both(servers, library_folder):
    async with servers.shop(pack_path=f"{EXAMPLE}{os.pathsep}{library_folder}") as shop:
        yield shop


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "gift_cards", ignore=lambda *_: ["__pycache__"])


async def test_the_example_adds_a_tool_and_a_skill_to_the_store(both):
    await both.db.execute("INSERT INTO gift_cards VALUES ('c1001', 50, 'CNY')")
    view = await both.ask("How much is left on my gift card?")
    assert (view.reply, view.route.skills) == (
        "Your gift card has ¥50 left.",
        ["gift-card-balance"],
    )
    assert (await both.ask("礼品卡还有多少钱")).reply == "您的礼品卡余额为 ¥50。"
    assert "no gift card" in (await both.ask("gift card balance", customer="c1002")).reply
    view = await both.ask("Where is order 88231, and what is my gift card balance?")
    assert {"query_order", "query_gift_card"} <= {step.tool for step in view.steps}


async def test_a_pack_of_its_own_has_its_own_skills_gates_and_staff_tools(both):
    library, count = Shop(both.client, "library"), [{"id": "n", "tool": "count_renewals"}]
    assert (await library.ask("hello")).reply == "Shh."
    assert (await both.ask("hello")).reply != "Shh."
    offer = await library.ask("please renew B-17", conversation="loan")
    assert "**Please confirm** a renewal of B-17." in offer.reply
    assert states(await library.ask("yes", conversation="loan")) == ["done"]
    with pytest.raises(InvalidPlan):
        library.message(count)
    assert (await library.ask(count, customer=None, staff="supervisor")).reply == "- renewals: 1"


@pytest.mark.parametrize(
    ("tool", "words"),
    [("misspell", "no phrase loan.nothing"), ("leave_blank", "no value for its blank 'book'")],
)
async def test_a_mistake_in_a_phrase_is_named_but_not_to_the_customer(both, tool, words):
    view = await Shop(both.client, "library").ask([{"id": "n", "tool": tool}])
    assert words in view.steps[0].error
    assert view.reply.endswith("something went wrong on our side.")


@pytest.mark.parametrize(
    ("tool", "args", "words"),
    [
        ("give_a_dict", {}, "give_a_dict returned a dict. Have it return a `Result`."),
        ("unjudged", {"book": "B-5"}, "The judge of unjudged returned nothing"),
        ("untold", {"book": "B-6"}, "The commit of untold returned nothing"),
    ],
)
async def test_a_function_that_returns_the_wrong_thing_is_named(both, tool, args, words):
    view = await Shop(both.client, "library").ask(
        [{"id": "n", "tool": tool, "args": args}], yes=True
    )
    assert words in view.steps[0].error
    assert "returned" not in view.reply


async def test_a_procedure_with_no_final_report_leaves_nothing_unsent(both):
    view = await Shop(both.client, "library").ask(
        [{"id": "n", "tool": "lend", "args": {"book": "B-7"}}], yes=True
    )
    await report_work(both.client, view.actions[0].id, Report(outcome="handed", by="ann"))
    assert (await at_rest(both.client, view.request_id)).status == "answered"
    assert not (await both.client.log(view.request_id)).has_unsent_news


def test_an_installed_pack_is_found_by_its_entry_point(copy, monkeypatch):
    record = copy.with_name("gift_cards-1.0.dist-info")
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: gift-cards\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[deskhand.packs]\ngift-cards = gift_cards:PACK\n")
    monkeypatch.syspath_prepend(copy.parent)
    assert Registry(Settings())["store"].skills["gift-card-balance"].tools == ["query_gift_card"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("import Decimal", "import Decimel", r"ImportError.*__init__\.py, line 3"),
        ("class Balance(Result):", "class Balance(Result)", "SyntaxError.*line 9"),
        ("PACK =", "pack =", "has no `PACK"),
        ('@tool(backend="gift_cards")\n', "", "query_gift_card is not a tool"),
        ("-> Balance:", "-> dict:", "the result of query_gift_card must be a subclass of `Result`"),
        ("args: Args", "card: str", "the arguments of query_gift_card must be a subclass"),
        (" -> Balance:", ":", r"write `async def query_gift_card\(ctx: Context, args.*line 17"),
        (
            "PACK = Pack(",
            "def seed(ctx): ...\nPACK = Pack(load_demo=seed,",
            "seed must be declared with `async def`",
        ),
        ('extends="store"', 'extends="stor"', "did you mean 'store'"),
        ('name="gift-cards", extends="store"', 'name="store"', "2 packs are called 'store'"),
        ('extends="store"', 'extends="store", for_staff=True', "cannot set `for_staff`"),
        ("query_gift_card", "query_order", "has 2 tools query_order"),
        ("query_gift_card", "plan", "the engine uses the name"),
        ("query_gift_card", "query_card", r"recipe\.yaml:4: unknown tool 'query_gift_card'"),
    ],
)
def test_a_mistake_in_a_pack_is_named(copy, old, new, words):
    (copy / "__init__.py").write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(InvalidInput, match=words):
        Registry(Settings(pack_path=str(copy)))


def test_a_tool_that_is_not_async_is_named(copy):
    source = SOURCE.replace("async def", "def").replace("await ", "")
    (copy / "__init__.py").write_text(source, encoding="utf-8")
    with pytest.raises(InvalidInput, match="query_gift_card must be declared with `async def`"):
        Registry(Settings(pack_path=str(copy)))


def test_a_visitors_status_tool_may_not_be_offered_to_the_model(copy):
    visitors = (
        "from deskhand.sdk.visitors import Visitors\n"
        "PACK = Pack(visitors=Visitors(status_skill='s', status=query_gift_card,"
        " customer_at=None, address_of=None),"
    )
    source = SOURCE.replace("PACK = Pack(", visitors).replace('extends="store",', "")
    (copy / "__init__.py").write_text(source, encoding="utf-8")
    with pytest.raises(InvalidInput, match=r"take `Visitors\.status` out of `tools`"):
        Registry(Settings(pack_path=str(copy)))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            'extends="store"',
            'live=Live(priced=["query_gift_crad"])',
            "`Live.priced` names an unknown tool 'query_gift_crad'; did you mean 'query_gift_card'",
        ),
        (
            'extends="store"',
            'evidence=EvidenceRules(synonyms={"bank": {"sum": "amount"}})',
            "`EvidenceRules.synonyms` must map each field's name to one name",
        ),
        ('backend="gift_cards"', 'backend="gift_cards", each="card"', "has no argument 'card'"),
    ],
)
def test_a_declaration_that_could_never_apply_is_named(copy, old, new, words):
    source = "from deskhand.sdk.backends import EvidenceRules, Live\n" + SOURCE.replace(old, new)
    (copy / "__init__.py").write_text(source, encoding="utf-8")
    with pytest.raises(InvalidInput, match=words):
        Registry(Settings(pack_path=str(copy)))


async def _two(first, second): ...


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            {"procedure": Procedure(tools=(), check=lambda tasks: [], replan=_two, conclude=_two)},
            r"`Procedure.check`, which is called with \(Sequence, bool\)",
        ),
        (
            {"procedure": Procedure(tools=(), check=_two, replan=_two, conclude=_two)},
            "_two must be declared without `async`",
        ),
        ({"dialogue": Dialogue(revise=_two)}, r"_two\(first, second\) does not fit `Dialogue.rev"),
        ({"importers": {"cards": lambda job: 0}}, r"called with \(Context, Job\)"),
        (
            {"setup": Setup(files=[SetupFile("a.toml", "A", ["limit"], str)])},
            "`SetupFile.questions` lists `Ask`s, and was given a str",
        ),
    ],
)
def test_a_function_that_the_engine_could_not_call_is_named(fields, words):
    [problem] = problems_with_hooks(Pack(name="a", folder=ROOT, tools=(), **fields))
    assert re.search(words, problem)


def test_the_built_in_packs_functions_all_fit():
    for agent in Registry(Settings()).agents.values():
        assert not list(problems_with_hooks(agent.pack))


def test_a_wrong_path_or_malformed_wording_is_named(copy):
    with pytest.raises(InvalidInput, match="There is no pack at"):
        Registry(Settings(pack_path=str(copy / "wording")))
    (copy / "wording" / "more.yaml").write_text("hello: there")
    with pytest.raises(InvalidInput, match=r"more\.yaml: hello"):
        Registry(Settings(pack_path=str(copy)))


def test_a_worker_is_outdated_by_a_change_to_the_pack(copy):
    settings = Settings(pack_path=str(copy))
    before = stamp_of_additions(settings)
    Registry(settings)
    assert stamp_of_additions(settings) == before
    os.utime(copy / "skills" / "gift-card-balance" / "recipe.yaml", (1, 1))
    assert stamp_of_additions(settings) != before


async def test_an_erasure_reaches_the_tables_of_a_pack_that_extends_another(copy, open_shop):
    hook = """
from deskhand import Erased

async def erase(ctx):
    gone = await ctx.db.fetch("DELETE FROM gift_cards WHERE customer_id = $1 RETURNING 1", ctx.customer_id)
    return Erased(removed={"gift_cards": len(gone)})

PACK = Pack(erase=erase,"""
    (copy / "__init__.py").write_text(SOURCE.replace("PACK = Pack(", hook), encoding="utf-8")
    shop = await open_shop(pack_path=str(copy), with_worker=False)
    await shop.db.execute("INSERT INTO gift_cards VALUES ('c1002', 50, 'CNY')")
    receipt = await erase(shop.client, "c1002", wait=30)
    assert (receipt.removed["store.gift_cards"], receipt.kept["store.orders"]) == (1, 1)


def test_a_phrase_may_have_a_name_that_yaml_takes_for_a_boolean(copy):
    (copy / "wording" / "switch.yaml").write_text("switch: {on: Yes, off: No}", encoding="utf-8")
    phrases = Registry(Settings(pack_path=str(copy)))["store"].phrases
    assert [phrases[f"switch.{name}"]["en"] for name in ("on", "off")] == ["Yes", "No"]


async def test_a_wait_for_a_supervisor_is_foretold_and_then_names_its_amount(both):
    library = Shop(both.client, "library")
    assert (await library.ask("renew B-2")).reply.endswith("of B-2. Shall I go ahead?")
    offer = await library.ask("renew B-1", conversation="rare")
    assert "This needs a supervisor's approval." in offer.reply
    reply = (await library.ask("yes", conversation="rare")).reply
    assert reply.startswith("Your request for a renewal of B-1 is waiting for a supervisor")
    assert reply.endswith("If it is approved, $5 will be charged to your original payment.")


async def test_a_model_reads_before_a_default_reply_and_may_be_shown_a_dict(
    both, library_folder, open_shop, model
):
    question = "how busy will you be"
    assert (await Shop(both.client, "library").ask(question)).reply == "Ask at the desk."
    library = Shop((await open_shop(model=model, pack_path=str(library_folder))).client, "library")
    model.script(plan({"id": "f", "tool": "forecast", "args": {}}), {"renewals": 9}, summary())
    view = await library.ask(question, customer=None, staff="supervisor")
    assert [step.result for step in view.steps] == [{"renewals": 9}]


async def test_an_evaluation_takes_a_source_that_names_no_settings(both, monkeypatch):
    class Catalogue(Source): ...

    monkeypatch.setattr(Registry, "sources", lambda self: {"a": object(), "b": Catalogue()})
    assert without_sources(both.client).settings.pack_path == both.client.settings.pack_path
