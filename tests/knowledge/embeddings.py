"""An embeddings server on loopback, which knows a few meanings and can be made to fail."""

import asyncio
import random
import zlib

from aiohttp import web

from deskhand.settings import Settings
from tests.support.loopback import Loopback
from tests.support.model import HANG

MEANINGS = [("dog", "puppy"), ("parking", "car"), ("wrapping", "present")]


class ScriptedEmbeddings:
    def __init__(self):
        self.requests = []
        self.keys = set()
        self.size = 256
        self.shared = 0.0  # a part of every vector, as in models that find all texts alike
        self.scatter = 0.0  # among vectors that are all equally far apart, HNSW loses some
        self.fault = None  # HANG, or a function that makes the response
        self.refuses = None  # a word

    def settings(self, **options):
        defaults = {"embedding_model": "scripted", "embedding_base_url": self.url}
        return Settings(**{**defaults, "model_cooldown": 0.05, **options})

    async def __aenter__(self):
        self._server = await Loopback(web.post("/v1/embeddings", self._answer)).start()
        self.url = f"{self._server.url}/v1"
        return self

    async def __aexit__(self, *failure):
        await self._server.stop()

    async def _answer(self, request):
        body = await request.json()
        self.requests.append(body)
        self.keys.add(request.headers["Authorization"].removeprefix("Bearer "))
        if self.fault is HANG:
            await asyncio.Event().wait()
        if self.fault:
            return self.fault()
        texts = body["input"]
        is_refused = self.refuses and self.refuses in " ".join(texts)
        if is_refused or len(texts) > 10 or body["encoding_format"] != "float":
            return web.json_response({"error": {}}, status=400)
        data = [{"index": i, "embedding": self._vector(text)} for i, text in enumerate(texts)]
        return web.json_response({"data": data[::-1]})

    def _vector(self, text):
        known = [i for i, words in enumerate(MEANINGS) if any(w in text.lower() for w in words)]
        places = known or [10 + zlib.crc32(text.encode()) % (self.size - 10)]
        noise = random.Random(text)
        own = ((at in places) + noise.uniform(-1, 1) * self.scatter for at in range(self.size))
        return [*own, self.shared]
