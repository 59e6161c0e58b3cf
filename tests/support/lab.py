"""A pack whose tools do as the test tells them: wait, fail, or return too much."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from deskhand.core.actions import Verdict
from deskhand.core.tools import Args, NoAnswer, NotFound, Result, Unavailable
from deskhand.sdk.pack import Pack
from deskhand.sdk.tools import Context, WriteTool, tool


class Probe(Args, frozen=True):
    name: str = "default"
    value: Any = None


class Echo(Result):
    name: str
    value: Any = None


def step(id, value=None, tool="echo", name=None, **more):
    return {"id": id, "tool": tool, "args": {"name": name or id, "value": value}, **more}


class Lab:
    def __init__(self):
        self.calls = Counter()
        self.finished = []
        self.running = 0
        self.most_at_once = 0
        self.gates = defaultdict(asyncio.Event)
        self.values = {}
        self.payouts = {}
        self.pack = Pack(
            name="lab", folder=Path(__file__).with_name("lab_pack"), tools=self._tools()
        )

    def _tools(self):
        def begin(args):
            self.calls[args.name] += 1
            return Echo(name=args.name, value=self.values.get(args.name, args.value))

        @tool(backend="bench", public=True)
        async def echo(ctx: Context, args: Probe) -> Echo:
            """Returns its arguments."""
            return begin(args)

        @tool(backend="gates")
        async def held(ctx: Context, args: Probe) -> Echo:
            """Waits until the test opens its gate."""
            result = begin(args)
            self.running += 1
            self.most_at_once = max(self.most_at_once, self.running)
            try:
                await self.gates[args.name].wait()
            finally:
                self.running -= 1
            self.finished.append(args.name)
            return result

        @tool(backend="bench")
        async def flaky(ctx: Context, args: Probe) -> Echo:
            """Is unavailable for the first `value` calls."""
            result = begin(args)
            if self.calls[args.name] <= args.value:
                raise Unavailable("HTTP 503")
            return result

        @tool(backend="bench")
        async def broken(ctx: Context, args: Probe) -> Echo:
            """Fails in the way that `value` names."""
            begin(args)
            if args.value == "bug":
                raise KeyError("a secret")
            raise {"silent": NoAnswer}.get(args.value, NotFound)("lab.missing", name=args.name)

        async def judge(ctx, args):
            amount = Decimal(self.values.get(args.name, args.value))
            return Verdict(
                outcome="refuse" if args.name in self.payouts.values() else "supervisor" if amount >= 100 else "allow",
                rule="lab", policy_version="1", inputs={}, resource=args.name, name=args.name,
                effect={"asked": args.value}, to_customer=amount, currency="USD", summary=f"{amount} for {args.name}",
            )  # fmt: skip

        async def commit(ctx, verdict):
            self.calls["pay"] += 1
            if (fault := self.values.pop("before paying", None)) is not None:
                raise fault
            self.payouts[ctx.key] = verdict.name
            if self.values.pop("lose the reply", False):
                await asyncio.Event().wait()
            return Echo(name=verdict.name)

        async def find(ctx):
            if ctx.key in self.payouts:
                await self.gates["look-up"].wait()
                return Echo(name=self.payouts[ctx.key])
            return None

        pay = WriteTool(
            name="pay", description="Pays `value` through a backend outside our database.", args=Probe,
            result=Echo, backend="bank", timeout=1, judge=judge, commit=commit, find=find,
        )  # fmt: skip
        local = [replace(one, name=f"local_{one.name}", local=True) for one in (echo, held, flaky)]
        return [echo, held, flaky, broken, pay, *local]
