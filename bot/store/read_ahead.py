"""What clicks usually read, asked for early, so that a click takes at most 4 trips to a remote database.

Nothing here changes an answer. A query that is not named here is just as right, and costs one more trip.
"""

from collections.abc import Iterable
from functools import partial

from bot.store.database import Database, Scope
from bot.store.transaction import Transaction


class RemoteTransaction(Transaction):
    """Has other queries go along with each one that must make a trip."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._soon = database.read_soon

    async def read_ahead(self, scopes: Iterable[Scope]) -> None:
        clicks = [scope for scope in scopes if scope.user is not None]
        # These go in the first trip.
        self._soon(partial(self.privacy.user_hash, 0))
        for channel in {click.channel for click in clicks}:
            self._soon(partial(self.tables.in_channel, channel))
        for server in {click.server or 0 for click in clicks}:
            self._soon(partial(self.tournaments.latest, server))
        await super().read_ahead(clicks)
        # These go in the second, if any action needs one.
        for click in clicks:
            self._soon(partial(self._for_click, click))

    async def _for_click(self, click: Scope) -> None:
        server, user = click.server or 0, click.user or 0
        if await self.player(server, user) is None:
            self._soon(partial(self.bans.is_banned, server, await self.privacy.user_hash(user)))
        # A finished hand asks these in choosing its tip.
        for query in (self.privacy.forgotten_until, self.puzzle.tries, self.practice.get):
            self._soon(partial(query, user))
        if (tournament := await self.tournaments.latest(server)) and tournament.due_at:
            self._soon(partial(self.tournaments.get, tournament.id))
            self._soon(partial(self.tournaments.entry, tournament.id, server, user))
            self._soon(
                partial(self.tournaments.was_forgotten, tournament.id, await self.privacy.user_hash(user))
            )
        if table := await self.tables.in_channel(click.channel):
            self._soon(partial(self.receipts.outcome, click.interaction))
            self._soon(partial(self.tables.get, table.id))
            self._soon(partial(self._round_and_players, table.round))
            for seated in table.users:
                self._soon(partial(self.player, server, seated))
                self._soon(partial(self.privacy.forgotten_until, seated))

    async def _round_and_players(self, number: int | None) -> None:
        if saved := await self.round(number):
            for user in filter(None, saved.users):
                self._soon(partial(self.player, saved.server, user))
