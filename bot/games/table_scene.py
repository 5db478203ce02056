"""All that a message may know of a table."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from bot.games import badges, rounds
from bot.games.chips import balance_if_used, within_limits
from bot.games.context import Context
from bot.games.rounds import RoundScene
from bot.settings import Settings
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tables import Table
from rules.badges import Badge


class TableScene(Struct, frozen=True):
    """A table, with its round and the names of its players."""

    table: Table | None  # None once it has closed.
    round: RoundScene | None  # The open round, or the last.
    players: Sequence[int | None]  # The user in each seat of that round. None is a forgotten player.
    balances: Sequence[int | None]  # By seat. None for someone who has never used chips.
    names: Mapping[int | None, str]  # By user, for the round's players and all whom the table names.
    settings: Settings
    locale: str
    stake: int = 0  # What a newcomer's Join bets.
    crowned: Collection[int] = ()  # Those of the named users who wear a crown.
    points: Sequence[int] = ()  # By seat, in the match that is under way or that the round has ended.
    match_over: bool = False
    badge: tuple[int, Badge] | None = None  # A user, and the badge of theirs that the round tells.
    pings: Sequence[int] = ()  # The invited user, in the reply that opens the table.
    invite_unused: bool = False  # The command invited somebody to a table that was already open.


def smallest_stake(table: Table, saved: SavedRound | None, settings: Settings) -> int:
    """The smallest of the seats' and the open round's bets that is within the server's limits, or else 0."""
    bets = [*(seat.bet for seat in table.seats), *(saved.bets if saved and not saved.result else ())]
    return min((bet for bet in bets if settings.chips and within_limits(settings, bet)), default=0)


async def table_scene(ctx: Context, table: Table) -> TableScene:
    """An open table as it stands."""
    ctx.note_table(table)
    return await _scene(ctx, table.server, table.locale, table, await ctx.tx.rounds.get(table.round))


async def closed_scene(ctx: Context, server: int, locale: str, last_round: int | None) -> TableScene:
    """A table's last round is all that is left once it has closed."""
    return await _scene(ctx, server, locale, None, await ctx.tx.rounds.get(last_round))


async def _scene(
    ctx: Context, server: int, locale: str, table: Table | None, saved: SavedRound | None
) -> TableScene:
    users = saved.users if saved else []
    named = {*users, *(table.users if table else ())}
    players = {user: player for user in named if user and (player := await ctx.tx.players.get(server, user))}
    settings = await ctx.settings(server)
    return TableScene(
        table=table,
        round=await rounds.scene(ctx, saved, list(players.values())) if saved else None,
        players=users,
        balances=[await balance_if_used(ctx, players[user]) if user in players else None for user in users],
        names={user: player.name for user, player in players.items()},
        crowned=rounds.crowned_users(ctx, players.values()),
        settings=settings,
        locale=await ctx.public_locale(server, locale),
        stake=smallest_stake(table, saved, settings) if table else 0,
        points=_points(table, saved) if saved else (),
        match_over=bool(saved and saved.final_score),
        badge=_badge(saved, players.values()) if saved else None,
    )


def _points(table: Table | None, saved: SavedRound) -> Sequence[int]:
    if saved.final_score or table is None:
        return saved.final_score or ()
    return [guest.points if (guest := table.find_guest(user)) else 0 for user in saved.users]


def _badge(saved: SavedRound, players: Iterable[SavedPlayer]) -> tuple[int, Badge] | None:
    for player in players:
        if badge := badges.told(player, badges.in_round(saved.id)):
            return player.user, badge
    return None
