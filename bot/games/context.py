"""What every action starts from: who is asking, and the state of the game at this instant."""

import secrets
from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct, field

from bot.errors import Reason, Refusal
from bot.games.clock import DAY, Calendar
from bot.settings import AUTO, Settings, with_changes, zone_named
from bot.store import Transaction
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.servers import DIRECT_MESSAGES
from bot.store.queries.tables import Table
from bot.store.queries.tournaments import Tournament
from rules.shuffle import SECRET_BYTES


class ChatKind(Enum):
    """Where an interaction comes from. Each server and each group chat has its own scores and chips."""

    SERVER = auto()
    SERVER_WITHOUT_BOT = auto()  # The caller has added the app to their own account.
    GROUP_CHAT = auto()  # Also through the caller's own account.
    DIRECT_MESSAGES = auto()


class Caller(Struct, frozen=True):
    """The user behind an interaction."""

    server: int  # A server's id, a group chat's, or 0 for direct messages.
    user: int
    name: str
    interaction: int  # Later interactions have higher ids.
    at: float  # By Discord's clock, so it is the same for every delivery.
    channel: int = 0
    manages_server: bool = False
    locale: str = "en-US"
    chat: ChatKind = ChatKind.SERVER
    roles: Collection[int] = ()

    def check_may_see(self, user: int) -> None:
        """Refuses a look at someone else's record in direct messages, where each user plays alone."""
        if self.server == DIRECT_MESSAGES and user != self.user:
            raise Refusal(Reason.OWN_STATS_ONLY)

    def check_in_server(self, otherwise: Reason) -> None:
        """Refuses a caller who is not in a server that has the bot."""
        if self.chat is not ChatKind.SERVER:
            raise Refusal(Reason.NEEDS_BOT if self.chat is ChatKind.SERVER_WITHOUT_BOT else otherwise)


class Context(Struct, frozen=True):
    """One action's view of the game."""

    tx: Transaction
    defaults: Settings
    now: float  # Discord's time of the interaction, so a wrong clock on the host moves no day.
    # Each table that the action saw or changed, and whether it is closed. `Games.on_table` is told of them.
    tables: dict[int, tuple[Table, bool]] = field(default_factory=dict)
    tournaments: dict[int, Tournament] = field(default_factory=dict)  # Likewise, for `Games.on_tournament`.
    hands_played: list[str] = field(default_factory=list)  # The game of each hand that this action ended.

    async def settings(self, server: int) -> Settings:
        """The owner's defaults, with the server's changes."""
        return with_changes(self.defaults, (await self.tx.servers.get(server)).settings)

    async def calendar(self, server: int) -> Calendar:
        """The server's days and weeks. Direct messages and group chats have the host's default."""
        zone = zone_named((await self.settings(server)).timezone)
        return Calendar(zone, (await self.tx.servers.get(server)).earliest_day)

    async def today(self, server: int) -> int:
        return (await self.calendar(server)).day(self.now)

    async def this_week(self, server: int) -> int:
        return (await self.calendar(server)).week(self.now)

    async def public_locale(self, server: int, usual: str) -> str:
        """The language of a message that all can see: the server's, if it has fixed one."""
        language = (await self.settings(server)).language
        return usual if language == AUTO else language

    async def note_name(self, caller: Caller) -> None:
        """Keeps a stored player's name up to date, even if their action is then refused."""
        player = await self.tx.players.get(caller.server, caller.user)
        if player and player.name != caller.name:
            player.name = caller.name
            self.tx.players.save(player)
            self.tx.mark_safe_to_commit()

    async def player(self, caller: Caller) -> SavedPlayer:
        """The caller's record. A newcomer's is not stored until it is saved."""
        return await self.player_named(caller.server, caller.user, caller.name)

    async def player_who_may_start(self, caller: Caller) -> SavedPlayer:
        """The record of a caller who wants to start something, once `check_may_start` has let them."""
        player = await self.player(caller)
        self.check_may_start(player)
        return player

    def why_not_start(self, player: SavedPlayer) -> Refusal | None:
        """The one rule for who may be dealt to, asked a question, paid /daily or pinged."""
        if player.break_until > self.now:
            return Refusal(Reason.ON_BREAK, due_at=player.break_until)
        return Refusal(Reason.BANNED) if player.banned else None

    def check_may_start(self, player: SavedPlayer) -> None:
        """Refuses a player who is banned, or on a break."""
        if refusal := self.why_not_start(player):
            raise refusal

    async def player_named(self, server: int, user: int, name: str) -> SavedPlayer:
        """Anybody's record. The name is used only for a newcomer."""
        if player := await self.tx.players.get(server, user):
            return player
        user_hash = await self.tx.privacy.user_hash(user)
        banned, break_until = (
            await self.tx.bans.is_banned(server, user_hash),
            await self.tx.breaks.until(user_hash),
        )
        return SavedPlayer(user, server, name, new_secret(), banned=banned, break_until=break_until)

    async def seated(self, server: int, user: int | None) -> SavedPlayer:
        """The record of someone who is at a table or in an open round."""
        player = user and await self.tx.players.get(server, user)
        assert player, "A player cannot be forgotten while they sit at a table."
        return player

    async def name(self, server: int, user: int | None) -> str | None:
        """None for a player who has been forgotten."""
        player = user and await self.tx.players.get(server, user)
        return player.name if player else None

    async def clicked_round(self, caller: Caller, number: int) -> SavedRound | None:
        """The round that a button names, or None if it has been deleted."""
        saved = await self.tx.rounds.get(number)
        if saved and saved.server != caller.server:
            raise Refusal(Reason.OTHER_SERVER)
        return saved

    async def round_or_refusal(self, caller: Caller, number: int) -> SavedRound:
        """Like `clicked_round`, but refuses one that has been deleted."""
        if saved := await self.clicked_round(caller, number):
            return saved
        raise Refusal(Reason.HAND_DELETED)

    def note_table(self, table: Table, closed: bool = False) -> None:
        """Notes the table, so that its timer and its message are updated once the action is committed."""
        self.tables[table.id] = table, closed

    def note_tournament(self, tournament: Tournament) -> None:
        """Notes the tournament, so that its message and posts are updated once the action is committed."""
        self.tournaments[tournament.id] = tournament

    async def receipt(self, interaction: int, purpose: str) -> "Receipt":
        """For what must happen only once, though Discord may deliver its interaction twice.

        `purpose` is the action's name. Do the work unless the receipt `is_kept`, and then `keep` it.
        """
        return Receipt(
            self, interaction, purpose, (await self.tx.receipts.outcomes(interaction)).get(purpose)
        )


class Receipt(Struct):
    """Whether an interaction has been carried out for one purpose."""

    _ctx: Context
    _interaction: int
    _purpose: str
    outcome: int | None  # The number that was kept with it, such as the chips that were paid.

    @property
    def is_kept(self) -> bool:
        return self.outcome is not None

    def keep(self, outcome: int = 0) -> None:
        """Notes that the work is done, for longer than Discord could repeat the interaction."""
        self.outcome = outcome
        self._ctx.tx.receipts.keep(self._interaction, self._purpose, outcome, until=self._ctx.now + DAY)


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
