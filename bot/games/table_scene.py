"""All that a message may know of a table."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.games import rounds
from bot.games.context import Context
from bot.games.rounds import RoundScene
from bot.store import SavedRound, Table


class TableScene(Struct, frozen=True):
    table: Table | None  # None once it has closed.
    round: RoundScene | None = None  # The open round, or the last.
    names: Sequence[str | None] = ()  # By seat in that round.
    balances: Sequence[int | None] = ()
    sitters: Sequence[str | None] = ()
    away: Sequence[int] = ()  # The seats whose players left the open round, or ran out of time.
    in_turn: int | None = None  # A user.
    timed_out: str | None = None
    could_not_pay: Sequence[str] = ()
    bet_unused: bool = False


async def table_scene(ctx: Context, table: Table) -> TableScene:
    sitters = [await ctx.name(table.server, user) for user in table.sitters]
    saved = await ctx.tx.round(table.round)
    away = [seat for seat, user in enumerate(saved.users if saved else ()) if user in table.absent]
    return replace(await round_scene(ctx, saved), table=table, sitters=sitters, away=away)


async def round_scene(ctx: Context, saved: SavedRound | None) -> TableScene:
    """A table's round alone, which is all that is left once the table has closed."""
    if saved is None:
        return TableScene(None)
    players = [await ctx.tx.player(saved.server, user) if user else None for user in saved.users]
    round = None if saved.result else rounds.replay(saved)
    in_turn = players[round.turn.seat] if round and round.turn else None
    return TableScene(
        None,
        rounds.scene(saved, round, in_turn),
        [await ctx.name(saved.server, user) for user in saved.users],
        [player.chips if player else None for player in players],
        in_turn=in_turn.user if in_turn else None,
    )
