"""Locks that outlast a transaction. Each is a row, which expires unless its holder keeps renewing it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.store.commits import DatabaseUnavailable
from bot.store.database import RunStatement

LEASE_SECONDS = 10.0
ASK_EVERY_SECONDS = 0.25
_NOW = "date_part('epoch', clock_timestamp())"  # The server's clock, since the hosts' may differ.
_TAKE = f"""
    INSERT INTO leases (name, holder, until) VALUES (:name, :holder, {_NOW} + :seconds)
    ON CONFLICT (name) DO UPDATE SET holder = :holder, until = excluded.until
    WHERE leases.holder = :holder OR leases.until < {_NOW} RETURNING name"""
_GIVE_BACK = "DELETE FROM leases WHERE name = :name AND holder = :holder"


@asynccontextmanager
async def hold(name: str, run: RunStatement) -> AsyncIterator[None]:
    """Waits for as long as a living process holds this lease, and holds it while the block runs."""
    lease = {"name": name, "holder": secrets.token_hex(8), "seconds": LEASE_SECONDS}

    async def renew() -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            with suppress(DatabaseUnavailable):
                await run(_TAKE, lease)

    renewing = None
    try:
        while not renewing:
            # It sleeps before the first try too, so that a process that is already waiting goes first.
            await asyncio.sleep(ASK_EVERY_SECONDS)
            if await run(_TAKE, lease):
                renewing = asyncio.create_task(renew())
        yield
    finally:
        if renewing:
            renewing.cancel()
        # We do not await the release, so it runs even if this task is cancelled. If not, the lease expires.
        run(_GIVE_BACK, lease).add_done_callback(lambda given_back: given_back.exception())
