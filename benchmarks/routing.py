"""Coverage and precision of routing with no model: `python benchmarks/routing.py FILE.jsonl`.

Each line of the file has a message's `text`, its `lang` and its `intent`.
"""

import asyncio
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deskhand.conversation.routing.reader import Reader
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

SKILL_FOR = {
    "order_status": "order-inquiry",
    "logistics": "order-inquiry",
    "refund": "process-refund",
    "refund_status": "refund-status",
    "exchange": "exchange-items",
    "cancel_order": "cancel-order",
    "invoice": "request-invoice",
    "policy": "policy-answer",
    "compare": "product-comparison",
    "recommend": "recommend-product",
    "diagnose": "diagnose-fault",
    "human": "human-handoff",
    "chitchat": "small-talk",
    "out_of_scope": None,
}
# The labels do not tell asking for an invoice from asking after one, one order from all,
# or a goodbye from a greeting.
SAME_INTENT = {
    "goodbye": "small-talk",
    "invoice-status": "request-invoice",
    "list-orders": "order-inquiry",
}


@dataclass
class Score:
    in_scope: int = 0
    covered: int = 0
    routed: int = 0
    right: int = 0

    @property
    def coverage(self) -> float:
        return self.covered / max(self.in_scope, 1)

    @property
    def precision(self) -> float:
        return self.right / max(self.routed, 1)


def messages_in(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]


async def score(agent: Agent, messages: Sequence[dict[str, str]], language: str) -> Score:
    total = Score()
    for message in (message for message in messages if message["lang"] == language):
        expected = SKILL_FOR[message["intent"]]
        skills = (await Reader(agent).read(message["text"])).route.skills
        total.in_scope += expected is not None
        total.covered += expected is not None and bool(skills)
        total.routed += bool(skills)
        total.right += [SAME_INTENT.get(skill, skill) for skill in skills] == [expected]
    return total


async def main(messages: Sequence[dict[str, str]]) -> None:
    agent = Registry(Settings())["store"]
    parts = {"even lines": messages[1::2], "odd lines": messages[::2], "all": messages}
    for label, part in parts.items():
        for language in sorted({message["lang"] for message in part}):
            s = await score(agent, part, language)
            print(
                f"{label:10}  {language}  coverage {s.coverage:6.1%} ({s.covered}/{s.in_scope})"
                f"  precision {s.precision:6.1%} ({s.right}/{s.routed})"
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(messages_in(Path(sys.argv[1]))))
