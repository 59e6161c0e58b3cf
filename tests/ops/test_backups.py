"""A restored installation carries on, and repeats nothing that was done after its backup."""

import asyncio
import contextlib
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

import worker
from deskhand.actions import restored
from deskhand.core.actions import Finding, Report
from deskhand.core.errors import DeskhandError
from deskhand.db import migrate
from deskhand.desk import unknown_outcomes
from deskhand.desk.work import report_work, waiting_work
from deskhand.ops import backups
from deskhand.ops.backups import files
from deskhand.ops.backups.programs import without_secret
from deskhand.runtime.client import connect
from tests.connectors.conftest import example, running_system, written  # noqa: F401
from tests.packs.store.backends import holders
from tests.packs.store.backends.test_contract import LAMP, MUGS
from tests.packs.workshop.conftest import Q5_BRAKES, Workshop, report_of
from tests.support.shop import Shop, execute, refund

KIM = "kim@example.com"
RECEIVED = Report(outcome="received", by="warehouse")


async def backed_up(shop, folder):
    path = folder / "shop.backup"
    await backups.back_up(shop.client.settings, shop.client.addresses.database_url, path)
    return path


async def restore(client, url, path, old_url=None):
    label = backups.check(path, client.registry.migrations)
    return await backups.restore(client.settings, client.registry, url, path, label, old_url)


@contextlib.asynccontextmanager
async def restored_from(path, old, servers):
    """On the same Temporal, which still has the old installation's workflows."""
    addresses = await servers.new_database(template="template1")
    await restore(old.client, addresses.database_url, path)
    async with (
        connect(old.client.settings, old.client.registry, addresses) as client,
        worker.running(client),
    ):
        yield Shop(client, "store")


@pytest.mark.parametrize("platform", holders.PLATFORMS.values(), ids=holders.PLATFORMS)
async def test_a_refund_that_a_shop_paid_after_the_backup_is_not_paid_again(
    servers, tmp_path, platform
):
    """Each is for one of two mugs, so policy alone would allow it a second time."""
    async with (
        holders.running(platform()) as admin,
        servers.shop(with_worker=False, policy=None, **admin.environment) as old,
    ):
        numbers = [admin.add_order(KIM, [LAMP, MUGS]) for _ in range(3)]
        async with worker.running(old.client):
            asked = [old.ask([refund(one, "MUG")], customer=KIM, yes=True) for one in numbers]
            views = [await old.until(v, "awaiting_report") for v in await asyncio.gather(*asked)]
            paid, by_hand, unpaid = views
            path = await backed_up(old, tmp_path)
            await report_work(old.client, paid.actions[0].id, RECEIVED)
            await old.until(paid, "done")
            admin.refund_by_hand(numbers[1], {"MUG": 1})

        async with restored_from(path, old, servers) as new:
            assert "$9.72 has been sent back" in (await new.until(paid, "done")).reply
            assert all("from a backup" in one.caution for one in await waiting_work(new.client))
            for view in (by_hand, unpaid):
                await report_work(new.client, view.actions[0].id, RECEIVED)
            await new.until(unpaid, "done")
            await new.until(by_hand, "unknown")
        assert [admin.paid_back(one) for one in numbers] == [[Decimal("9.72")]] * 3


async def test_messages_and_procedures_carry_on_and_a_person_checks_a_connectors_writes(
    servers,
    tmp_path,
    running_system,  # noqa: F811
    monkeypatch,
):
    system = running_system
    async with servers.shop(with_worker=False, connectors=written(tmp_path, example())) as old:
        workshop = Workshop(old.client, "workshop")
        async with worker.running(old.client):
            repair = await workshop.report(await workshop.start(Q5_BRAKES), "done")
            repair = await workshop.report(repair, "failed", items=["brake-discs"])
        numbers = [system.order(), system.order()]
        messages = [old.message([refund(one, "KET-1")], yes=True) for one in numbers]
        paid, unpaid = [await old.client.view(await old.client.accept(one)) for one in messages]
        path = await backed_up(old, tmp_path)
        assert path.stat().st_mode & 0o777 == 0o600
        with pytest.raises(DeskhandError, match="nothing was restored"):
            await restore(old.client, old.client.addresses.database_url, path)
        # The backend has paid one, shows nothing of it on the order, and has forgotten its key.
        system.refunds.append({"number": numbers[0], "cents": 4510, "key": None})
        monkeypatch.setattr(restored, "KEY_IS_TRUSTED_FOR", timedelta(0))

        async with restored_from(path, old, servers) as new:
            workshop = Workshop(new.client, "workshop")
            repair = await workshop.finish(repair)
            assert report_of(repair)["status"] == "ready"
            assert report_of(repair)["steps"][-1]["outcome"] == "done"
            assert await new.db.fetchval("SELECT count(*) FROM workshop.jobs") == 2
            for view, was_made in ((paid, True), (unpaid, False)):
                [action] = (await new.until(view, "unknown")).actions
                finding = Finding(was_made=was_made, by="supervisor")
                await unknown_outcomes.settle(new.client, action.id, finding)
                await new.until(view, "done")
        assert [system.paid(one) for one in numbers] == [[4510], [4510]]


async def test_a_connectors_refund_that_its_order_now_shows_is_not_called_refused(
    servers,
    tmp_path,
    running_system,  # noqa: F811
):
    system, connectors = running_system, written(tmp_path, example())
    async with servers.shop(with_worker=False, policy=None, connectors=connectors) as old:
        numbers = [system.order(), system.order()]
        async with worker.running(old.client):
            asked = [old.ask([refund(one, "KET-1")], yes=True) for one in numbers]
            views = [await old.until(v, "awaiting_report") for v in await asyncio.gather(*asked)]
            path = await backed_up(old, tmp_path)
        system.orders[numbers[0]]["refunded_cents"] = 6108
        del system.orders[numbers[1]]

        async with restored_from(path, old, servers) as new:
            for view in views:
                await report_work(new.client, view.actions[0].id, RECEIVED)
                told = await new.until(view, "unknown")
                assert "I cannot tell whether" in told.reply
                finding = Finding(was_made=True, by="supervisor")
                await unknown_outcomes.settle(new.client, told.actions[0].id, finding)
                assert "$45.10" in (await new.until(view, "done")).reply
        assert [system.paid(one) for one in numbers] == [[], []]


async def test_a_cancellation_an_exchange_and_a_return_carry_on_and_are_made_once(
    servers, tmp_path
):
    def write(tool, **args):
        return [{"id": "only", "tool": tool, "args": args}]

    async with servers.shop(with_worker=False, policy=None) as old:
        new_sku = await old.db.fetchval(
            "SELECT sku FROM store.products WHERE sku LIKE 'WATCHFIT-%' AND sku <> 'WATCHFIT-BLACK' AND stock > 0"
        )
        swap = write(
            "exchange_items",
            order_id="88237",
            skus=["WATCHFIT-BLACK"],
            new_skus=[new_sku],
            reason="faulty",
        )
        stock = "SELECT stock FROM store.products WHERE sku = $1"
        before = await old.db.fetchval(stock, new_sku)
        async with worker.running(old.client):
            offer = await old.ask(write("cancel_order", order_id="88235"))
            exchange = await old.until(await old.ask(swap, yes=True), "awaiting_report")
            returned = await old.until(
                await old.ask([refund("88232")], yes=True), "awaiting_report"
            )
            path = await backed_up(old, tmp_path)

        async with restored_from(path, old, servers) as new:
            await new.ask("yes", conversation=offer.conversation_id)
            await new.decide(await new.until(offer, "awaiting_approval"))
            await new.until(offer, "done")
            for view in (exchange, returned):
                await report_work(new.client, view.actions[0].return_number, RECEIVED)
                await new.until(view, "done")
            assert [one for one in await new.ledger() if Decimal(one[1])] == [
                ("88235", "699.00"),
                ("88232", "299.00"),
            ]
            assert await new.db.fetchval(stock, new_sku) == before - 1


async def test_an_older_backup_is_migrated_and_a_failed_restore_leaves_nothing(
    servers, shop, tmp_path
):
    client = shop.client
    source, target = [await servers.new_database(template="template1") for _ in range(2)]
    statements = [
        "CREATE SCHEMA deskhand; CREATE TABLE deskhand.migrations (part text, name text, applied_at date)"
    ]
    for one in sorted(migrate.ENGINE_MIGRATIONS.glob("000*.sql")):
        statements.append(one.read_text())
        statements.append(f"INSERT INTO deskhand.migrations VALUES ('engine', '{one.name}')")
    await execute(source.database_url, ";\n".join(statements))
    path, cut = tmp_path / "old.backup", tmp_path / "cut.backup"
    label = await backups.back_up(client.settings, source.database_url, path)
    with files.writing(cut, label) as file:
        file.write_bytes(path.read_bytes().rpartition(b"\nDeskhand backup")[0][:-40])
    with pytest.raises(DeskhandError, match="pg_restore failed"):
        await restore(client, target.database_url, cut)
    assert (await restore(client, target.database_url, path)).staff == []


def a_backup(path, *migrations):
    label = files.Label(
        made_at=datetime.now(UTC), installation="a", postgres=18, migrations=migrations
    )
    with files.writing(path, label) as file:
        file.write_bytes(b"PGDMP" + bytes(500))
    return path


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "not a file that"),
        (lambda whole: b"sku,name\n", "not a file that"),
        (lambda whole: whole[:300], "cut short"),
        (lambda whole: whole[:-1], "damaged"),
        (lambda whole: whole[:100] + b"x" + whole[101:], "damaged"),
    ],
)
def test_a_spoilt_file_is_refused(tmp_path, spoil, cause):
    path = a_backup(tmp_path / "backup")
    backups.check(path, {})
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(DeskhandError, match=cause):
        backups.check(path, {})


def test_a_newer_releases_backup_is_refused(tmp_path):
    backups.check(a_backup(tmp_path / "backup", ("gifts", "0001_notes.sql")), {})
    with pytest.raises(DeskhandError, match=r"newer Deskhand \(9999_later.sql\)"):
        backups.check(a_backup(tmp_path / "backup", ("engine", "9999_later.sql")), {})


def test_only_a_whole_backup_replaces_a_file_and_only_another_backup(tmp_path):
    path, other = a_backup(tmp_path / "backup"), tmp_path / ".env"
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt), files.writing(path, files.label_of(path)):
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
    other.write_text("KEY=1")
    with pytest.raises(DeskhandError, match="is not a backup"):
        a_backup(other)


@pytest.mark.parametrize(
    ("url", "bare"),
    [
        ("postgresql://me:p%40ss@db:5/shop?sslmode=require", "me@db:5/shop?sslmode=require"),
        ("postgresql:///shop?password=p%40ss&host=/run", "/shop?host=/run"),
    ],
)
def test_a_password_is_kept_out_of_a_programs_arguments(url, bare):
    assert without_secret(url) == (f"postgresql://{bare}", "p@ss")
