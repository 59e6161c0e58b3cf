"""The one way in: accepting messages, starting their workflows and reading what became of them."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from temporalio.client import Client as TemporalClient
from temporalio.client import Plugin
from temporalio.service import RPCError

from deskhand.core.actions import Action, Timeouts
from deskhand.core.cards import mask_cards, mask_cards_in
from deskhand.core.contracts import Caller, Installation
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.events import ButtonPress, Mode, Received
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import ActionView, RequestView, view_of
from deskhand.core.language.voice import Voice, headline
from deskhand.core.messages import identifier, message_text
from deskhand.core.plans.plan import Plan
from deskhand.core.plans.validation import validate
from deskhand.core.questions import PERSON
from deskhand.core.text import Language, known_language
from deskhand.db import backlog, buttons, event_log, heartbeats, visitors
from deskhand.db.connection import Connection, Pool, is_outage, open_pool
from deskhand.db.listener import Listener, rung
from deskhand.db.migrate import history_key, installation_of, own_zone
from deskhand.db.threads import Thread
from deskhand.db.upgrading import Standby, prepare
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.temporal import Workflows, connect_temporal, sealed
from deskhand.settings import Settings

_LONGEST_ROUTINE = 80  # characters; rules so seldom settle more that a local try would be wasted


@dataclass(frozen=True)
class Addresses:
    temporal: str
    temporal_ui: str | None
    database_url: str = field(repr=False)


def compose(
    registry: Registry,
    content: str | Plan,
    *,
    pack: str,
    customer_id: str | None = None,
    staff: str | None = None,
    visitor_id: str | None = None,
    mode: Mode | None = None,
    language: Language | None = None,
    yes: bool = False,
    answer: ButtonPress | None = None,
    context: Mapping[str, str | None] | None = None,
    has_files: bool = False,
    takes_rating: bool = False,
) -> Received:
    """A message or a written plan, checked without any service. Raises `InvalidInput`.

    With `has_files` it needs no words; `runtime.attachments` then adds the files.
    """
    agent = registry.agent(pack, staff)
    if customer_id is not None and staff is not None:
        raise InvalidInput("A message comes from a customer or from staff. Name only one.")
    if agent.pack.for_staff and staff is None:
        raise InvalidInput(f"The pack {pack!r} is for staff only.")
    if isinstance(content, Plan):
        content = _without_cards(content)
        validate(content.steps, agent.toolbox)
    return Received(
        customer_id=None if customer_id is None else identifier(customer_id, "customer id"),
        staff=None if staff is None else identifier(staff, "name"),
        visitor_id=visitor_id,
        pack=pack,
        text=message_text(content, may_be_empty=has_files) if isinstance(content, str) else "",
        plan=content if isinstance(content, Plan) else None,
        answer=answer,
        mode=mode,
        language=checked_language(language),
        yes=yes,
        takes_rating=takes_rating,
        context={
            kind: mask_cards(identifier(name, kind), label=kind)
            for kind, name in (context or {}).items()
            if name
        },
    )


def _without_cards(plan: Plan) -> Plan:
    return Plan.model_validate(mask_cards_in(plan.model_dump(mode="json", exclude_unset=True)))


@dataclass(frozen=True)
class Client:
    settings: Settings
    registry: Registry
    addresses: Addresses
    pool: Pool
    temporal: TemporalClient
    installation: Installation
    listener: Listener

    @property
    def workflows(self) -> Workflows:
        return Workflows(self.temporal, self.installation)

    @property
    def timeouts(self) -> Timeouts:
        settings = self.settings
        return Timeouts(
            confirmation=settings.confirmation_expire,
            remind=settings.approval_remind,
            escalate=settings.approval_escalate,
            expire=settings.approval_expire,
            work=settings.work_expire,
            return_remind=settings.return_remind,
            return_expire=settings.return_expire,
            zone=settings.timezone,
        )

    async def submit(
        self, message: Received, conversation_id: str | None = None, request_id: str | None = None
    ) -> str:
        """Once the message is stored it will be answered, even if this process dies here."""
        request_id = await self.accept(message, conversation_id, request_id)
        try:
            await self.start(request_id, message)
        except RPCError:
            raise DeskhandError(
                f"Temporal cannot be reached. The message is kept as request {request_id}, "
                "and will be answered when Temporal is back."
            ) from None
        return request_id

    async def accept(
        self,
        message: Received,
        conversation_id: str | None = None,
        request_id: str | None = None,
        per_minute: int | None = None,
        *,
        thread: Thread | None = None,
        max_backlog: int | None = None,  # for a caller who can send it again
    ) -> str:
        """The first half of `submit`. If nobody starts the workflow, a worker's sweep does."""
        request_id = _given_or_new(request_id, "request id")
        conversation_id = _given_or_new(conversation_id, "conversation id")

        async def admit(db: Connection, conversation_id: str, message: Received) -> Received:
            if max_backlog:  # first, or a refusal would undo the count of a wrong code
                await backlog.check_room(db, conversation_id, message, max_backlog)
            return await visitors.admit(self.settings, db, conversation_id, message)

        await event_log.accept(
            self.pool, conversation_id, request_id, message, per_minute, thread, admit
        )
        return request_id

    async def start(self, request_id: str, message: Received) -> None:
        """The second half of `submit`. Raises `RPCError` if Temporal cannot be reached."""
        is_for_the_model = bool(self.settings.model) and len(message.text) > _LONGEST_ROUTINE
        await self.workflows.start_request(request_id, begins_locally=not is_for_the_model)

    async def log(self, request_id: str) -> RequestLog:
        return await event_log.of_request(self.pool, identifier(request_id, "request id"))

    async def view(self, request_id: str) -> RequestView:
        return self._view_of(await self.log(request_id))

    def _view_of(self, log: RequestLog) -> RequestView:
        return view_of(log, self.installation, self.voice_for(log.caller))

    def voice_for(self, caller: Caller, language: Language | None = None) -> Voice | None:
        """None if the caller's pack is no longer installed."""
        agent = self.registry.agents.get(caller.pack)
        return agent.voice(language or caller.language) if agent else None

    def action_view(self, action: Action, language: Language | None = None) -> ActionView:
        """For staff: in their language, which is the shop's unless they name another."""
        say = self.voice_for(action.caller, language or self.settings.language)
        return ActionView.of(action, self.installation, say)

    async def with_choice(
        self, message: Received, conversation_id: str, choice_id: str
    ) -> Received:
        """The message as a press of that choice. Raises `InvalidInput` if it was never offered."""
        if choice_id == PERSON:
            spoken = message.language or await buttons.language_of_last_reply(
                self.pool, conversation_id
            )
            say = self.registry[message.pack].voice(spoken or self.settings.language)
            label = headline(say("page.chat.person"))
            return message.model_copy(update={"choice": PERSON, "text": label, "language": spoken})
        choice, language = await buttons.offered_choice(
            self.pool, conversation_id, identifier(choice_id, "choice")
        )
        pressed = {"choice": choice.id, "text": choice.label}
        return message.model_copy(update={**pressed, "language": message.language or language})

    async def follow(
        self, request_id: str, every: float = 1.0
    ) -> AsyncGenerator[RequestView, None]:
        """The request as it changes, without end. It outlasts a restart of Postgres."""
        view = await self.view(request_id)
        with self.listener.bell(view.conversation_id) as bell:
            while True:
                bell.clear()
                with _despite_outage():
                    view = await self.view(request_id)
                yield view
                await rung(bell, every)

    async def reply_to(self, request_id: str) -> RequestView:
        """Waits for the first reply. It outlasts a restart of Postgres."""
        log = await self.log(request_id)
        with self.listener.bell(log.conversation_id) as bell:
            while True:
                bell.clear()
                with _despite_outage():
                    if (log := await self.log(request_id)).own_replies:
                        return self._view_of(log)
                await rung(bell, 1.0)

    async def load_demo(self) -> None:
        for agent in self.registry.agents.values():
            if agent.pack.load_demo:
                async with self.pool.acquire() as db, db.transaction():
                    await agent.pack.load_demo(agent.context(db))

    async def mistakes(self) -> list[str]:
        agents = self.registry.agents.values()
        return [mistake for agent in agents for mistake in await agent.mistakes(self.pool)]

    async def has_worker(self) -> bool:
        return await heartbeats.any_alive(self.pool)

    def link_to(self, workflow_id: str) -> str | None:
        if not self.addresses.temporal_ui:
            return None
        place = f"namespaces/{self.temporal.namespace}/workflows/{quote(workflow_id, safe='')}"
        return f"{self.addresses.temporal_ui.rstrip('/')}/{place}"


@contextlib.asynccontextmanager
async def connect(
    settings: Settings,
    registry: Registry,
    addresses: Addresses,
    *,
    upgrade: bool = True,
    standby: Standby | None = None,
    plugins: Sequence[Plugin] = (),
) -> AsyncIterator[Client]:
    """Without `upgrade`, a database is left as it is, so that its own release can still open it."""
    temporal = await connect_temporal(
        addresses.temporal, embedded=not settings.temporal_address, plugins=plugins
    )
    pool = await open_pool(
        addresses.database_url,
        size=settings.database_connections,
        statement_cache=settings.database_statement_cache,
    )
    listener = Listener(addresses.database_url)
    try:
        installation = None if upgrade else await installation_of(pool)
        if installation is None:
            installation = await prepare(pool, registry.migrations, standby)
            zone = await own_zone(pool, if_new=settings.timezone)
            if not settings.names_a_zone:
                settings = settings.model_copy(update={"timezone": zone})
                registry = registry.with_settings(settings)
        if key := await history_key(pool):
            temporal = sealed(temporal, key)
        yield Client(settings, registry, addresses, pool, temporal, installation, listener)
    finally:
        await listener.close()
        await registry.close()
        with contextlib.suppress(TimeoutError):  # it has then been terminated
            await asyncio.wait_for(pool.close(), 2)


@contextlib.contextmanager
def _despite_outage() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            raise


def checked_language(tag: str | None) -> Language | None:
    try:
        return None if tag is None else known_language(tag)
    except ValueError as error:
        raise InvalidInput(f"The language is wrong: {error}.") from None


def _given_or_new(given: str | None, what: str) -> str:
    return uuid.uuid4().hex[:16] if given is None else identifier(given, what)
