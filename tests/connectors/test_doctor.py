import sys

import pytest

from deskhand.ops.doctor import examine
from deskhand.ops.embedded.services import Services
from deskhand.settings import Settings
from tests.connectors.conftest import example, keyless, written
from tests.llm.test_model_check import A_SOUND_MODEL
from tests.support import ROOT
from tests.support.home import Home
from tests.support.model import error


@pytest.fixture
def checks(tmp_path):
    async def run(config=None, **options):
        options |= {"connectors": written(tmp_path, config)} if config else {}
        settings = Settings(home=tmp_path / "home", **options)
        found = await examine(settings, Services(settings, ROOT / "worker.py"))
        return {check.name: f"{check.status}: {check.detail}" for check in found}

    return run


async def test_a_sound_installation_lacks_only_its_return_address(
    checks, shop, system, club, model
):
    config, addresses = example(), shop.client.addresses
    config["backends"]["club"] = {"mcp": club.url}
    model.script(*A_SOUND_MODEL)
    found = await checks(
        config,
        TEMPORAL_ADDRESS=addresses.temporal,
        DATABASE_URL=addresses.database_url,
        model="scripted",
        OPENAI_BASE_URL=model.url,
    )
    assert {"temporal", "postgres", "worker", "model", "tool apply_refund"} < found.keys()
    assert [name for name, line in found.items() if not line.startswith("ok")] == ["returns"]
    assert "no return address" in found["returns"]
    assert found["write apply_refund"] == "ok: carried out by a backend"
    assert "freeze_card(number, member, key, why?)" in found["backend club"]
    assert (system.posts, club.calls) == (0, [])


async def test_each_fault_is_named_with_its_remedy(checks, system, club, model, tmp_path):
    config = keyless()
    send = {"number": "$args.order_id", "cents": "$action.amount", "resaon": "$args.reason"}
    config["tools"]["cancel_order"] = {"backend": "shop", "call": "createRefund", "send": send}
    config["tools"]["query_order"]["call"] = "getOrders"
    config["backends"] |= {
        "unset": {"mcp": club.url, "headers": {"X-Key": "${NO_SUCH_KEY}"}},
        "astray": {"mcp": club.url + "x"},
        "missing": {"command": [str(tmp_path / "no-such-program")]},
        "crashing": {"command": [sys.executable, "-c", "raise SystemExit('no licence')"]},
        "undocumented": {"openapi": "no-such.yaml"},
    }
    model.script(error(401))
    found = await checks(config, model="scripted", OPENAI_BASE_URL=model.url)
    for name, status, words in (
        ("postgres", "failed", "Run `deskhand up`"),
        ("model", "failed", "the API key was refused"),
        ("tool query_order", "failed", "did you mean 'getOrder'"),
        ("tool cancel_order", "failed", "send $action.minor_units"),
        ("tool cancel_order", "failed", "unknown parameter 'resaon'"),
        ("tool apply_refund", "warning", "A lost reply will need a person"),
        ("backend unset", "failed", "NO_SUCH_KEY is not set"),
        ("backend astray", "failed", "HTTP 404"),
        ("backend missing", "failed", "No such file"),
        ("backend crashing", "failed", "run its `command` yourself"),
        ("backend undocumented", "failed", "check `openapi`"),
    ):
        assert found[name].startswith(status)
        assert words in found[name]


@pytest.mark.slow
def test_the_command_goes_on_past_a_broken_file_and_starts_nothing(tmp_path):
    home = Home(tmp_path, DESKHAND_CONNECTORS=str(written(tmp_path, {"tool": {"a": 1}})))
    report = home.json("doctor", exits=1)
    assert not report["ok"]
    assert "did you mean 'tools'" in report["checks"][0]["detail"]
    assert [check["name"] for check in report["checks"][1:]] == ["temporal", "postgres", "model"]
    assert not home.path.exists()


async def test_a_default_pack_that_does_not_exist_fails(checks):
    assert "DESKHAND_PACK" not in await checks(pack="workshop")
    found = await checks(pack="worksop")
    assert found["DESKHAND_PACK"] == "failed: unknown pack 'worksop'; did you mean 'workshop'?"


async def test_a_misspelt_setting_is_named_with_the_one_that_was_meant(checks, monkeypatch):
    meant = {
        "DESKHAND_POLICY_FILE": "DESKHAND_POLICY",
        "DESKHAND_DRAFT": "DESKHAND_DRAFTS",
        "DESKHAND_DATABASE_URL": "DATABASE_URL",
    }
    for variable in (*meant, "DESKHAND_WAREHOUSE_LOGIN"):
        monkeypatch.setenv(variable, "x")
    monkeypatch.setenv("DESKHAND_MARKET_DESTINATION", "US")
    monkeypatch.setenv("DESKHAND_MODLE", "")
    assert {name: line for name, line in (await checks()).items() if "no setting" in line} == {
        variable: f"warning: It is no setting. Did you mean {setting}?"
        for variable, setting in meant.items()
    }


async def test_a_goodwill_is_not_said_to_be_for_customers(checks, system):
    config = example()
    config["tools"]["give_goodwill"] = config["tools"].pop("apply_refund")
    del config["tools"]["give_goodwill"]["send"]["skus"]
    assert (await checks(config))["tool give_goodwill"] == "ok: a write, for staff only"
