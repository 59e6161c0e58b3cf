"""Checking a file, storing it, and putting it on a message. A refused file never stops its message."""

import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field

import puremagic

from deskhand.core.attachments import (
    EXTENSIONS,
    MEGABYTE,
    Attachment,
    FileRefused,
    RefusedFile,
    name_for,
    plain_name,
)
from deskhand.core.events import Received
from deskhand.core.text import digest
from deskhand.db import attachments
from deskhand.db.attachments import Sender, Usage
from deskhand.runtime.client import Client
from deskhand.settings import Settings

FILES_A_DAY = 100  # for each sender, however small
_MOST_REFUSALS_LOGGED = 20


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes | None = field(default=None, repr=False)  # None if it could not be fetched
    is_file: bool = True  # a channel may attach other things, such as a place on a map


def most_bytes(settings: Settings) -> int:
    """Of one file. Whoever reads one can stop as soon as it has more than this."""
    return settings.attachment_mb * MEGABYTE


async def store(
    client: Client, upload: Upload, sender: Sender, key: str | None = None
) -> Attachment:
    """Raises `FileRefused`. With the same `key`, the same file is stored and counted only once."""
    name, content = plain_name(upload.name), upload.content
    if content is None:
        raise FileRefused(name, "lost" if upload.is_file else "wrong_kind")
    media_type = _checked_type(name, content, client.settings)
    same = key or uuid.uuid4().hex, sender.customer_id, hashlib.sha256(content).hexdigest()
    file = Attachment(
        id=digest(*same),
        name=name_for(name, media_type),
        media_type=media_type,
        size=len(content),
    )
    async with client.pool.acquire() as db, db.transaction():
        used = await attachments.usage(db, sender.customer_id) if sender.customer_id else None
        if stored := await attachments.find(db, file.id):
            return stored.file
        if used and not _has_room(used, file.size, client.settings):
            raise FileRefused(name, "daily_limit")
        await attachments.add(db, file, content, sender)
    return file


async def with_files(
    client: Client, message: Received, uploads: Sequence[Upload], request_id: str | None
) -> Received:
    """The message with these files, stored or refused. It is safe to repeat for a request id."""
    files, sender = _Files(client.settings), Sender(message.customer_id, message.staff)
    for upload in uploads:
        try:
            files.check_count(upload.name)
            files.keep(await store(client, upload, sender, request_id))
        except FileRefused as refusal:
            files.refused.append(refusal.file)
    return files.on(message)


async def with_uploaded(
    client: Client, message: Received, conversation_id: str, ids: Sequence[str]
) -> Received:
    """The message with its sender's uploads. One that has expired, or is not theirs, is lost."""
    files, sender = _Files(client.settings), Sender(message.customer_id, message.staff)
    for attachment_id in dict.fromkeys(ids):
        stored = await attachments.find(client.pool, attachment_id)
        is_free = stored and stored.conversation_id in (None, conversation_id)
        try:
            if not (stored and is_free and stored.sender == sender):
                raise FileRefused("", "lost")
            files.check_count(stored.file.name)
            files.keep(stored.file)
        except FileRefused as refusal:
            files.refused.append(refusal.file)
    return files.on(message)


class _Files:
    """One message's."""

    def __init__(self, settings: Settings) -> None:
        self.refused: list[RefusedFile] = []
        self._kept: dict[str, Attachment] = {}
        self._most = settings.attachments_per_message

    def check_count(self, name: str) -> None:
        if len(self._kept) >= self._most:
            raise FileRefused(plain_name(name), "too_many", self._most)

    def keep(self, file: Attachment) -> None:
        self._kept[file.id] = file

    def on(self, message: Received) -> Received:
        kept, refused = list(self._kept.values()), self.refused[:_MOST_REFUSALS_LOGGED]
        return message.model_copy(update={"attachments": kept, "refused_files": refused})


def _checked_type(name: str, content: bytes, settings: Settings) -> str:
    """By its signature. Nothing here decodes what a stranger has sent."""
    if not content:
        raise FileRefused(name, "empty")
    if len(content) > most_bytes(settings):
        raise FileRefused(name, "too_large", settings.attachment_mb)
    try:
        matches = puremagic.magic_string(content)
    except puremagic.PureError:
        matches = []
    for match in matches:  # a HEIC photo begins as a video does, so the best may be a tie
        if match.confidence == matches[0].confidence and match.mime_type in EXTENSIONS:
            return str(match.mime_type)
    raise FileRefused(name, "wrong_kind")


def _has_room(used: Usage, size: int, settings: Settings) -> bool:
    shared = used.size_of_all_visitors
    return (
        used.files < FILES_A_DAY
        and used.size + size <= settings.attachment_mb_per_day * MEGABYTE
        and (shared is None or shared + size <= settings.attachment_visitors_mb_per_day * MEGABYTE)
    )
