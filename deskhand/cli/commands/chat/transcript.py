"""Showing a conversation's lines from the event log, each once and only to its owner."""

from collections.abc import Sequence

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding

from deskhand.cli.display import printable
from deskhand.core.events import Received
from deskhand.db import conversations, event_log
from deskhand.db.connection import Queryable
from deskhand.desk.handovers import Line

RECENT_LINES = 12


class Transcript:
    def __init__(
        self, console: Console, db: Queryable, conversation_id: str, template: Received
    ) -> None:
        self.conversation_id = conversation_id
        self.prompt = printable(f"{template.customer_id or 'guest'}> ")
        self._console = console
        self._db = db
        self._template = template
        self._seen = 0
        self._typed_here: set[str] = set()

    @property
    def has_begun(self) -> bool:
        return bool(self._seen or self._typed_here)

    def leave_out(self, request_id: str) -> None:
        """This message is on the screen already."""
        self._typed_here.add(request_id)

    async def unseen(self) -> list[Line]:
        entries = await conversations.said_in(self._db, self.conversation_id, self._seen)
        # Asked at every look, since somebody else may open an id that was free when the chat began.
        if entries and (known := await conversations.find(self._db, self.conversation_id)):
            event_log.check_opener(known.customer_id, known.pack, self._template)
        # What staff asked for on the customer's behalf is no message of the customer's.
        return [
            Line.of(entry)
            for entry in entries
            if not (isinstance(entry.event, Received) and entry.event.acted_by)
        ]

    def show_recent(self, lines: Sequence[Line]) -> None:
        if left_out := len(lines[:-RECENT_LINES]):
            self._console.print(f"(Earlier messages left out: {left_out})\n", style="dim")
        self.show(lines[-RECENT_LINES:])

    def show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._seen = line.seq
            if line.speaker != "customer":
                self._show_reply(line)
            elif line.request_id not in self._typed_here:
                said = printable(line.in_full) or "(a written plan)"
                self._console.print(self.prompt + said, style="bold")

    def _show_reply(self, line: Line) -> None:
        if not line.text:
            self._console.print("(with staff)\n", style="dim")
            return
        speaker = "Deskhand" if line.speaker == "agent" else f"{line.speaker} (staff)"
        self._console.print(printable(speaker), style="bold cyan")
        self._console.print(Padding(Markdown(printable(line.text), hyperlinks=False), (0, 0, 1, 2)))
