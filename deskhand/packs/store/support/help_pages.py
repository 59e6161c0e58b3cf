"""Answering from the shop's help pages."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import StringConstraints

from deskhand import Args, Claim, Context, Markdown, Result, Voice, tool
from deskhand.packs.store.mentions.recognise import recognise
from deskhand.sdk.dialogue import Page
from deskhand.sdk.knowledge import Passage, query_terms, search, terms_of, under_heading
from deskhand.sdk.text import matches, normalise

_LONGEST_QUERY = 400  # characters
_RUNNER_UP = 0.85  # a second passage is quoted only if it scores this near the first
_GOOD = 0.5  # the score below which, with no model to judge it, a passage is only offered
# Pages on hours seldom use the customer's words, and pages on other things also say "open".
_HOURS_QUERIES = {"en": ("hours", "open", "closed"), "zh": ("营业时间", "工作时间")}
_ON_HOURS = (
    r"^hours\b|\b(?:opening|trading|business|office|store|shop|support|our) (?:hours|times)\b"
    r"|\b(?:we(?:'re| are)?|(?:shop|store) is) (?:open|closed)\b|\b(?:sat|sun)\w*:? closed\b"
    r"|营业|(?:工作|上班|服务|客服)时间"
)
_A_TIME = (
    r"\d(?:[:.h]\d\d|\s?[ap]\.?m\b)|24/7|\b(?:daily|every day|week(?:day|end)s?|holidays?"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)\b|(?:周|星期)[一二三四五六日天末]|[\d八九十][点时]|工作日|每天|全天"
)


class KnowledgeArgs(Args, frozen=True):
    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Findings(Result):
    found: bool
    passages: list[Passage]

    def claims(self) -> Iterable[Claim]:
        for passage in self._quoted():
            subject = f"document:{passage.document}#{passage.section}/{passage.part}"
            yield Claim(subject, "passage", passage.text, passage.stored_at)

    def is_miss(self) -> bool:
        return not self.found

    def render(self, say: Voice) -> str:
        if not self.found:
            return say("knowledge.nothing")
        return say.paragraphs(*(_quote(passage, say) for passage in self._quoted()))

    def _quoted(self) -> list[Passage]:
        return [p for p in self.passages[:2] if p.score >= _RUNNER_UP * self.passages[0].score]


class Hours(Findings):
    hours: str

    def is_miss(self) -> bool:
        return not (self.hours or self.found)

    def render(self, say: Voice) -> str:
        if not self.hours:
            return super().render(say)
        quotes = (_quote(passage, say) for passage in self._quoted())
        return say.paragraphs(say("reply.hours", hours=self.hours), *quotes)


def _quote(passage: Passage, say: Voice) -> Markdown:
    phrase = "knowledge.section" if passage.section else "knowledge.document"
    # Voice escapes markup within a line; only here can data begin one, and pass for a heading.
    lines = (say.spell(line).replace("#", "\\#") for line in passage.text.splitlines())
    return say.paragraphs(
        say(phrase, title=passage.title, section=passage.section),
        "\n>\n".join(f"> {line}" for line in lines),
        passage.url and say.spell(passage.url),
    )


async def find_passages(ctx: Context, query: str) -> list[Passage]:
    text = normalise(query[:_LONGEST_QUERY])
    if named := await under_heading(ctx, text):
        return named
    mentions = await recognise(text, ctx.db)
    things = [text[m.start : m.end] for m in mentions if m.kind in ("product", "category")]
    return await search(ctx, text, things=things)


async def find_pages(ctx: Context, words: str) -> list[Page]:
    found = await find_passages(ctx, words)
    by_query = {f"{one.title}: {one.section}": one for one in reversed(found)}
    return [
        Page(one.section or one.title, query, _match(one, words))
        for query, one in sorted(by_query.items(), key=lambda pair: -pair[1].score)
    ]


def _match(passage: Passage, words: str) -> Literal["exact", "heading", "good", "weak"]:
    if passage.score >= 1:
        return "exact"
    if passage.score < _GOOD:
        # A word that is all over one document scores low, though that document is all about it.
        is_its_subject = query_terms(words) <= set(terms_of(passage.title))
        return "good" if is_its_subject or _holds(words, passage.title) else "weak"
    return "heading" if _holds(words, passage.section or passage.title) else "good"


def _holds(words: str, heading: str) -> bool:
    return len(query_terms(heading)) > 1 and query_terms(heading) <= set(terms_of(words))


@tool(backend="knowledge", public=True)
async def search_knowledge(ctx: Context, args: KnowledgeArgs) -> Findings:
    """Search the shop's policies and troubleshooting guides. Gives found and passages."""
    passages = await find_passages(ctx, args.query)
    return Findings(found=bool(passages), passages=passages)


@tool(backend="knowledge", public=True)
async def query_hours(ctx: Context, args: KnowledgeArgs) -> Hours:
    """The hours of staff, and what the help pages say of opening times. Gives hours and passages."""
    passages: list[Passage] = []
    for query in (args.query, *_HOURS_QUERIES.get(ctx.language, ())):
        if passages := list(filter(_tells_hours, await find_passages(ctx, query))):
            break
    return Hours(hours=ctx.hours, found=bool(passages), passages=passages)


def _tells_hours(passage: Passage) -> bool:
    whole = normalise(f"{passage.section or passage.title}. {passage.text}")
    return matches([_ON_HOURS], whole) and matches([_A_TIME], whole)
