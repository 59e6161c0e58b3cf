"""Reading a message with no model: clauses, the skills that they ask for, and their slots."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial

from deskhand.conversation.routing.reader.classifier import Classifier
from deskhand.conversation.routing.reader.reading import Reading, read
from deskhand.core.language.mentions import Mention, compiled, masked, normalise
from deskhand.db.connection import Queryable
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.registry import Registry

_LONG_MESSAGE = 500  # characters; reading more would hold up the event loop


class Reader:
    """Reads messages by one agent's skills. It is cheap to make: trained classifiers are shared."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        if "classifier" not in agent.memo:
            agent.memo["classifier"] = Classifier(
                agent.skills.values(),
                agent.unrouted,
                mask=lambda examples: asyncio.run(self._masked(examples)),
                folder=agent.settings.cache_folder / "classifiers",
            )
        self.classifier: Classifier = agent.memo["classifier"]

    async def mentions_in(self, text: str, db: Queryable | None = None) -> list[Mention]:
        """`text` is normalised. With no database, things are known by their shape."""
        recognise = self._agent.pack.recognise
        of_the_pack = await recognise(text, db) if recognise else []
        own = self._of_recipes(text)
        # A recipe knows its own codes, which the pack could take for orders or products.
        return [*(m for m in of_the_pack if not any(m.overlaps(o.start, o.end) for o in own)), *own]

    def _of_recipes(self, text: str) -> list[Mention]:
        skills = self._agent.skills.values()
        found = (
            Mention(kind, _as_spelled(pattern, match[0]), *match.span())
            for skill in skills
            for kind, pattern in skill.recipe.recognises.items()
            for match in compiled(pattern).finditer(text)
        )
        return list(dict.fromkeys(mention for mention in found if mention.value))

    async def read(self, message: str, db: Queryable | None = None) -> Reading:
        text = normalise(message)
        return await self.read_recognised(text, await self.mentions_in(text, db))

    async def read_recognised(self, text: str, mentions: Sequence[Mention]) -> Reading:
        skills, by_staff = self._agent.skills.values(), self._agent.pack.for_staff
        reading = partial(read, text, mentions, skills, self.classifier, by_staff=by_staff)
        is_quick = self.classifier.is_warm and len(text) < _LONG_MESSAGE
        return reading() if is_quick else await asyncio.to_thread(reading)

    async def warm(self) -> None:
        if not self.classifier.is_warm:
            await asyncio.to_thread(self.classifier.warm)

    async def _masked(self, examples: Sequence[str]) -> list[str]:
        texts = map(normalise, examples)
        return [masked(text, await self.mentions_in(text), 0, len(text)) for text in texts]


def _as_spelled(pattern: str, code: str) -> str:
    """A customer types "c1234" for the card that the pattern, and the backend, spell "C1234"."""
    spellings = (code, code.upper(), code.lower())
    return next((one for one in spellings if re.fullmatch(pattern, one, re.ASCII)), code)


async def train_classifiers(registry: Registry) -> None:
    """For staff and for customers, who may be offered fewer skills, so that neither waits later."""
    for pack, agent in registry.agents.items():
        await Reader(agent).warm()
        await Reader(registry[pack]).warm()
