"""A workshop's own files."""

import csv
from datetime import UTC, datetime

import pytest
from openpyxl import Workbook

from deskhand.core.errors import InvalidInput
from deskhand.desk.work import stop_work
from deskhand.knowledge.documents import read_document
from deskhand.knowledge.storage import store_document
from tests.packs.workshop.conftest import Workshop, repair, results
from tests.packs.workshop.garage import FILES, filled_in, imported
from tests.support.model import call

TABLES = "terms vehicles history operations parts substitutes operation_parts technicians bays"


@pytest.fixture(scope="module")
async def garage(servers, tmp_path_factory):
    """It was the demo first."""
    async with servers.shop(timezone="Europe/London") as shop:
        report = await imported(shop.client, filled_in(shop.client, tmp_path_factory.mktemp("own")))
        assert (report.problems, report.notes[-1]) == ([], "The demo workshop has been removed.")
        yield Workshop(shop.client, "workshop")


@pytest.fixture
def load(garage, tmp_path):
    async def loaded(files, **options):
        for old in tmp_path.iterdir():
            old.unlink()
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return await imported(garage.client, tmp_path, **options)

    return loaded


async def test_a_manual_with_no_sections_is_quoted_by_its_title(garage, tmp_path):
    notes = tmp_path / "wipers.md"
    notes.write_text("# Wiper blades\nLift the arm to check the rubber.\n", encoding="utf-8")
    await store_document(garage.db, "workshop", read_document("wipers.md", notes))
    view = await garage.ask("How do I check a wiper blade?")
    assert view.reply.startswith("**Wiper blades.** Lift the arm")


async def test_a_diagnosis_reads_what_the_manuals_say_of_the_model(garage, tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text(
        "# Notes\n## Skoda Octavia\nA knock is mostly a drop link.\n", encoding="utf-8"
    )
    await store_document(garage.db, "workshop", read_document("notes.md", notes))
    view = await garage.ask(
        [{"id": "read"} | call("diagnose_vehicle", vehicle="Octavia", symptom="clonks on humps")]
    )
    [read] = results(view, "diagnose_vehicle")
    assert read["make_and_model"] == "2020 Skoda Octavia"
    assert ["drop link" in one["text"] for one in read["passages"]] == [True]


def test_after_a_stop_the_chat_does_not_tell_the_adviser_to_wait(garage):
    assert "go on writing" in garage.client.registry["workshop"].voice("en")("page.chat.withStaff")


async def everything(shop):
    query = "SELECT t::text FROM workshop.{} t ORDER BY 1"
    return {name: await shop.db.fetch(query.format(name)) for name in TABLES.split()}


async def test_nothing_of_the_demo_stays_or_comes_back(garage):
    before = await everything(garage)
    await garage.client.load_demo()
    agent = garage.client.registry["workshop"]
    assert await agent.pack.new_demo_record(agent.context(garage.db)) == ""
    assert await everything(garage) == before
    assert [len(rows) for rows in before.values()] == [1, 2, 1, 4, 5, 1, 5, 2, 2]
    assert "nothing on that" in (await garage.ask("How do I check a wheel bearing?")).reply


async def test_a_workbook_with_other_headings_gives_the_same(garage, tmp_path):
    before, book = await everything(garage), Workbook()
    book.active.title = "Read me"
    for name, text in FILES.items():
        sheet = book.create_sheet(name.removesuffix(".csv").replace("_", " ").title())
        text = (
            text.replace("plate,", "Reg No,")
            .replace("KX19 TZP", "kx19tzp")
            .replace("price", "Preis")
        )
        for row in [["Walsh Motors"], *csv.reader(text.splitlines())]:
            sheet.append(row)
    book["Parts"]["G2"] = "Cost"
    book.save(tmp_path / "garage.xlsx")
    (tmp_path / "manual.pdf").touch()
    report = await imported(garage.client, tmp_path, columns={"parts.price": "Preis"})
    assert (report.problems, await everything(garage)) == ([], before)
    for words in ("garage.xlsx, sheet Read me", "manual.pdf", "Columns not read: Cost"):
        assert any(words in note for note in report.notes)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("parts.csv", "sku,name,price,stock\nX,Oil,€9,1", "parts.csv, price: '€9' is not in GBP"),
        ("parts.csv", "sku,name,price,stock\nX,Oil,9,4.5", "'4.5' is not a whole number"),
        ("parts.csv", "sku,name,price,stock\nX,Oil,9,1\nx,Oil,8,1", "row 2 has it too"),
        ("parts.csv", "sku,name,price,stock,substitutes\nX,Oil,9,1,Y", "substitute 'Y' of X"),
        ("stock.csv", "sku,stock\nX,1", "a new part, so it needs a name and a price"),
        ("history.csv", "plate,date,work\nZZ1,2026-01-01,Oil", "there is no plate 'ZZ1'"),
        ("operation_parts.csv", "operation,sku\nCOIL,NONE-1", "there is no part 'NONE-1'"),
        ("terms.csv", "rate,opens,closes,days\n80,8,5pm,Weekdays", "'Weekdays' is not a day"),
    ],
)
async def test_one_wrong_row_is_named_and_nothing_is_stored(garage, load, name, text, words):
    before = await everything(garage)
    report = await load({"bays.csv": "bay\nPit", name: text})
    [problem] = report.problems
    assert (words in problem.message, report.imported) == (True, 0)
    assert await everything(garage) == before


async def test_prices_on_file_do_not_change_their_currency(load):
    with pytest.raises(InvalidInput, match="prices on file are in GBP"):
        await load({"terms.csv": FILES["terms.csv"].replace("GBP", "EUR")})


async def test_a_heading_that_may_be_the_price_is_not_passed_over(load):
    with pytest.raises(InvalidInput, match=r"--column parts\.price=HEADING"):
        await load({"parts.csv": "sku,name,Preis,stock\nIC-210,Coil,50,1"})


async def test_a_second_import_keeps_what_is_reserved_and_what_it_leaves_out(garage, load):
    view = await garage.start("Replace all four coils on kx19tzp")
    assert "Replace ignition coil × 4" in view.reply
    assert "£272.40" in view.reply
    status = await garage.ask("Which work orders are open?")
    assert next(f.value for f in status.facts if f.field == "promised_time") in status.reply
    report = await load(
        {
            "Stock June.csv": "Part No;Description;Price;Qty\nIC-210;Coil;50,00;10\nBP-310;Pads;58;0",
            "technicians.csv": "name,away_until\nPriya Shah,\nTom Walsh,2099-06-01",
            "bays.csv": "bay\nRamp 2",
        }
    )
    assert "These bays are not in the file, and get no new work: Ramp 1." in report.notes
    assert (await garage.stock())["IC-210"] == 6
    for text, free in (
        ("sku,stock\nIC-210,9", 5),
        ("sku,price\nIC-210,55", 5),
        ("sku,stock\nIC-210,10", 6),
    ):
        assert (await load({"parts.csv": text})).problems == []
        assert (await garage.stock())["IC-210"] == free
    assert await garage.db.fetchval("SELECT price FROM workshop.parts WHERE sku = 'IC-210'") == 55
    assert await garage.held() == ["IC-210", "Priya Shah", "Ramp 1"]
    assert await garage.db.fetchval("SELECT substitute FROM workshop.substitutes") == "BP-311"
    back = await garage.db.fetchval("SELECT upper(during) FROM workshop.leave")
    assert back == datetime(2099, 6, 1, 23, tzinfo=UTC)

    await stop_work(garage.client, view.actions[-1].name)
    await garage.reaches(view, "handed_off")
    assert (await garage.stock())["IC-210"] == 10
    view = await garage.start(f"Resume {view.actions[-1].name}")
    assert results(view, "assign_job")[0]["bay"] == "Ramp 2"
    assert "£272.40" in (await garage.finish(view)).reply


async def test_with_no_model_what_is_in_doubt_is_asked_by_choices(garage):
    async def pick(view, words):
        [choice] = (one for one in view.choices if words in one.label)
        return await garage.ask(choice.label, conversation=view.conversation_id)

    assert (
        "Which repair shall I"
        in (await garage.ask("Diagnose the Octavia's noise and fix it")).reply
    )
    view = await garage.ask("The Octavia's brakes are grinding at the rear")
    assert view.choices[0].label == "Replace rear brake pads"
    assert (await pick(view, "rear")).actions[0].args["repairs"] == ["PADS-R"]

    view = await garage.ask("Replace the brake pads, the coils and the horn on LD70 WRM")
    for words in ("front", "× 2", "Leave it out"):
        assert view.actions == []
        view = await pick(view, words)
    assert view.actions[0].args["repairs"] == ["PADS-F", "2 × COIL"]

    for text in (
        "Change the plugs on the Focus and top up the coolant",
        "Focus 换 plugs，然后做个四轮定位",
    ):
        view = await garage.ask(text)
        assert view.actions == []
        view = await garage.ask(view.choices[-1].label, conversation=view.conversation_id)
        assert view.actions[0].args["repairs"] == ["PLUGS"]

    view = await garage.ask("Octavia cruise control drops out")
    assert "Search the manuals" in view.reply
    assert "No known fault fits" in (await pick(view, "Diagnose")).reply

    assert "Octavia" in (await garage.ask(repair("skoda", "PLUGS"))).reply
    assert "No vehicle on file" in (await garage.ask(repair("Skoda Fabia", "PLUGS"))).reply
    assert "No vehicle on file" in (await garage.ask("New plugs for the Focus, AB12 CDE")).reply
    assert "没有相符" in (await garage.ask("LD70 WRM 有异响")).reply
    assert "£" in (await garage.ask(repair("Focus", {"id": "pads-r"}))).reply


async def test_a_model_that_no_vehicle_has_is_named(garage, tmp_path):
    fits = "operation,sku,fits\nPADS-F,BP-310,Focsu; octavia; Ford Focus"
    (tmp_path / "operation_parts.csv").write_text(fits)
    report = await imported(garage.client, tmp_path)
    await imported(garage.client, filled_in(garage.client, tmp_path))
    assert report.notes[-1].endswith("which parts are said to fit: Focsu.")


async def test_terms_that_were_not_filled_in_are_not_called_missing(workshop, tmp_path):
    (tmp_path / "terms.csv").write_text("labour_rate,currency,opens,closes\n")
    with pytest.raises(InvalidInput, match=r"terms\.csv has no row"):
        await imported(workshop.client, tmp_path)


async def test_several_repairs_after_a_verb_are_quoted_together(garage):
    view = await garage.ask("Quote plugs and front pads on the Octavia")
    assert all(words in view.reply for words in ("Please confirm", "spark plugs", "front brake"))
