import json
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from deskhand.cli.app import app
from deskhand.cli.commands.staffing import _money_or_customer


@pytest.mark.parametrize(
    "line", ["staff add Ada --role boss", "staff role Ada boss", "import orders a.csv --dates boss"]
)
def test_a_wrong_choice_is_named_in_plain_words(line):
    result = CliRunner().invoke(app, line.split())
    assert result.exit_code == 2
    assert ": 'boss' is not one of" in result.output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ask hi --bogus", "No such option: --bogus"),
        ("trace", "Missing argument"),
        ("approvals approve a1", "Missing option '--by'"),
        ("stats --days many", "Invalid value for '--days'"),
        ("aks hi", "No such command"),
    ],
)
def test_a_wrong_call_is_json_too_if_that_was_asked_for(line, cause):
    result = CliRunner().invoke(app, [*line.split(), "--json"])
    assert result.exit_code == 2
    assert cause in json.loads(result.stdout)["error"]


def test_a_site_that_is_named_without_its_scheme_is_told_what_it_lacks(tmp_path):
    result = CliRunner().invoke(
        app,
        ["import", "knowledge", "www.shop.example/help", "--json"],
        obj=SimpleNamespace(worker_script=Path("worker.py")),
        env={"DESKHAND_HOME": str(tmp_path / "home")},
    )
    assert result.exit_code == 2
    assert "begin its address with https://" in json.loads(result.stdout)["error"]


def test_a_language_file_is_listed_before_it_is_filled_in(tmp_path):
    (tmp_path / "it.yaml").write_text('action: {ask: ""}', encoding="utf-8")
    result = CliRunner().invoke(
        app,
        ["languages", "list", "--json"],
        obj=SimpleNamespace(worker_script=Path("worker.py")),
        env={"DESKHAND_LANGUAGES": str(tmp_path), "DESKHAND_HOME": str(tmp_path / "home")},
    )
    assert {one["language"]: one["phrases"] for one in json.loads(result.stdout)}["it"] == 0


@pytest.mark.parametrize(
    ("amount", "row"),
    [
        ("0", ("For", "c1")),
        ("5.00", ("Amount", "5.00 EUR to c1")),
        ("-5.00", ("Amount", "5.00 EUR from c1")),
    ],
)
def test_an_approvals_card_says_which_way_money_moves_if_any_does(amount, row):
    entry = SimpleNamespace(to_customer=Decimal(amount), currency="EUR", customer_id="c1")
    assert _money_or_customer(entry) == row


def test_up_starts_nothing_for_a_pack_that_does_not_exist(home):
    assert "did you mean 'store'" in home.run("up", exits=2, DESKHAND_PACK="stroe").stderr
    assert not home.path.exists()
