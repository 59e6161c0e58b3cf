"""Measuring live traffic."""

from datetime import timedelta
from typing import get_args

from deskhand.core.ratings import Ratings
from deskhand.db import figures
from deskhand.evaluation.checks import Stage
from deskhand.evaluation.measures import Measures
from deskhand.llm.cost import Tokens
from deskhand.runtime.client import Client


class Traffic(Measures, frozen=True):
    ratings: Ratings


async def measure_traffic(client: Client, period: timedelta, pack: str | None) -> Traffic:
    row = await figures.traffic(client.pool, period, pack)
    total, stages, tokens = row["total"], row["stages"] or {}, Tokens(**row)
    succeeded = total - sum(stages.values())
    return Traffic(
        total=total,
        succeeded=succeeded,
        success_rate=succeeded / total if total else None,
        failures={stage: stages.get(stage, 0) for stage in get_args(Stage)},
        mean_steps=round(row["mean_steps"], 2) if total else None,
        p95_latency_ms=row["p95_ms"],
        model_calls=row["model_calls"],
        tokens=tokens.total,
        cost=tokens.cost(client.settings),
        currency=client.settings.price_currency,
        ratings=Ratings.of({int(score): n for score, n in (row["scores"] or {}).items()}),
    )
