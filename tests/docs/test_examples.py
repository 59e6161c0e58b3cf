"""The examples that need no terminal, each given to the code that would read it."""

import io
import json
import logging
import re
import shlex
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from dotenv import dotenv_values
from pydantic_core import to_json
from standardwebhooks import Webhook, WebhookVerificationError

from deskhand.cli.app import COMMANDS, load_command
from deskhand.core.contracts import Installation
from deskhand.core.events import Entry, Replied
from deskhand.core.events.webhook_events import body_of
from deskhand.importing.job import Job
from deskhand.ops.data_import import importer_for, run_import
from deskhand.ops.telemetry.logs import Formatter
from deskhand.packs.loading.registry import Registry
from deskhand.packs.store.policy.figures import default_policy, policy_for
from deskhand.settings import Settings, load_settings
from deskhand.settings.shop import read_shop
from deskhand.web.tokens import Tokens
from tests.docs.pages import BLOCKS, PAGES, inline_of
from tests.support import ROOT
from tests.support.settings import variables

KINDS = set()


def examples(*kinds):
    KINDS.update(kinds)
    blocks = [block for block in BLOCKS if block.mark("read as") in kinds]
    assert blocks, f"No example is read as {kinds}"
    return pytest.mark.parametrize("block", blocks, ids=str)


def saved(block, folder, name):
    (folder / name).write_text(block.text, encoding="utf-8")
    return folder / name


def executed(block, **names):
    exec(compile(block.text, str(block), "exec"), names)
    return names


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_every_block_is_tested_or_says_why_not(block):
    if test := block.mark("tested in"):
        assert block.page.removeprefix("docs/") in (ROOT / test).read_text(encoding="utf-8")
    elif kind := block.mark("read as"):
        assert kind in KINDS
    elif not (block.is_run or block.file_name or block.mark("not run")):
        files = (path for path in (ROOT / "examples").rglob("*") if path.is_file())
        assert (
            block.language == "mermaid"
            or (block.is_shell and _calls_in(block.text))
            or any(block.text.encode() in path.read_bytes() for path in files)
        ), "tests/docs/pages.py says how to mark it"


def _calls_in(text):
    """The words after each `deskhand` that is a command, and not a user's or a folder's name."""
    calls = re.findall(r"(?<![\w/.=-])(?<!-U )deskhand +((?:\"[^\"]*\"|[^\n\"#)>&;])+)", text)
    return [shlex.split(re.sub(r"[\[\]]", "", call)) for call in calls]


def _mistakes_in(words):
    """In prose, `a|b` stands for each of them, and arguments may be left out."""
    name, *rest = words
    if name in ("--help", "--version", "COMMAND", "…"):
        return []
    if name not in COMMANDS:
        return [name]
    commands = [load_command(name)]
    if rest and (group := getattr(commands[0], "commands", None)):
        if unknown := set(rest[0].split("|")) - set(group):
            return sorted(unknown)
        commands = [group[one] for one in rest[0].split("|")]
    return [
        word
        for word in rest
        for command in commands
        if word.startswith("--")
        and word != "--help"
        and not any(
            word in (*parameter.opts, *parameter.secondary_opts) for parameter in command.params
        )
    ]


@pytest.mark.parametrize("page", PAGES)
def test_every_command_and_option_exists(page):
    lines = [
        command
        for block in BLOCKS
        if block.page == page and block.is_shell
        for command, _ in block.commands()
    ]
    for span in inline_of(page, "code_inline"):
        name, _, rest = span.content.partition(" ")
        lines.append(f"deskhand {span.content}" if name in COMMANDS and rest else span.content)
    calls = [call for line in lines for call in _calls_in(line)]
    assert [(call, wrong) for call in calls if (wrong := _mistakes_in(call))] == []


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ("docker compose exec api deskhand rebuilt", "rebuilt"),
        ("deskhand work list|shown", "shown"),
        ('echo "$(deskhand token --name Sam)"', "--name"),
        ('deskhand approvals reject ID --note "a #1" [--at-once]', "--at-once"),
    ],
)
def test_a_wrong_command_or_option_would_be_noticed(line, mistake):
    assert [_mistakes_in(call) for call in _calls_in(line)] == [[mistake]]


@examples("settings")
def test_settings_load(block, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    given = dotenv_values(stream=io.StringIO(block.text))
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    load_settings()
    assert set(given) <= set(variables())


@examples("shop")
def test_a_shops_file_loads(block, tmp_path):
    assert read_shop(Settings(shop=saved(block, tmp_path, "shop.toml"))).name


@examples("policy")
def test_a_policy_loads(block, tmp_path):
    assert policy_for(Settings(policy=saved(block, tmp_path, "policy.toml"))) != default_policy()


@examples("connectors")
def test_connectors_load(block, tmp_path):
    registry = Registry(Settings(connectors=saved(block, tmp_path, "connectors.yaml")))
    assert set(registry["store"].tools) > set(Registry(Settings())["store"].tools)


@examples("language")
def test_a_language_file_loads(block, tmp_path):
    registry = Registry(Settings(languages=saved(block, tmp_path, "it.yaml")))
    assert any("it" in texts for texts in registry["store"].phrases.values())


@examples("products", "orders", "customers", "knowledge")
async def test_a_file_imports_with_no_problem(block, shop, tmp_path):
    agent, importer = importer_for(shop.client.registry, block.mark("read as"), "store")
    job = Job(saved(block, tmp_path, "example.csv" if block.language == "csv" else "example.md"))
    report = await run_import(shop.db, agent, importer, job, dry_run=True)
    assert report.imported
    assert report.problems == []


@examples("plan")
async def test_a_plan_runs(block, open_shop):
    shop = await open_shop()
    view = await shop.ask(json.loads(block.text)["steps"])
    assert {step.status for step in view.steps} == {"waiting" if view.actions else "done"}


@examples("work order")
async def test_a_work_order_is_quoted(block, open_shop):
    shop = await open_shop()
    shop.pack = "workshop"
    route = shop.client.registry["workshop"].pack.routes[0]
    plan = route.plan(route.body.model_validate_json(block.text))
    view = await shop.ask(plan.model_dump(exclude_unset=True)["steps"], customer=None, staff="Sam")
    assert view.status == "needs_confirmation"


@examples("erase function")
async def test_an_erase_function_counts_what_it_deletes(block, shop):
    async with shop.db.acquire() as db, db.transaction():
        await db.execute(
            "SAVEPOINT untouched; CREATE SCHEMA gifts; "
            "CREATE TABLE gifts.notes AS SELECT unnest('{ann, ann, bob}'::text[]) AS customer_id"
        )
        context = replace(shop.client.registry["store"].context(db), customer_id="ann")
        erased = await executed(block)["erase"](context)
        await db.execute("ROLLBACK TO untouched")
    assert erased.removed == {"notes": 2}


@examples("token")
def test_a_token_is_accepted(block, monkeypatch):
    secret = "s" * 32
    monkeypatch.setenv("DESKHAND_TOKEN_SECRET", secret)
    assert Tokens(secret).read(executed(block)["token"]).customer_id == "c1001"


@examples("webhook")
def test_a_webhook_has_the_fields_that_are_sent(block):
    shown = json.loads(block.text)
    data = shown["data"]
    reply = Replied(id="1", status=data["status"], text=data["reply"], by=data["by"])
    place = {name: data[name] for name in ("conversation_id", "request_id", "seq")}
    entry = Entry(**place, at=shown["timestamp"], event=reply)
    sent = body_of(shown["type"], entry, data["customer_id"], Installation(id="shop"))
    assert json.loads(to_json(sent)) == shown


@examples("webhook receiver")
def test_a_receiver_tells_a_signed_webhook_from_a_forged_one(block):
    secret, now, body = "whsec_" + "A" * 32, datetime.now(UTC), '{"type": "reply.late"}'
    headers = {
        "webhook-id": "msg_1",
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign("msg_1", now, body),
    }
    assert executed(block, secret=secret, raw_body=body, headers=headers)["event"]["type"]
    with pytest.raises(WebhookVerificationError):
        executed(block, secret=secret, raw_body="{}", headers=headers)


@examples("log line")
def test_a_log_line_begins_with_the_fields_that_all_have(block):
    shown = json.loads(block.text)
    record = logging.LogRecord(shown["logger"], logging.INFO, "", 0, shown["message"], (), None)
    record.created = datetime.fromisoformat(shown["time"]).timestamp()
    written = json.loads(Formatter(shown["role"], redact=True).format(record))
    assert list(written.items()) == list(shown.items())[: len(written)]
