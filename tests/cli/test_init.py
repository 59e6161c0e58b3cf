"""`deskhand init`, from an empty folder."""

import asyncio
import os
import re
import stat
import tomllib
from decimal import Decimal

import pytest
from dotenv import dotenv_values
from typer.testing import CliRunner

from deskhand.cli.app import app
from deskhand.cli.commands import init
from deskhand.cli.hooks import Hooks
from deskhand.packs.store.setup import SETUP
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.packs.store.backends.shopify.shop import ShopifyShop
from tests.packs.store.backends.woocommerce.shop import WooShop
from tests.support import ROOT, eventually
from tests.support.home import Home
from tests.support.model import error


@pytest.fixture
async def woo():
    shop = WooShop()
    await shop.start()
    yield shop
    await shop.stop()


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Runs it as far as writing its files. With `typed`, at a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(init, "_start", lambda *_: None)

    def run(*arguments, typed=None, exits=0, **variables):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "environ", {**os.environ, **variables})
            patch.setattr(init, "_has_a_terminal", lambda: typed is not None)
            lines = "".join(f"{line}\n" for line in typed or ())
            hooks = Hooks(ROOT / "worker.py", None, None, None)
            result = CliRunner().invoke(
                app, ["init", *arguments], lines, obj=hooks, catch_exceptions=False
            )
        assert result.exit_code == exits, result.output
        return result.output

    return lambda *arguments, **options: asyncio.to_thread(run, *arguments, **options)


def flags_for(shop):
    return [
        f"--{name.lower().replace('_', '-')}={value}" for name, value in shop.environment.items()
    ]


def toml(path):
    return tomllib.loads(path.read_text("utf-8"))


async def test_it_asks_again_until_an_answer_works_and_shows_no_secret(write, woo, tmp_path):
    wrong, mended = ["WooCommerce", woo.url, woo.key, "cs_wrong"], ["", "", "", woo.secret]
    name, address = 'Ann\'s "Quay" 港', "Returns, C:\\Mill Lane"
    rest = ["", name, "en", "a month", "30", address, "1,500", "£150", "Leeds", "Europe/London", ""]
    shown = await write(typed=["etsy", *wrong, *mended, *rest])
    assert "That does not work" in shown
    assert not any(secret in shown for secret in (woo.key, woo.secret, "cs_wrong"))
    assert dotenv_values(tmp_path / ".env") == woo.environment | {
        "DESKHAND_SHOP": "shop.toml",
        "DESKHAND_POLICY": "policy.toml",
        "DESKHAND_TIMEZONE": "Europe/London",
        "DESKHAND_HOME": "data",
    }
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    assert toml(tmp_path / "shop.toml") == {"name": name, "language": "en"}
    assert toml(tmp_path / "policy.toml") == {
        "returns": {"days": 30, "instructions": address},
        "limits": {"GBP": 150},
    }


@pytest.mark.parametrize(
    ("typed", "limits"),
    [
        ("99,50 €", {"EUR": 99.5}),
        ("USD 80", {"USD": 80}),
        ("$80", {"other": 80}),
        ("0", {"other": 0}),
    ],
)
async def test_a_limit_holds_for_the_currency_that_it_names(write, tmp_path, typed, limits):
    await write("--platform=files", f"--refund-limit={typed}")
    assert toml(tmp_path / "policy.toml")["limits"] == limits


async def test_the_pack_that_was_set_up_is_kept_for_other_shells(write, tmp_path):
    await write("--no-input", DESKHAND_PACK="workshop")
    assert "DESKHAND_PACK=workshop\n" in (tmp_path / ".env").read_text()


async def test_a_shop_of_files_is_not_asked_again_where_it_is(write):
    await write("--platform=files")
    assert "Wrote .env" in await write("--no-input")


def test_only_a_shop_of_files_is_told_to_import_them():
    assert "deskhand import orders" in init.next_steps(SETUP, {"platform": "files"})
    assert "import" not in init.next_steps(SETUP, {"platform": "shopify"})


async def test_a_users_files_and_lines_are_kept_unless_they_say_otherwise(write, woo, tmp_path):
    own = "# mine\nexport TAVILY_API_KEY='a b'\n\nSHOPIFY_SHOP=old\nSHOPIFY_ACCESS_TOKEN=shpat_1"
    (tmp_path / ".env").write_text(own)
    (tmp_path / "policy.toml").write_text("[returns]\ndays = 14\n")
    flags = ["--platform=woocommerce", *flags_for(woo), "--return-days=30"]
    assert "Kept policy.toml" in await write(*flags)
    first = (tmp_path / ".env").read_text()
    assert first.startswith(own.replace("\nSHOPIFY", "\n# SHOPIFY") + "\nWOOCOMMERCE_URL=")
    assert "DESKHAND_HOME" not in first  # its data stays where it was

    await write()
    await write(typed=[""] * 9)
    assert (tmp_path / ".env").read_text() == first
    assert toml(tmp_path / "policy.toml") == {"returns": {"days": 14}}
    await write(*flags, "--overwrite")
    assert toml(tmp_path / "policy.toml")["returns"]["days"] == 30


@pytest.mark.parametrize("limit", ["£150", "99.50", "none"])
async def test_a_file_that_is_replaced_keeps_the_earlier_answers(write, tmp_path, limit):
    shop, policy = tmp_path / "shop.toml", tmp_path / "policy.toml"
    terms = ["--return-days=30", "--return-instructions=4 Mill Lane", f"--refund-limit={limit}"]
    await write("--platform=files", "--name=Quay", "--language=zh", *terms)
    first = toml(shop), toml(policy)

    assert "[Quay]" in await write(typed=["files", "", "y", "", "", "y", "", "", "", "", ""])
    assert (toml(shop), toml(policy)) == first
    await write("--platform=files", "--overwrite", "--return-instructions=none")
    assert toml(shop) == first[0]
    assert toml(policy) == first[1] | {"returns": {"days": 30, "instructions": ""}}


@pytest.mark.parametrize("broken", ["[returns", "returns = 3", "[returns]\ndays = -1"])
async def test_a_broken_file_can_be_replaced(write, tmp_path, broken):
    (tmp_path / "policy.toml").write_text(broken)
    await write("--platform=files", "--overwrite")
    assert toml(tmp_path / "policy.toml")["returns"]["days"] == 7


async def test_a_models_key_is_tried_and_read_back_as_it_was_given(write, model, tmp_path, caplog):
    key, flags = (
        "a b'c\\d#e$f\"",
        ["--platform=files", "--model=scripted", f"--model-url={model.url}"],
    )
    model.script(error(401), {})
    assert "HTTP 401" in await write(*flags, "--model-key=wrong", exits=2)
    await write(*flags, f"--model-key={key}", OPENAI_API_KEY="another")
    assert model.headers[-1]["Authorization"] == f"Bearer {key}"
    assert "Unset OPENAI_API_KEY" in caplog.text
    assert dotenv_values(tmp_path / ".env")["OPENAI_API_KEY"] == key
    await write("--platform=files", "--model=none")
    assert "DESKHAND_MODEL" not in dotenv_values(tmp_path / ".env")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--platform is needed"),
        (["--platform=etsy"], "'shopify', 'woocommerce' or 'files'"),
        (["--shopify-shop=harbour"], "not SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET"),
        (["--platform=files", "--shopify-shop=harbour"], "--shopify-shop does not go"),
        (["--platform=files", "--return-days=-1"], "--return-days is wrong"),
        (["--platform=files", "--return-days=30 days"], "is wrong: give a whole number in digits"),
        (["--platform=files", "--refund-limit=NaN"], "--refund-limit is wrong"),
        (["--platform=files", "--refund-limit=-5"], "0 or more"),
        (["--platform=files", "--public-url=harbour"], "--public-url is wrong"),
        (["--platform=files", "--home=${X}"], "--home cannot be kept"),
    ],
)
async def test_a_mistake_is_named_and_nothing_is_written(write, tmp_path, flags, cause):
    assert cause in await write(*flags, exits=2)
    assert list(tmp_path.iterdir()) == []


async def test_a_wrong_key_is_caught_before_anything_is_written(write, woo, tmp_path):
    shown = await write(*flags_for(woo), "--woocommerce-key=ck_wrong", exits=2)
    assert "WOOCOMMERCE_KEY" in shown
    assert list(tmp_path.iterdir()) == []


async def test_it_has_every_flag_that_its_page_shows(write):
    page = (ROOT / "docs" / "shops.md").read_text("utf-8")
    section = page.partition("## 3. Run `init`")[2].partition("\n## ")[0]
    assert set(re.findall(r"--\w[\w-]*", section)) <= set((await write("--help")).split())
    assert "--shopify-shop" in section


@pytest.mark.slow
async def test_from_an_empty_folder_to_a_refund(tmp_path):
    admin, home = await ShopifyShop().start(), Home(tmp_path)
    del home.variables["DESKHAND_HOME"], home.variables["DESKHAND_POLICY"]  # `init` sets these
    admin.add_product("Harbour Mug", [Variant("MUG", "12.00")])
    number = admin.add_order("kim@example.com", [Item("MUG", "Harbour Mug", "12.00")])
    admin.scopes.remove("write_returns")

    def run(*arguments, **options):
        return asyncio.to_thread(home.json, *arguments, **options)

    try:
        first = await run("init", *flags_for(admin), "--return-instructions=To Mill Lane.", exits=1)
        assert any(
            "write_returns" in check["detail"]
            for check in first["checks"]
            if check["status"] == "failed"
        )
        admin.scopes.add("write_returns")
        again = await run("init")
        assert (again["written"], again["synced"][0]["count"]) == ([".env"], 1)
        assert "$12" in again["answer"]["reply"]
        assert (tmp_path / "data" / "postgres").is_dir()

        wish = f"Refund order {number}, I no longer need it"
        assert (
            "Mill Lane" in (await run("ask", wish, "--customer=kim@example.com", "--yes"))["reply"]
        )
        await eventually(lambda: admin.open_returns(number))
        admin.receive_return(number)
        await run("sync")
        assert await eventually(lambda: admin.paid_back(number)) == [Decimal("12.00")]
    finally:
        await run("down")
        await admin.stop()
