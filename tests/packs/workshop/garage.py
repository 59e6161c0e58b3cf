"""The workshop whose files docs/workshop.md shows."""

from deskhand.importing.job import Job
from deskhand.ops.data_import import importer_for, run_import, write_templates
from deskhand.packs.workshop.importing import TEMPLATES
from tests.docs.pages import BLOCKS

_SHOWN = [b.text for b in BLOCKS if b.page == "docs/workshop.md" and b.language == "csv"]
FILES = dict(zip(TEMPLATES, _SHOWN, strict=True))


def filled_in(client, folder):
    for path in write_templates(client.registry["workshop"], "workshop", folder):
        path.write_text(FILES[path.name], encoding="utf-8")
    return folder


async def imported(client, path, **options):
    agent, importer = importer_for(client.registry, "workshop", "store")
    job = Job(path, zone=client.settings.timezone, **options)
    return await run_import(client.pool, agent, importer, job)
