"""`chat`: a conversation in the terminal."""

import contextlib
import uuid
from typing import Any

from deskhand.cli.chat.keyboard import open_keyboard
from deskhand.cli.chat.loop import Chat
from deskhand.cli.chat.transcript import Transcript
from deskhand.cli.session import Session
from deskhand.client import Client
from deskhand.core.messages import identifier


def hold(here: Session, conversation_id: str | None, pack: str | None, **details: Any) -> None:
    # Composing a message checks the options, before any service starts.
    template = here.compose("…", pack, **details)
    if conversation_id is None:
        conversation_id = uuid.uuid4().hex[:16]
    identifier(conversation_id, "conversation id")

    async def converse(client: Client) -> None:
        transcript = Transcript(here.console, client.pool, conversation_id, template)
        earlier = await transcript.unseen()
        typed = [line.text for line in earlier if line.speaker == "customer"]
        keyboard = open_keyboard(here.console, transcript.prompt, typed)
        await Chat(here, client, template, transcript, keyboard).run(earlier)

    with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C is one of the ways to leave
        here.run(converse)
