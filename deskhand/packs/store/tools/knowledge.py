from collections.abc import Iterable
from typing import Annotated

from pydantic import StringConstraints

from deskhand import Args, Claim, Context, Result, Voice, tool
from deskhand.core.routing.mentions import normalise
from deskhand.core.text import Language
from deskhand.core.voice import Markdown
from deskhand.db.connection import Queryable
from deskhand.knowledge.passages import Passage
from deskhand.knowledge.search import MOST_QUERY_CHARACTERS, search
from deskhand.packs.store.mentions import recognise
from deskhand.settings import Settings

_RUNNER_UP = 0.85  # a second passage is quoted only if it scores this near the first


class KnowledgeArgs(Args, frozen=True):
    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Findings(Result):
    found: bool
    passages: list[Passage]

    def claims(self) -> Iterable[Claim]:
        for passage in self._quoted():
            subject = f"document:{passage.document}#{passage.section}/{passage.part}"
            yield Claim(subject, "passage", passage.text, passage.stored_at)

    def render(self, say: Voice) -> str:
        if not self.found:
            return say("knowledge.nothing")
        return say.paragraphs(*(_quote(passage, say) for passage in self._quoted()))

    def _quoted(self) -> list[Passage]:
        return [p for p in self.passages[:2] if p.score >= _RUNNER_UP * self.passages[0].score]


def _quote(passage: Passage, say: Voice) -> Markdown:
    phrase = "knowledge.section" if passage.section else "knowledge.document"
    # Voice escapes markup within a line; only here can data begin one, and pass for a heading.
    lines = (say.spell(line).replace("#", "\\#") for line in passage.text.splitlines())
    return say.paragraphs(
        say(phrase, title=passage.title, section=passage.section),
        "\n>\n".join(f"> {line}" for line in lines),
    )


async def find_passages(
    db: Queryable, settings: Settings, query: str, language: Language
) -> list[Passage]:
    text = normalise(query[:MOST_QUERY_CHARACTERS])
    mentions = await recognise(text, db)
    things = [text[m.start : m.end] for m in mentions if m.kind in ("product", "category")]
    return await search(db, settings, "store", text, language, things=things)


@tool(backend="knowledge", public=True)
async def search_knowledge(ctx: Context, args: KnowledgeArgs) -> Findings:
    """Search the shop's policies and troubleshooting guides. Gives found and passages."""
    passages = await find_passages(ctx.db, ctx.settings, args.query, ctx.language)
    return Findings(found=bool(passages), passages=passages)
