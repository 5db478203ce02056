"""Players, and their totals."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable, StoredTable
from rules import Move
from rules.badges import Badge


class WeekStreak(NamedTuple):
    current: int
    best: int


class BadgeNews(Struct):
    """A new badge that no message has shown yet, or that the player's latest message shows."""

    badge: Badge
    earned_on: str | None  # Such as "round 16". None if it was earned in a tournament.
    told_on: str | None = None


class SavedPlayer(Struct):
    """One user in one server."""

    user: int
    server: int
    name: str
    next_secret: bytes
    latest_round: int | None = None  # Their latest solo round, open or finished.
    last_finished: int | None = None  # Their latest finished round: solo, at a table or in a tournament.
    streak: int = 0
    best: int = 0
    best_round: int | None = None  # The round that set `best`.
    best_event: int = 0  # Orders equal bests: the earlier is ahead.
    chips: int | None = None  # None until they first use chips.
    starting_chips_at: float | None = None  # When starting chips that /forgetme held back are due.
    chips_event: int = 0  # Orders equal balances, and numbers the ledger's latest entry.
    on_chips_board: bool = field(default=False, name="has_bet")  # Once they have bet, or won a prize.
    daily_day: int = 0  # The day of their last /daily.
    dealt_from: int | None = None  # The round whose button dealt their latest round.
    banned: bool = False
    break_until: float = 0  # When the break that they have taken ends.
    crown_until: float = 0  # Until then they wear a crown, for a first place in the weekly post.
    known_weekly_end: float = 0  # The end of the last weekly tournament they entered or had a tip about.
    climb_round: int | None = None  # The last round that won them a higher place in the week's top five.
    climb_place: int | None = None  # The place that `climb_round` won them.
    last_bet: int = 0  # Outside tournaments.
    decided_deals: int = 0  # How many solo rounds in a row, up to the latest, ended on the deal.
    hands_dealt: int = 0  # How many solo rounds they have been dealt.
    soft_round: int | None = None  # The round in which "soft" was explained to them.
    # Each move that they have been offered, and the round that first offered it and so explained it.
    explained_moves: dict[Move, int] = field(default_factory=dict)
    tips: str = ""  # The tips that they have had or do not need, oldest first, with spaces between.
    tip_hand: int = 0  # What `hands_dealt` was at the latest tip.
    lost_streak: int = 0  # The streak that their latest solo round ended, if it did.
    last_table_round: int = 0  # The latest round into which a table has dealt them.
    feats: dict[str, int] = field(default_factory=dict)  # Their count of each feat in `rules.badges`.
    last_day_played: int = 0  # The latest day that `feats` counts.
    badge_news: list[BadgeNews] = field(default_factory=list)  # Oldest first.
    # The next three describe the last week in which they played, which may be long past. Use `streak_in`.
    _week: int = field(default=0, name="week")
    _week_streak: int = field(default=0, name="week_streak")
    _week_best: int = field(default=0, name="week_best")

    def streak_in(self, week: int) -> WeekStreak:
        """Their current and best streak in this week: zero, unless it is the last in which they played."""
        return WeekStreak(self._week_streak, self._week_best) if week == self._week else WeekStreak(0, 0)

    def set_streak_in(self, week: int, streak: int) -> None:
        """Records their current streak in this week, and raises their best to match."""
        self._week_best = max(streak, self.streak_in(week).best)
        self._week, self._week_streak = week, streak

    def last_played_in(self, week: int) -> bool:
        return week == self._week


class Tally(NamedTuple):
    """How a player's hands have ended."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    blackjacks: int = 0
    busts: int = 0
    net: int = 0  # Chips won less chips lost.

    @property
    def hands(self) -> int:
        return self.wins + self.draws + self.losses


PLAYERS = RecordTable(
    "players",
    SavedPlayer,
    key=["server", "user"],
    users={"user": OnForget.DELETE_ROW},
    server="server",
    expired=None,
)
_TALLIES = StoredTable(
    "tallies",
    key=["server", "user", "casino"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired=None,
    types={"casino": bool},
)
_ADD_TALLY = rows.insert(
    "tallies",
    ["server", "user", "casino", *Tally._fields],
    'ON CONFLICT (server, "user", casino) DO UPDATE SET '
    + ", ".join(f"{column} = tallies.{column} + excluded.{column}" for column in Tally._fields),
)


class Players(Queries):
    """A user is a separate player in each server."""

    async def get(self, server: int, user: int) -> SavedPlayer | None:
        """None for someone who has never played in this server."""
        return await self._sql.get(PLAYERS, server, user)

    async def among(self, server: int, users: Sequence[int]) -> dict[int, SavedPlayer]:
        """The players of one or more users, by user, in one query."""
        values = {f"user{n}": user for n, user in enumerate(users)}
        wanted = f'server = :server AND "user" IN ({", ".join(f":{name}" for name in values)})'
        found = await self._sql.find(PLAYERS, wanted, server=server, **values)
        return {player.user: player for player in found}

    def save(self, player: SavedPlayer) -> None:
        self._sql.save(PLAYERS, player)

    def add_tally(self, player: SavedPlayer, casino: bool, tally: Tally) -> None:
        """Adds finished hands to the player's totals for one of the two games."""
        who = {"server": player.server, "user": player.user, "casino": casino}
        self._sql.hold(_ADD_TALLY, who | tally._asdict())

    async def tally(self, server: int, user: int, casino: bool) -> Tally:
        """The player's totals for one of the two games."""
        found = await self._sql.read(
            f"""SELECT {rows.listed(Tally._fields, "tallies")} FROM tallies
            WHERE server = :server AND "user" = :user AND casino = :casino""",
            server=server,
            user=user,
            casino=casino,
        )
        return Tally(**found[0]) if found else Tally()
