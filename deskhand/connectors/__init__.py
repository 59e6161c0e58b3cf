"""Tools that live backends serve. Loading them reads one file and asks no backend anything."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deskhand.connectors.backend import Backend
from deskhand.connectors.checking import mistakes_in
from deskhand.connectors.config import BackendConfig, Config
from deskhand.connectors.environment import values_in
from deskhand.connectors.link import Link, sent_by
from deskhand.connectors.tools import args_model, new_tool, replacement
from deskhand.core.errors import InvalidInput
from deskhand.core.language.voice import Phrases
from deskhand.importing.files import read_text
from deskhand.importing.yaml_source import Source
from deskhand.sdk.pack import Pack
from deskhand.sdk.tools import Tool, WriteTool


class Connectors:
    def __init__(self, path: Path | None, default_pack: str, packs: Sequence[Pack]) -> None:
        """Raises `InvalidInput`, listing every mistake."""
        self._config = _read(path, default_pack, packs) if path else Config()
        self._default_pack = default_pack
        self._folder = path.parent if path else Path()
        self._backends: dict[str, Backend] = {}
        self.backend_names = list(self._config.backends)
        self.links: dict[str, Link] = {}
        self.tools: dict[str, Tool | WriteTool] = {}
        self.records: dict[str, dict[str, Tool]] = {pack.name: {} for pack in packs}
        self.packs = [self._connected(pack) for pack in packs]

    @property
    def phrases(self) -> Phrases:
        labelled = ((name, tool.label) for name, tool in self._config.tools.items() if tool.label)
        return {f"tool.{name}": label for name, label in labelled}

    def backend(self, name: str) -> Backend:
        """The first call imports its libraries, which takes seconds. It connects to nothing."""
        if name not in self._backends:
            self._backends[name] = _backend(name, self._config.backends[name], self._folder)
        return self._backends[name]

    async def close(self) -> None:
        for backend in self._backends.values():
            await backend.close()

    def _connected(self, pack: Pack) -> Pack:
        tools = {tool.name: tool for tool in pack.tools}
        for name, config in self._config.tools.items():
            if (config.pack or self._default_pack) != pack.name:
                continue
            own = tools.get(name)
            args = own.args if own else args_model(config)
            sent = sent_by(config, args, pack.live.unsent if name in pack.live.writes else ())
            link = Link(self.backend, config.call or name, sent, config, pack.live.named)
            if own is None:
                tool = new_tool(name, link, args, tools.__getitem__)
            else:
                tool = replacement(own, link, pack.live.records.get(name))
            if own and name in pack.live.records and isinstance(tool, Tool):
                self.records[pack.name][name] = tool
                tool = replace(own, timeout=tool.timeout, attempts=tool.attempts, local=False)
            self.links[name] = link
            self.tools[name] = tools[name] = tool
        return replace(pack, tools=list(tools.values()))


def stamp_of_connectors(path: Path | None) -> object:
    try:
        text = read_text(path) if path else ""
    except InvalidInput:
        return None
    return text, values_in(text)


def _read(path: Path, default_pack: str, packs: Sequence[Pack]) -> Config:
    source = Source(path)
    source.load(read_text(path))
    config = source.parse(Config)
    if not (source.mistakes or config.backends):  # or refunds would quietly stay in our own books
        source.report((), "it has no `backends`; add one, or unset DESKHAND_CONNECTORS")
    if not source.mistakes:
        for place, problem in mistakes_in(config, {p.name: p for p in packs}, default_pack):
            source.report(place, problem)
    if mistakes := sorted(dict.fromkeys(source.mistakes), key=lambda one: one.line or 0):
        count = f"{len(mistakes)} mistakes" if mistakes[1:] else "a mistake"
        raise InvalidInput("\n".join([f"The connectors have {count}:", *map(str, mistakes)]))
    return config


def _backend(name: str, config: BackendConfig, folder: Path) -> Backend:
    if config.openapi:
        from deskhand.connectors.http_api import HttpApi

        return HttpApi(name, config, folder)
    from deskhand.connectors.mcp_server import McpServer

    return McpServer(name, config, folder)
