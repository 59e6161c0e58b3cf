"""The conversations, with the crashes among them."""

import asyncio
import time
import traceback

from benchmarks.faults.rig import VICTIMS

AT_ONCE = 12
PATIENCE_SECONDS = 300  # for one conversation


def dealt(kinds, count, dice):
    """Shuffled deck after deck, so that even a short run has every kind."""
    decks = (dice.sample(kinds, len(kinds)) for _ in range(0, count, len(kinds)))
    return [kind for deck in decks for kind in deck][:count]


async def storm(rig, customers, crashes, dice):
    """The crashes are spread evenly, and customers keep coming while something is down.

    Returns what went wrong with any conversation that did not reach its end.
    """
    waiting, victims = iter(enumerate(customers, 1)), dealt(VICTIMS, crashes, dice)
    moments = {len(customers) * (n + 1) // (crashes + 1) for n in range(crashes)}
    one_at_a_time, problems = asyncio.Lock(), []

    async def crash(victim, after, down_for):
        try:
            await asyncio.sleep(after)
            await rig.crash(victim, down_for)
        finally:
            one_at_a_time.release()

    async def serve(tasks):
        for number, customer in waiting:
            if number in moments:
                await one_at_a_time.acquire()
                tasks.create_task(crash(victims.pop(), dice.random(), 2 * dice.random()))
            try:
                await asyncio.wait_for(customer.errand(customer), PATIENCE_SECONDS)
            except Exception as error:
                problems.append(f"the errand for order {customer.order} {_ended_by(error)}")
            if len(problems) >= AT_ONCE:
                return  # something is broken for good, and the rest would only wait for it

    async with asyncio.TaskGroup() as tasks:
        for _ in range(AT_ONCE):
            tasks.create_task(serve(tasks))
    return problems


def _ended_by(error):
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    path = " > ".join(frame.name for frame in frames if "benchmarks" in frame.filename)
    return f"ended in {error!r}, at {path}"


async def resume(rig, outside, customer):
    """From a SIGKILL of the worker that is in a tool call, to the reply from the other worker."""
    outside.troubles.is_calm = True
    asked = outside.hold_next_parcel()
    errand = asyncio.create_task(customer.errand(customer))
    busy = rig.worker_on(await asked)
    killed_at = time.monotonic()
    await rig.kill(busy)
    await errand
    seconds = time.monotonic() - killed_at
    await rig.start(busy)
    return seconds
