"""The mistakes in a connectors' file that can be found without asking any backend."""

import re
from collections.abc import Collection, Iterator, Mapping

from deskhand.connectors.answers import Found, blanks_in
from deskhand.connectors.config import ONLY_FOR_READS, BackendConfig, Config, ToolConfig
from deskhand.connectors.environment import VARIABLE
from deskhand.connectors.link import (
    AMOUNTS,
    CUSTOMER,
    KEY,
    OF_THE_CALLER,
    OF_THE_MONEY,
    references_of,
    sent_by,
)
from deskhand.connectors.tools import args_model
from deskhand.core.errors import unknown
from deskhand.core.plans.references import malformed_in
from deskhand.core.tool_names import problem_with
from deskhand.core.tools import Args, Signature
from deskhand.importing.yaml_source import Place
from deskhand.sdk.pack import Pack

Problems = Iterator[tuple[str, str]]  # the key at fault, and what to do

_SECRET = re.compile(r"auth|token|secret|passw|key$|cookie", re.IGNORECASE)
_INJECTED = re.compile(r"(customer_?id|idempotency_?key)", re.IGNORECASE)


def mistakes_in(
    config: Config, packs: Mapping[str, Pack], default_pack: str
) -> Iterator[tuple[Place, str]]:
    for name, backend in config.backends.items():
        for key, problem in _written_secrets(backend):
            yield ("backends", name, key), f"{name}: {problem}"
    for name, tool in config.tools.items():
        for key, problem in _in_tool(name, tool, config, packs, default_pack):
            yield ("tools", name, key), f"{name}: {problem}"


def _written_secrets(backend: BackendConfig) -> Problems:
    for key in ("headers", "query", "env"):
        for name, value in getattr(backend, key).items():
            if _SECRET.search(name) and not VARIABLE.search(value):
                yield key, f"{name} looks secret; keep it in the environment and write ${{NAME}}"


def _in_tool(
    name: str, tool: ToolConfig, config: Config, packs: Mapping[str, Pack], default_pack: str
) -> Problems:
    if tool.backend not in config.backends:
        yield "backend", unknown("backend", tool.backend, config.backends)
    if (pack := packs.get(tool.pack or default_pack)) is None:
        yield "pack", unknown("pack", tool.pack or default_pack, packs)
        return
    own: dict[str, Signature] = {one.name: one for one in pack.tools}
    if sum(map(bool, (tool.owner, tool.check, tool.public))) > 1:
        yield "public", "give only one of `owner`, `check` and `public`"
    if own[name].writes if name in own else not tool.read_only:
        for key in sorted(tool.model_fields_set & ONLY_FOR_READS):
            yield key, f"`{key}` is for a read; delete it"
    if misnamed := list(_misnamed(name, tool)):
        yield from misnamed
    elif name in own:
        yield from _in_replacement(tool, own[name], pack)
    else:
        yield from _in_new_tool(tool)
        others = {
            other: one
            for other, one in config.tools.items()
            if (one.pack or default_pack) == pack.name
        }
        yield from _in_check(tool, own, others) if tool.check else ()


def _misnamed(name: str, tool: ToolConfig) -> Problems:
    if problem := problem_with(name):
        yield "", problem
    for key, base in (("args", Args), ("result", Found)):
        for field in getattr(tool, key):
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", field) or hasattr(base, field):
                yield key, f"{field!r} cannot name a field; choose another, such as 'card_id'"


def _in_new_tool(tool: ToolConfig) -> Problems:
    is_for_customers = tool.owner or tool.check or tool.public
    sent = sent_by(tool, args_model(tool))
    if not tool.description:
        yield "", "add a `description`, by which the model chooses it"
    if tool.owner and not tool.read_only:
        yield (
            "owner",
            "a write's result comes too late to show whose it is; name a read in `check`, "
            "or add `read_only: true` if it changes nothing",
        )
    if tool.check and tool.read_only:
        yield "check", "`check` is for a write; a read names its `owner`"
    if not is_for_customers and CUSTOMER in references_of(sent):
        yield "send", "staff have no customer id; give it an `owner`, a `check` or `public: true`"
    for name in filter(_INJECTED.fullmatch, tool.args if is_for_customers else ()):
        yield "args", f"the model may not choose {name}; `send` it as {CUSTOMER} or {KEY}"
    yield from _in_send(tool, args_model(tool), () if tool.read_only else [KEY])
    yield from _in_say(tool, tool.result if tool.read_only else tool.args)


def _in_replacement(tool: ToolConfig, built_in: Signature, pack: Pack) -> Problems:
    kept = ["args", "description", "say", "label", "check"]
    kept += ["owner", "public", "read_only", "result"] if built_in.writes else []
    for key in sorted(tool.model_fields_set.intersection(kept)):
        yield key, f"it replaces a built-in tool, which settles its `{key}`; delete that"
    if built_in.writes and built_in.name not in pack.live.writes:
        possible = ", ".join(pack.live.writes) or "none"
        yield "", f"this write cannot be replaced (those that can: {possible}); rename yours"
    if built_in.name in pack.live.records and not tool.owner:
        yield "", "other tools rely on it to know whose a record is; name the field in `owner`"
    shape = pack.live.records.get(built_in.name, built_in.result).model_fields
    for field in tool.result.keys() - shape.keys() if not built_in.writes else ():
        yield "result", unknown("field", field, shape)
    yield from _in_send(tool, built_in.args, [KEY, *OF_THE_MONEY] if built_in.writes else ())
    used = references_of(sent_by(tool, built_in.args))
    if built_in.name in pack.live.priced and used.isdisjoint(AMOUNTS):
        yield "send", f"the backend must pay what was confirmed; `send` it {' or '.join(AMOUNTS)}"


def _in_send(tool: ToolConfig, args: type[Args], more: Collection[str]) -> Problems:
    sent = sent_by(tool, args)
    used = references_of(sent)
    known = [*(f"$args.{name}" for name in args.model_fields), *OF_THE_CALLER, *more]
    for reference in sorted({*used, *malformed_in(sent)}.difference(known)):
        yield "send", unknown("value", reference, known)
    if VARIABLE.search(str(sent)):
        yield "send", "variables are filled in only under `backends`"
    if not used.isdisjoint(set(AMOUNTS).intersection(more)):
        used.add("$args.amount")  # a goodwill's, which is the action's
    for name, field in args.model_fields.items():
        if field.is_required() and f"$args.{name}" not in used:
            yield "send", f"the backend is never told the {name}; `send` it $args.{name}"


def _in_say(tool: ToolConfig, known: Collection[str]) -> Problems:
    try:
        blanks = {blank for text in (tool.say or {}).values() for blank in blanks_in(text)}
    except ValueError:
        yield "say", "a brace has no partner; write {{ or }} for a plain one"
        return
    for blank in sorted(blanks.difference(known)):
        where = "result" if tool.read_only else "args"
        yield "say", f"{{{blank}}} is not one of its `{where}`; add it there"


def _in_check(
    tool: ToolConfig, own: Mapping[str, Signature], others: Mapping[str, ToolConfig]
) -> Problems:
    reads = {
        name: one.args
        for name, one in own.items()
        if not (one.writes or one.public or one.for_staff)
        and (name not in others or others[name].owner)
    }
    for name, one in others.items():
        if one.owner and one.read_only and name not in own and not any(_misnamed(name, one)):
            reads[name] = args_model(one)
    if tool.check not in reads:
        yield "check", unknown("read with an owner", tool.check or "", reads)
        return
    fields = reads[tool.check].model_fields
    for name in (name for name in fields if fields[name].is_required() and name not in tool.args):
        yield "check", f"{tool.check} needs {name}; give this tool an argument of that name"
    for name in tool.ids:
        if name not in fields or tool.args[name] != "id":
            yield "check", f"{tool.check} does not always show that the {name} is the customer's"
    if not tool.ids:
        yield "check", "it has no argument of the type `id` to check; add one"
