"""What clicks usually read, asked for early, so that a click takes at most 4 trips to a remote database.

Nothing here changes an answer. A query that is not named here is just as right, and costs one more trip.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from bot.store.buffer import Buffer
from bot.store.database import Database, Scope
from bot.store.queries.boards import Boards
from bot.store.records import TOP, Board, Score
from bot.store.transaction import Transaction

Soon = Callable[[Callable[[], Awaitable[object]]], None]


class RemoteTransaction(Transaction):
    """Has other queries go along with each one that must make a trip."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._soon = database.read_ahead
        self.boards = self._top_fives = _TopFives(self._sql, self._soon)

    def mark_safe_to_commit(self) -> None:
        super().mark_safe_to_commit()
        self._top_fives.streaks.clear()

    async def read_ahead(self, scopes: Iterable[Scope]) -> None:
        clicks = [scope for scope in scopes if scope.user is not None]
        # These go in the first trip.
        self._soon(partial(self.privacy.user_hash, 0))
        for channel in {click.channel for click in clicks}:
            self._soon(partial(self.tables.in_channel, channel))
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


class _TopFives(Boards):
    """A hand that sets a best asks up to four questions of two boards. One trip answers them all."""

    def __init__(self, sql: Buffer, soon: Soon) -> None:
        super().__init__(sql)
        self._soon = soon
        # By server. It is kept for one action, which can raise no best but its own player's.
        self.streaks: dict[int, list[Score]] = {}

    async def place(self, server: int, board: Board, own: Score, lowest: int, week: int = 0) -> int | None:
        if lowest != TOP or board not in (Board.STREAKS, Board.WEEK):
            return await super().place(server, board, own, lowest, week)
        if board is Board.WEEK:
            self._soon(partial(self.score, server, board, own.user, week))
            self._soon(partial(self._best_streaks, server))
            top = await self.top(server, board, TOP, week)
        else:
            top = await self._best_streaks(server)
        ahead = sum((-rival.score, rival.tiebreak) < (-own.score, own.tiebreak) for rival in top)
        return ahead + 1 if ahead < TOP else None

    async def _best_streaks(self, server: int) -> list[Score]:
        if server not in self.streaks:
            self.streaks[server] = await self.top(server, Board.STREAKS, TOP)
        return self.streaks[server]
