"""Keeping customers' words out of Temporal: payloads are encrypted with a key that stays in Postgres.

A bare string is left readable, since the UI shows those as a run's labels. So a string that a
workflow takes, returns or shows must be an id or code's own words. All else belongs in a record.
"""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Sequence

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV
from temporalio.api.common.v1 import Payload
from temporalio.converter import PayloadCodec

_SEALED = b"json/sealed"
_NONCE_BYTES = 12
_METADATA = b"temporal.api.sdk.v1.WorkflowMetadata"  # the names of signals, which the UI asks for
# The fields of core/contracts.py that hold only code's own words, for whoever follows a run.
_READABLE = {"status", "reason", "round", "halt", "state", "label", "is_closed", "seconds_to_wait"}


class Seal(PayloadCodec):
    def __init__(self, key: bytes) -> None:
        self._cipher = AESGCMSIV(key)

    async def encode(self, payloads: Sequence[Payload]) -> list[Payload]:
        return [self._sealed(payload) for payload in payloads]

    async def decode(self, payloads: Sequence[Payload]) -> list[Payload]:
        return [self._opened(payload) for payload in payloads]

    def _sealed(self, payload: Payload) -> Payload:
        is_json = payload.metadata.get("encoding") == b"json/plain"
        value = json.loads(payload.data) if is_json else None
        fields = value if isinstance(value, dict) else {}
        shown = {name: one for name, one in fields.items() if name in _READABLE}
        is_metadata = payload.metadata.get("messageType") == _METADATA
        if isinstance(value, str | bool) or shown == value or is_metadata or not payload.data:
            return payload
        nonce = os.urandom(_NONCE_BYTES)
        box = nonce + self._cipher.encrypt(nonce, payload.SerializeToString(), None)
        data = json.dumps({**shown, "sealed": b64encode(box).decode()})
        return Payload(metadata={"encoding": _SEALED}, data=data.encode())

    def _opened(self, payload: Payload) -> Payload:
        if payload.metadata.get("encoding") != _SEALED:
            return payload
        try:
            box = b64decode(json.loads(payload.data)["sealed"])
            nonce, secret = box[:_NONCE_BYTES], box[_NONCE_BYTES:]
            return Payload.FromString(self._cipher.decrypt(nonce, secret, None))
        except (InvalidTag, LookupError, TypeError, ValueError):
            # Raising would let one forged signal stall its run. The converter rejects it instead.
            return payload
