import codecs
import re
import subprocess
import sys

import pytest

from deskhand.connectors import Connectors, stamp_of_connectors
from deskhand.connectors.config import ToolConfig
from deskhand.connectors.tools import args_model
from deskhand.conversation.planning import shortlist
from deskhand.core.errors import InvalidInput
from deskhand.packs.loading.loader import built_in_packs
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings
from tests.connectors.conftest import EXAMPLE
from tests.support import ROOT

PAGE = (ROOT / "docs" / "connectors.md").read_text(encoding="utf-8")
CLUB, _, SHOP = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def saved(folder, content):
    path = folder / "connectors.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_the_page_shows_the_example_as_it_is():
    assert EXAMPLE.read_text(encoding="utf-8") == SHOP


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "words"),
    [
        (CLUB, CLUB, "", 1, "no `backends`"),
        (CLUB, "read_only", "readonly", 12, "did you mean 'read_only'"),
        (CLUB, "${CLUB_TOKEN}", "abc123", 4, "looks secret"),
        (CLUB, "    mcp:", "    command: x\n    mcp:", 2, "exactly one of"),
        (
            CLUB,
            "\n      Authorization: Bearer ${CLUB_TOKEN}",
            " {会: ${KEY}}",
            4,
            "${NAME} in quotes",
        ),
        (CLUB, "backend: club", "backend: clb", 9, "did you mean 'club'"),
        (CLUB, "{card: id}", "{card: string}", 13, "write one of id, text"),
        (CLUB, "{card: id}", "{card: id, customer_id: id}", 13, "model may not choose"),
        (CLUB, "{number: $args.card}", "{number: $args.crad}", 14, "did you mean '$args.card'"),
        (CLUB, "{number: $args.card}", "{number: $args.card, k: $action.key}", 14, "unknown value"),
        (CLUB, "points: points}", "points: 'a..b'}", 17, "not JMESPath"),
        (CLUB, "points: points}", "points: 'a[?b == c]'}", 17, "Write 'c' in single quotes"),
        (CLUB, "{points} points", "{pts} points", 18, "{pts} is not one of its `result`"),
        (CLUB, "{points} points", "{points points", 18, "no partner"),
        (CLUB, "check: query_card", "owner: holder", 25, "comes too late"),
        (CLUB, "check: query_card", "check: search_knowledge", 25, "unknown read with an owner"),
        (CLUB, "    owner: holder\n", "    public: true\n", 25, "unknown read with an owner"),
        (CLUB, "why: optional text", "why: optional id", 25, "the why is the customer's"),
        (CLUB, "    check: query_card\n", "", 24, "staff have no customer id"),
        (CLUB, "  freeze_card:", "  summarize:", 20, "the engine uses the name"),
        (CLUB, "    check:", "    not_found_if: gone\n    check:", 25, "is for a read"),
        (SHOP, "    owner: buyer.id\n", "    public: true\n", 9, "name the field in `owner`"),
        (SHOP, "tracking_no:", "tracking:", 14, "did you mean 'tracking_no'"),
        (SHOP, "$action.minor_units", "100", 29, "must pay what was confirmed"),
        (SHOP, "      number: $args.order_id\n", "", 29, "never told the order_id"),
        (SHOP, "supervisor: false", "read_only: true", 28, "settles its `read_only`"),
        (SHOP, "  apply_refund:", "  exchange_items:", 25, "cannot be replaced"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_mistake_is_reported_with_its_line_and_remedy(tmp_path, text, old, new, line, words):
    assert old in text
    with pytest.raises(InvalidInput) as raised:
        Connectors(saved(tmp_path, text.replace(old, new, 1)), "store", built_in_packs())
    assert any(f":{line}: " in one and words in one for one in str(raised.value).splitlines())


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLUB.replace("\n", "\r\n").encode(),
        CLUB.encode("utf-16"),
        CLUB.encode("gb18030"),
    ],
    ids=["bom-crlf", "utf-16", "gb18030"],
)
def test_the_file_may_be_saved_by_any_editor(tmp_path, content):
    connectors = Connectors(saved(tmp_path, content), "store", built_in_packs())
    assert connectors.links["freeze_card"].config.say["zh"] == "冻结会员卡 {card}"


def test_the_planner_is_offered_a_tool_that_no_skill_leads_to(tmp_path, monkeypatch):
    monkeypatch.setattr(shortlist, "MOST_TOOLS", 15)
    agent = Registry(Settings(connectors=saved(tmp_path, CLUB)))["store"]
    likely = ["diagnose-fault", "order-inquiry", "process-refund", "iot-bundle"]
    shown = shortlist.for_a_request(agent, "我有多少积分", [], likely, is_guest=False).tools
    assert (len(shown), "query_card" in [tool.name for tool in shown]) == (15, True)


def test_loading_needs_no_secret_no_backend_and_none_of_their_libraries(tmp_path):
    code = (
        "import sys; from deskhand.packs.loading.registry import Registry, Settings;"
        f"desk = Registry(Settings(connectors={str(saved(tmp_path, CLUB))!r}))['store'];"
        "assert 'query_card' in desk.tools and 'mcp' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_worker_is_outdated_by_an_edit_or_a_new_secret(tmp_path, monkeypatch):
    path = saved(tmp_path, CLUB)
    stamps = [stamp_of_connectors(path)]
    monkeypatch.setenv("CLUB_TOKEN", "rotated")
    stamps.append(stamp_of_connectors(path))
    stamps.append(stamp_of_connectors(saved(tmp_path, CLUB + "    supervisor: false\n")))
    assert len(set(map(str, stamps))) == 3


@pytest.mark.parametrize("amount", ["$action.minor_units", "$action.amount"])
def test_a_goodwill_may_send_its_amount_as_a_refund_does(tmp_path, amount):
    text = SHOP.replace("apply_refund", "give_goodwill").replace("      skus: $args.skus\n", "")
    path = saved(tmp_path, text.replace("$action.minor_units", amount))
    assert "give_goodwill" in Connectors(path, "store", built_in_packs()).links


def test_a_list_of_choices_may_be_optional():
    args = args_model(ToolConfig(backend="club", args={"why": "optional [lost, 'a, b', no]"}))
    assert [args(**given).why for given in ({}, {"why": "a, b"}, {"why": "no"})] == [
        None,
        "a, b",
        "no",
    ]
    with pytest.raises(ValueError, match="why"):
        args(why="stolen")
