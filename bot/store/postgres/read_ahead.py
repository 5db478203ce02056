"""What clicks usually read, asked for early, so that a batch of them takes at most 4 trips to the server.

Nothing here changes an answer. A query that is not named here is just as right, and costs one more trip.

This file, `trips.py`, the pipelined connection and the shared commits pay for themselves. A plain version was
190 lines shorter, but 50 newcomers on a database 50 ms away got 20 clicks a second from it, in place of 162.
"""

from collections.abc import Collection
from functools import partial

from bot.store.database import Scope
from bot.store.postgres.trips import Trips
from bot.store.transaction import Transaction


class ReadAhead:
    """Adds the queries that are likely to come next to each trip that is made anyway."""

    def __init__(self, tx: Transaction, trips: Trips) -> None:
        self._tx, self._soon = tx, trips.read_soon

    async def start(self, scopes: Collection[Scope]) -> None:
        """Makes the transaction's first read, and plans the reads that may follow it."""
        tx, clicks = self._tx, [scope for scope in scopes if scope.user is not None]
        # These go in the first trip.
        self._soon(partial(tx.privacy.user_hash, 0))
        for channel in {click.channel for click in clicks}:
            self._soon(partial(tx.tables.in_channel, channel))
        for server in {click.server or 0 for click in clicks}:
            self._soon(partial(tx.tournaments.latest, server))
        await tx.read_first(clicks)
        # These go in the second, if any action needs one.
        for click in clicks:
            self._soon(partial(self._for_click, click))

    async def _for_click(self, click: Scope) -> None:
        tx, server, user = self._tx, click.server or 0, click.user or 0
        user_hash = await tx.privacy.user_hash(user)
        if await tx.players.get(server, user) is None:
            self._soon(partial(tx.bans.is_banned, server, user_hash))
            self._soon(partial(tx.breaks.until, user_hash))
        # A finished hand may ask these in choosing its tip.
        for query in (tx.privacy.forgotten_until, tx.puzzle.tries, tx.practice.get):
            self._soon(partial(query, user))
        if (tournament := await tx.tournaments.latest(server)) and tournament.due_at:
            self._soon(partial(tx.tournaments.get, tournament.id))
            self._soon(partial(self._entry_and_round, tournament.id, server, user))
            self._soon(partial(tx.tournaments.was_forgotten, tournament.id, user_hash))
        if table := await tx.tables.in_channel(click.channel):
            self._soon(partial(tx.tables.get, table.id))
            self._soon(partial(self._round_and_players, table.round))
            for seated in table.users:
                self._soon(partial(tx.players.get, server, seated))
                self._soon(partial(tx.privacy.forgotten_until, seated))

    async def _entry_and_round(self, tournament: int, server: int, user: int) -> None:
        if entry := await self._tx.tournaments.entry(tournament, server, user):
            await self._tx.rounds.get(entry.latest_round)

    async def _round_and_players(self, number: int | None) -> None:
        if saved := await self._tx.rounds.get(number):
            for user in filter(None, saved.users):
                self._soon(partial(self._tx.players.get, saved.server, user))
