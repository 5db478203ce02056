"""One transaction, and each feature's queries in it."""

from collections.abc import Iterable

from bot.store.buffer import Buffer
from bot.store.database import Database, Scope
from bot.store.first_read import read_first
from bot.store.queries.announcements import Announcements
from bot.store.queries.bans import Bans
from bot.store.queries.boards import Boards
from bot.store.queries.breaks import Breaks
from bot.store.queries.chips import Chips
from bot.store.queries.forget import Forgetting
from bot.store.queries.log import Log
from bot.store.queries.players import Players
from bot.store.queries.practice import Practice
from bot.store.queries.privacy import Privacy
from bot.store.queries.puzzle import Puzzle
from bot.store.queries.receipts import Receipts
from bot.store.queries.resets import Resets
from bot.store.queries.restoring import Restoring
from bot.store.queries.rounds import Rounds
from bot.store.queries.servers import Servers
from bot.store.queries.tables import Tables
from bot.store.queries.tournaments import Tournaments
from bot.store.queries.upkeep import Upkeep
from bot.store.queries.weekly_tournaments import WeeklyTournaments
from bot.store.queries.weeks import Weeks


class Transaction:
    """Hands out copies of records: a change counts once it is saved."""

    def __init__(self, database: Database) -> None:
        self._sql = Buffer(database)
        self.next_number = database.next_number
        self.add_to_journal = database.add_to_journal
        self.flush = self._sql.flush
        self.announcements = Announcements(self._sql)
        self.bans = Bans(self._sql)
        self.boards = Boards(self._sql)
        self.breaks = Breaks(self._sql)
        self.chips = Chips(self._sql)
        self.forgetting = Forgetting(self._sql)
        self.log = Log(self._sql)
        self.players = Players(self._sql)
        self.practice = Practice(self._sql)
        self.privacy = Privacy(self._sql)
        self.puzzle = Puzzle(self._sql)
        self.receipts = Receipts(self._sql)
        self.resets = Resets(self._sql)
        self.restoring = Restoring(self._sql)
        self.rounds = Rounds(self._sql)
        self.servers = Servers(self._sql)
        self.tables = Tables(self._sql)
        self.tournaments = Tournaments(self._sql)
        self.upkeep = Upkeep(self._sql)
        self.weekly_tournaments = WeeklyTournaments(self._sql)
        self.weeks = Weeks(self._sql)

    @property
    def changed(self) -> bool:
        """Whether anything has been written since `mark_safe_to_commit`."""
        return self._sql.changed

    def mark_safe_to_commit(self) -> None:
        """Lets what has been written so far be committed, even if a refusal follows."""
        self._sql.changed = False

    async def read_first(self, scopes: Iterable[Scope]) -> None:
        """Fetches in one query what most clicks need. The database calls it as the transaction begins."""
        await read_first(self._sql, scopes)
