"""An OpenAI-compatible embeddings endpoint."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, SecretStr

from deskhand.core.local_tries import give_way
from deskhand.llm.breaker import CircuitBreaker
from deskhand.llm.dialects import OPENAI_URL
from deskhand.settings import Settings

if TYPE_CHECKING:
    from openai import AsyncOpenAI

logger = logging.getLogger(__name__)

Vector = list[float]

BATCH = 10  # the most that DashScope takes

_UNRELATED = (
    "Who composed this symphony?",
    "Boil the noodles for six minutes.",
    "The river floods the valley each spring.",
    "这道几何题怎么证明",
    "他昨天踢进了两个球",
)


class EmbeddingFailure(Exception):
    """The message is ours, never the provider's, which can quote the text or the key."""


@dataclass(frozen=True)
class Scale:
    size: int
    floor: float  # the similarity of unrelated texts, which differs widely between models


class _Item(BaseModel, allow_inf_nan=False):
    index: int = 0
    embedding: Vector = Field(min_length=1, max_length=16_000)  # pgvector's limit


class _Reply(BaseModel):
    data: list[_Item]


class Embedder:
    def __init__(self, model: str, base_url: str, api_key: SecretStr | None) -> None:
        self.space = hashlib.sha256(f"{model} {base_url}".encode()).hexdigest()[:16]
        self.scale: Scale | None = None
        self._model = model
        self._base_url = base_url
        self._api_key = api_key
        self._client: AsyncOpenAI | None = None
        self._breaker = CircuitBreaker()

    async def embed(self, texts: Sequence[str], timeout: float) -> list[Vector]:
        """Unit vectors. The timeout covers the whole call, however slowly it trickles."""
        import openai  # slow to import, and every command loads the packs

        if self._client is None:
            key = self._api_key.get_secret_value() if self._api_key else "no-key"
            self._client = openai.AsyncOpenAI(base_url=self._base_url, api_key=key, max_retries=0)
        try:
            async with asyncio.timeout(timeout):
                response = await self._client.embeddings.with_raw_response.create(
                    model=self._model, input=list(texts), encoding_format="float"
                )
            return _vectors(response.text, len(texts))
        except TimeoutError:
            raise EmbeddingFailure(f"no answer within {timeout:g} s") from None
        except openai.APIStatusError as error:
            raise EmbeddingFailure(f"HTTP {error.status_code}") from None
        except openai.OpenAIError:
            raise EmbeddingFailure("cannot connect") from None
        except ValueError:
            raise EmbeddingFailure("the answer holds no usable vectors") from None

    async def measure(self, timeout: float) -> Scale:
        vectors = await self.embed(_UNRELATED, timeout)
        floor = fmean(1 - math.dist(a, b) ** 2 / 2 for a, b in combinations(vectors, 2))
        self.scale = Scale(len(vectors[0]), min(floor, 0.99))
        return self.scale

    async def embed_query(self, query: str, settings: Settings) -> tuple[Vector, Scale] | None:
        """None if the endpoint fails. It then rests, so that only one customer waits for it."""
        if self._breaker.is_open:
            return None
        give_way()
        timeout = settings.embedding_timeout
        try:
            if self.scale:
                return (await self.embed([query], timeout))[0], self.scale
            vectors, scale = await asyncio.gather(
                self.embed([query], timeout), self.measure(timeout)
            )
        except EmbeddingFailure as failure:
            logger.warning("Searching by words alone while embeddings fail: %s", failure)
            self._breaker.failed(settings.model_cooldown)
            return None
        return vectors[0], scale

    async def close(self) -> None:
        """Drop the connections. A later call opens new ones."""
        client, self._client = self._client, None
        if client:
            await client.close()


def embedder_for(settings: Settings) -> Embedder | None:
    if not settings.embedding_model:
        return None
    chat_url = (settings.model_base_url or OPENAI_URL).rstrip("/")
    url = (settings.embedding_base_url or chat_url).rstrip("/")
    # One provider's key is never sent to another.
    key = settings.embedding_api_key or (settings.model_api_key if url == chat_url else None)
    return _shared(settings.embedding_model, url, key)


@cache
def _shared(model: str, base_url: str, api_key: SecretStr | None) -> Embedder:
    """One to a process, so that searches share its connections and know of an outage."""
    return Embedder(model, base_url, api_key)


def _vectors(body: str, expected: int) -> list[Vector]:
    items = sorted(_Reply.model_validate_json(body).data, key=lambda item: item.index)
    vectors = [item.embedding for item in items]
    if len(vectors) != expected or len(set(map(len, vectors))) > 1 or not all(map(any, vectors)):
        raise ValueError("not one vector for each text")
    return [_unit(vector) for vector in vectors]


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector)
    return [value / length for value in vector]
