"""Packs from outside this repository: finding them, and adding one to another."""

import hashlib
import os
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from deskhand.core.erasure import Erased
from deskhand.core.errors import InvalidInput, unknown
from deskhand.core.language.mentions import Mention
from deskhand.core.tool_names import problem_with
from deskhand.core.tools import Args, Result
from deskhand.db.connection import Queryable
from deskhand.packs.loading.files import ENGINE_FOLDER
from deskhand.packs.loading.hooks import problems_with_hooks
from deskhand.sdk.pack import Pack
from deskhand.sdk.tools import Context, Tool, WriteTool

ENTRY_POINTS = "deskhand.packs"

_HOOKS = ("recognise", "load_demo", "erase", "settings", "check_settings")
_ADDABLE = ("name", "folder", "tools", "extends", "always_offered", *_HOOKS)
_READ_BY_WORKERS = (".py", ".md", ".yaml", ".yml", ".sql")


def outside_packs(pack_path: str) -> list[Pack]:
    """Those that are installed, then those at the paths. Raises `InvalidInput`."""
    installed = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return [
        *(_loaded(point.load, f"The installed pack {point.value}") for point in installed),
        *(_loaded(partial(_module_at, path), f"The pack {path}") for path in _paths(pack_path)),
    ]


def joined(parts: Sequence[Pack]) -> list[Pack]:
    """The packs that stand alone, each with whatever extends it."""
    for name, count in Counter(part.name for part in parts).items():
        if count > 1:
            raise InvalidInput(
                f"{count} packs are called {name!r}. Rename yours, or load it only once. "
                f"To add to that pack, give yours another name and `extends={name!r}`."
            )
    packs = {part.name: part for part in parts if not part.extends}
    for part in parts:
        if part.extends:
            if part.extends not in packs:
                problem = unknown("pack", part.extends, packs)
                raise InvalidInput(f"The pack {part.name!r} extends an {problem}")
            packs[part.extends] = _extended(packs[part.extends], part)
    for pack in packs.values():
        for name, count in Counter(tool.name for tool in pack.tools).items():
            if count > 1:
                raise InvalidInput(
                    f"The pack {pack.name!r} has {count} tools {name}. Rename yours."
                )
        if mistake := next(_problems_with_live(pack), None):
            raise InvalidInput(f"The pack {pack.name!r} has a mistake: {mistake}")
    return list(packs.values())


def _problems_with_live(pack: Pack) -> Iterator[str]:
    """A name that matches nothing turns a guard off: a `priced` write could be sent no amount."""
    tools = [tool.name for tool in pack.tools]
    for field in ("records", "writes", "priced"):
        for name in getattr(pack.live, field):
            if name not in tools:
                yield f"`Live.{field}` names an {unknown('tool', name, tools)}"


def stamp_of_packs(pack_path: str) -> list[object]:
    points = entry_points(group=ENTRY_POINTS)
    folders = [path if path.is_dir() else path.parent for path in _paths(pack_path)]
    return [
        sorted((point.value, point.dist.version if point.dist else "") for point in points),
        *((str(file), file.stat().st_mtime_ns) for one in folders for file in _files_in(one)),
    ]


def _files_in(folder: Path) -> Iterator[Path]:
    """A pack may sit in a folder that holds much else, so only its own places are looked at."""
    folders = ("wording", "languages", "migrations", "skills", "skills/*")
    for pattern in ("*.py", "*/*.py", *(f"{name}/*" for name in folders)):
        for path in sorted(folder.glob(pattern)):
            if path.suffix in _READ_BY_WORKERS and path.is_file():
                yield path


def _paths(pack_path: str) -> list[Path]:
    written = filter(None, map(str.strip, pack_path.split(os.pathsep)))
    return list(dict.fromkeys(Path(one).expanduser().resolve() for one in written))


def _module_at(path: Path) -> object:
    file = path / "__init__.py" if path.is_dir() else path
    # A name of its own, so that a folder called `store` or `email` hides no other module.
    name = f"deskhand_pack_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, file) if file.is_file() else None
        if not (spec and spec.loader):
            raise InvalidInput(
                f"There is no pack at {path}. DESKHAND_PACK_PATH names folders that have an "
                f"__init__.py, or Python files, separated by {os.pathsep!r}."
            )
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _loaded(load: Callable[[], object], which: str) -> Pack:
    try:
        found = load()
    except InvalidInput:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}{_place_of(error)}"
        raise InvalidInput(f"{which} cannot be loaded: {cause}. Mend it, or remove it.") from None
    pack = getattr(found, "PACK", found)
    if not isinstance(pack, Pack):
        raise InvalidInput(f"{which} has no `PACK = Pack(…)`. See docs/packs.md.")
    if problem := next(_problems_in(pack), None):
        raise InvalidInput(f"{which} has a mistake: {problem}.")
    return replace(pack, folder=Path(pack.folder).resolve())


def _place_of(error: Exception) -> str:
    """The last line of the pack's own code, since no traceback is shown."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        frame
        for frame in frames
        if ENGINE_FOLDER not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    return f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""


def _problems_in(pack: Pack) -> Iterator[str]:
    if not re.fullmatch("[a-z][a-z0-9_-]*", pack.name) or pack.name == "engine":
        yield f"{pack.name!r} cannot name a pack; write a name such as 'gift-cards'"
    tools: Sequence[object] = pack.tools
    for tool in tools:
        if not isinstance(tool, Tool | WriteTool):
            yield f"{getattr(tool, '__name__', tool)} is not a tool; put @tool(backend=…) above it"
        elif problem := problem_with(tool.name):
            yield problem
        else:
            yield from _problems_with(tool)
    yield from problems_with_hooks(pack)
    for field, names in vars(pack.evidence).items():
        if not all(isinstance(name, str) for name in names.values()):
            yield f"`EvidenceRules.{field}` must map each field's name to one name, as text"
    if pack.visitors and pack.visitors.status in tools:
        yield "take `Visitors.status` out of `tools`, where a model could guess with it unchecked"
    plain = vars(Pack(name="", folder=Path(), tools=()))
    for key, value in vars(pack).items():
        if pack.extends and key not in _ADDABLE and value != plain[key]:
            yield f"a pack that extends another cannot set `{key}`"


def _problems_with(tool: Tool | WriteTool) -> Iterator[str]:
    """Mistakes that would otherwise show only when a customer asks."""
    for part, given, base in (("arguments", tool.args, Args), ("result", tool.result, Result)):
        if not (isinstance(given, type) and issubclass(given, base)):
            yield f"the {part} of {tool.name} must be a subclass of `{base.__name__}`"
            return
    if isinstance(tool, Tool) and tool.each and tool.each not in tool.args.model_fields:
        yield f"{tool.name} has no argument {tool.each!r}, which its `each` names"


def _extended(base: Pack, part: Pack) -> Pack:
    async def recognise(text: str, db: Queryable | None) -> list[Mention]:
        """The addition goes first: it knows its own codes, which the base may take for others."""
        own = await part.recognise(text, db) if part.recognise else []
        usual = await base.recognise(text, db) if base.recognise else []
        clear = [m for m in usual if not any(m.overlaps(one.start, one.end) for one in own)]
        return sorted([*own, *clear], key=lambda mention: mention.start)

    async def load_demo(ctx: Context) -> None:
        for load in filter(None, (base.load_demo, part.load_demo)):
            await load(ctx)

    async def erase(ctx: Context) -> Erased:
        done = [await one(ctx) for one in (base.erase, part.erase) if one]
        return Erased(
            removed={kind: count for one in done for kind, count in one.removed.items()},
            kept={kind: count for one in done for kind, count in one.kept.items()},
        )

    return replace(
        base,
        erase=erase,
        tools=[*base.tools, *part.tools],
        always_offered=[*base.always_offered, *part.always_offered],
        recognise=recognise if part.recognise else base.recognise,
        load_demo=load_demo if part.load_demo else base.load_demo,
    )
