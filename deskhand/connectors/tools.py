"""Building tools from their configuration: new ones, and replacements for a pack's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from deskhand.connectors.answers import (
    Found,
    as_built_in,
    blanks_in,
    fields_of,
    filled_in,
    lines_for,
    marked_as_cut,
    result_model,
)
from deskhand.connectors.config import ONLY_FOR_READS, OPTIONAL, ToolConfig, choices_in
from deskhand.connectors.link import Link
from deskhand.core.actions import Verdict
from deskhand.core.errors import BadTool
from deskhand.core.language.voice import Markdown, Voice
from deskhand.core.model import Json
from deskhand.core.text import digest, jsonable
from deskhand.core.tools import IS_ID, Args, Id, Name, NotFound, Result
from deskhand.db.dispatches import was_turned_down
from deskhand.sdk.tools import Context, Sender, Tool, Write, WriteTool

_TYPES: Json = {
    "id": Id,
    "text": Annotated[str, Field(max_length=8000)],
    "number": Annotated[Decimal, Field(max_digits=18, decimal_places=6)],
    "integer": int,
    "flag": bool,
    "list": Annotated[list[Name], Field(max_length=100)],
}


def args_model(config: ToolConfig) -> type[Args]:
    def field(kind: str | list[str]) -> tuple[Any, Any]:
        choices = choices_in(kind)
        shape: Any = Literal[tuple(choices)] if choices else None
        if isinstance(kind, list):
            return shape, ...
        if kind == f"{OPTIONAL}id":
            return Annotated[Name | None, IS_ID], None
        is_optional = kind.startswith(OPTIONAL)
        shape = shape or _TYPES[kind.removeprefix(OPTIONAL)]
        return (shape | None, None) if is_optional else (shape, ...)

    fields: Json = {name: field(kind) for name, kind in config.args.items()}
    model: type[Args] = create_model("Args", __base__=Args, **fields)
    return model


def new_tool(
    name: str, link: Link, args: type[Args], look_up: Callable[[str], Tool | WriteTool]
) -> Tool | WriteTool:
    config, result = link.config, result_model(link.config)
    signature: Json = {
        "name": name,
        "description": config.description,
        "args": args,
        "result": result,
        "backend": config.backend,
        "for_staff": not (config.owner or config.check or config.public),
        "timeout": config.timeout,
        "attempts": config.attempts,
    }

    async def run(ctx: Context, given: Args) -> Result:
        body, is_cut = await link.read(ctx, given)
        return (marked_as_cut(result) if is_cut else result).model_validate(fields_of(body, config))

    if config.read_only:
        return Tool(**signature, public=config.public, run=run)
    judge = _Judge(name, link, look_up)
    return WriteTool(**signature, judge=judge, commit=_keep_no_books, sender=_sender(link))


def replacement(
    tool: Tool | WriteTool, link: Link, record: type[Result] | None
) -> Tool | WriteTool:
    """It keeps its arguments, its wording, its name as a source, and a write its policy.

    `record` is the shape of a read that other tools rely on.
    """
    config, shape = link.config, record or tool.result
    limits: Json = {
        "timeout": config.timeout or tool.timeout,
        "attempts": config.attempts or tool.attempts,
        "local": False,
    }
    if isinstance(tool, WriteTool):
        judge = tool.judge

        async def strictly(ctx: Write, args: Any) -> Verdict:
            link.check_caller(ctx)
            return await _supervised(ctx, await judge(ctx, args), config)

        return replace(tool, **limits, judge=strictly, sender=_sender(link))

    async def run(ctx: Context, args: Args) -> Result:
        body, is_cut = await link.read(ctx, args)
        if is_cut and record:
            raise BadTool(
                f"{tool.name} got only part of its record, and the policy needs it all. See its `pages`."
            )
        fields = {**dict(args), **fields_of(body, config, with_the_rest=True)}
        return as_built_in(marked_as_cut(shape) if is_cut else shape, fields, ctx.settings.timezone)

    for_staff = tool.for_staff or not (config.owner or config.public)
    public = tool.public and config.public
    return replace(tool, **limits, run=run, result=shape, for_staff=for_staff, public=public)


def _sender(link: Link) -> Sender:
    return Sender(link.reach, link.write, link.takes_key)


async def _supervised(ctx: Write, verdict: Verdict, config: ToolConfig) -> Verdict:
    """A backend can report an error after it has paid, so a second try is shown to a person."""
    if verdict.outcome != "allow":
        return verdict
    if verdict.to_customer and await was_turned_down(ctx.db, ctx.customer_id, verdict.resource):
        rule = "turned_down_before"
    elif config.supervisor:
        rule = "live_backend"
    else:
        return verdict
    explanation = ctx.say.sentences(verdict.explanation, ctx.say(f"connector.{rule}"))
    stricter = {"outcome": "supervisor", "rule": rule, "explanation": explanation}
    return verdict.model_copy(update=stricter)


async def _keep_no_books(ctx: Write, verdict: Verdict) -> Result:
    return Found()


@dataclass(frozen=True)
class _Judge:
    """The policy of a write that a connector adds: it must be the caller's own to change."""

    tool: str
    link: Link
    look_up: Callable[[str], Tool | WriteTool]

    async def __call__(self, ctx: Write, args: Args) -> Verdict:
        config, asker = self.link.config, ctx.customer_id or ctx.staff
        if asker is None:
            raise NotFound("connector.sign_in")
        self.link.check_caller(ctx)
        values, topic = args.model_dump(), None
        if config.check:
            found = await self._checked(ctx, config.check, values)
            record, topic = found.model_dump(), next(iter(found.topics()), None)
            values |= {name: str(record[name]) for name in config.ids if record.get(name)}
        name = "/".join(values[name] for name in config.ids if values[name])
        # Nothing shows that a public write's ids are the caller's, so callers never share one.
        scope = [asker] if config.public or not name else []
        verdict = Verdict(
            outcome="allow",
            rule="live_backend",
            policy_version=digest(config.model_dump(mode="json", exclude=ONLY_FOR_READS))[:8],
            inputs=jsonable(values),
            resource=":".join(topic or [config.backend, *scope, name.casefold()]),
            name=name or self.tool,
            effect=jsonable(values),
            summary=self._summary(values, ctx.say),
        )
        return await _supervised(ctx, verdict, config)

    async def _checked(self, ctx: Write, name: str, values: Json) -> Result:
        check = self.look_up(name)
        assert isinstance(check, Tool)
        given = {name: values[name] for name in check.args.model_fields if name in values}
        return await check.run(ctx, check.args.model_validate(given))

    def _summary(self, values: Json, say: Voice) -> str:
        """Every argument is shown, since a model may have chosen it."""
        config, shown = self.link.config, set()
        what = say("connector.write", what=config.description.rstrip(".。"))
        if config.say:
            template = say.pick(config.say)
            what, shown = filled_in(template, values, say), blanks_in(template)
        rest = lines_for({k: value for k, value in values.items() if k not in shown}, say)
        return say("connector.with", what=what, details=Markdown(", ".join(rest))) if rest else what
