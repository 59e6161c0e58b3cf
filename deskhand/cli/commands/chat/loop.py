"""Taking turns: wait for a line while showing what arrives, send it, and tick its steps off."""

import asyncio
import re
import shlex
import sys
import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.cli.commands.asking import watch
from deskhand.cli.commands.chat.keyboard import Keyboard
from deskhand.cli.commands.chat.transcript import Transcript
from deskhand.cli.display import printable
from deskhand.cli.session import Session
from deskhand.core.errors import Conflict, DeskhandError
from deskhand.core.events import Received
from deskhand.core.messages import message_text
from deskhand.db.connection import is_outage
from deskhand.db.listener import rung
from deskhand.desk.handovers import Line
from deskhand.runtime.client import Client

WAIT_SECONDS = 900
LOOK_AGAIN_SECONDS = 1  # a notification can be lost

_HELP = (
    "Write a message, or the number of a choice, and press Enter. /quit or Ctrl-D ends the chat."
)
_COMMAND = re.compile(r"/[a-z?]+")


@dataclass(frozen=True)
class Chat:
    here: Session
    client: Client
    template: Received  # every message is this one with its own text
    transcript: Transcript
    keyboard: Keyboard

    async def run(self, earlier: Sequence[Line]) -> None:
        self._note(f"Conversation {self.transcript.conversation_id}. {_HELP}\n")
        self.transcript.show_recent(earlier)
        try:
            while (text := await self._next_line()) is not None:
                if text.lower() in ("/quit", "/exit"):
                    break
                if _COMMAND.fullmatch(text.lower()):
                    self._note(f"{_HELP}\n")
                elif text:
                    await self._take_turn(text)
        finally:
            if self.transcript.has_begun:
                self._note(f"\nTo resume: {self._resume_command()}")

    async def _next_line(self) -> str | None:
        with self.client.listener.bell(self.transcript.conversation_id) as bell:
            await self._show_news()
            typing = asyncio.create_task(self.keyboard.read())
            typing.add_done_callback(lambda _: bell.set())
            try:
                while not typing.done():
                    await rung(bell, LOOK_AGAIN_SECONDS)
                    bell.clear()
                    await self._show_news()
            finally:
                typing.cancel()
                await asyncio.wait([typing])  # the terminal is back to normal only then
        text = typing.result()
        return text and text.strip()

    async def _show_news(self) -> None:
        try:
            lines = await self.transcript.unseen()
        except Exception as error:
            if not is_outage(error):
                raise
            return
        if lines:
            await self.keyboard.print_above(lambda: self.transcript.show(lines))

    async def _take_turn(self, text: str) -> None:
        try:
            await self._send(text)
        except Conflict:
            raise  # the conversation is somebody else's, so no later message can do better
        except DeskhandError as error:
            _complain(str(error))
        except Exception as error:
            if not is_outage(error):
                raise
            _complain("Postgres cannot be reached. Check `deskhand status`, and send it again.")

    async def _send(self, text: str) -> None:
        message = self.template.model_copy(update={"text": message_text(text)})
        request_id = uuid.uuid4().hex[:16]
        self.transcript.leave_out(request_id)
        await self.client.submit(message, self.transcript.conversation_id, request_id)
        view = await watch(self.here, self.client, request_id, WAIT_SECONDS)
        await self._show_news()
        for action in view.actions:
            if action.state == "awaiting_approval":
                self._note(
                    f"A supervisor can run: deskhand approvals approve {action.id} --by NAME\n"
                )
        if view.status == "failed":
            _complain(f"{view.error} See `deskhand trace {request_id}`.")

    def _resume_command(self) -> str:
        template = self.template
        options = {
            "--customer": template.customer_id,
            "--conversation": self.transcript.conversation_id,
            "--pack": None if template.pack == self.here.settings.pack else template.pack,
            "--language": template.language,
        }
        words = [word for name, value in options.items() if value for word in (name, value)]
        return shlex.join(["deskhand", "chat", *words])

    def _note(self, text: str) -> None:
        self.here.console.print(printable(text), style="dim", soft_wrap=True)


def _complain(problem: str) -> None:
    print(f"Error: {printable(problem)}\n", file=sys.stderr)
