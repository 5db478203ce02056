"""What the bot's background loops share."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import tasks

from bot.faults import FaultLog
from bot.store import StoreFault


async def pause(seconds: float) -> None:
    """Sleeps on monotonic time, which a step of the host's clock does not move.

    A repeating `tasks.loop` would go by the wall clock. `asyncio.sleep` would do, but SimCord, and so the
    demo, would wait for it to end before showing any reply. One turn of a loop has neither fault.
    """
    await tasks.loop(seconds=seconds, count=1)(_nothing).start()


async def _nothing() -> None:
    pass


@contextmanager
def logging_failure(faults: FaultLog, what: str) -> Iterator[None]:
    """Logs a failure once, and keeps it from ending the loop that will try again."""
    try:
        yield
    except StoreFault:
        pass  # The store has logged it.
    except Exception as bug:
        faults.report(f"{what} failed.", bug)
