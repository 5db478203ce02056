"""Up to six players against one dealer: the lobby, the turns and their deadlines."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import chips, rounds
from bot.games.context import Caller, Context, new_secret
from bot.games.table_scene import TableScene, round_scene, table_scene
from bot.store import DIRECT_MESSAGES, SavedPlayer, SavedRound, Table
from rules import Move, Round
from rules.round import MAX_SEATS

TURN_SECONDS = 30
LOBBY_SECONDS = 300


async def open_table(ctx: Context, caller: Caller, bet: int | None = None) -> TableScene:
    """Opens a table with the caller seated, or brings back the one that the channel is using."""
    if caller.server == DIRECT_MESSAGES:
        raise Refusal(Reason.TABLES_NEED_SERVER)
    old, player = await ctx.tx.tables.in_channel(caller.channel), await ctx.player(caller)
    if old and (old.sitters or await _open_round(ctx, old)):
        await _note_activity(ctx, old)
        return replace(await table_scene(ctx, old), bet_unused=bet not in (None, old.bet))
    if old and old.bet and bet is None and await chips.can_bet(ctx, player, old.bet):
        return await table_scene(ctx, old)  # Unseated, since a plain /table is no consent to a stake.
    if bet is not None:
        await chips.check_bet(ctx, player, bet)
    if old and old.bet == (bet or 0):
        return await _seat(ctx, caller, old)
    # A new number, so that no Join that is already posted can stake another bet than it showed.
    table = Table(
        await ctx.tx.next_number("table"), caller.server, caller.channel, bet or 0, ctx.now, caller.locale
    )
    if old:
        table.message = old.message
        await ctx.tx.tables.close(old)
    return await _seat(ctx, caller, table)


async def join(ctx: Context, caller: Caller, table: Table) -> TableScene:
    """Seats the caller for the next round."""
    saved = await _open_round(ctx, table)
    if caller.user in table.sitters or (table.bet and saved and caller.user in saved.users):
        return await table_scene(ctx, table)
    if len(table.sitters) == MAX_SEATS:
        raise Refusal(Reason.TABLE_FULL)
    if table.bet:
        await chips.check_bet(ctx, await ctx.player(caller), table.bet)
    return await _seat(ctx, caller, table)


async def leave(ctx: Context, caller: Caller, table: Table) -> TableScene:
    saved, seated = await _open_round(ctx, table), caller.user in table.sitters
    table.sitters = [user for user in table.sitters if user != caller.user]
    if saved and caller.user in saved.users:
        table.absent = sorted({*table.absent, caller.user})
        await _play_on(ctx, table, saved, rounds.replay(saved), await rounds.players_of(ctx, saved))
    elif seated and not (saved or table.sitters):
        return await _close(ctx, table)
    elif seated:
        await _note_activity(ctx, table)
    return await table_scene(ctx, table)


async def deal(ctx: Context, caller: Caller, table: Table) -> TableScene:
    if await _open_round(ctx, table):
        return await table_scene(ctx, table)
    if caller.user not in table.sitters:
        raise Refusal(Reason.NOT_SEATED)
    if table.bet:
        chips.check_limits(await ctx.settings(table.server), table.bet)
    players, broke = [], []
    for user in table.sitters:
        player = await ctx.seated(table.server, user)
        if not table.bet or await chips.balance(ctx, player) >= table.bet:
            players.append(player)
        else:
            broke.append(player.name)
    if table.bet:
        table.sitters = []  # Nobody's chips are staked while they are away.
    if players:
        saved = await rounds.start(ctx, players, table.bet, new_secret(), table=table.id)
        table.round, table.deadline = saved.id, ctx.now + TURN_SECONDS
        await _play_on(ctx, table, saved, rounds.replay(saved), players)
    else:
        _save(ctx, table, LOBBY_SECONDS)
    return replace(await table_scene(ctx, table), could_not_pay=broke)


def is_current(caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands. Refuses anyone whose turn it is not."""
    if caller.user not in saved.users:
        raise Refusal(Reason.NOT_IN_ROUND)
    if saved.result or revision != len(saved.plays):
        return False
    turn = rounds.replay(saved).turn
    if turn and saved.users[turn.seat] != caller.user:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return True


async def move(ctx: Context, caller: Caller, saved: SavedRound, move: Move) -> TableScene:
    table = await _table_of(ctx, saved)
    round, players = rounds.replay(saved), await rounds.players_of(ctx, saved)
    await rounds.play(ctx, saved, round, players[saved.users.index(caller.user)], move)
    await _play_on(ctx, table, saved, round, players)
    return await table_scene(ctx, table)


async def redraw(ctx: Context, saved: SavedRound) -> TableScene:
    table = await ctx.tx.tables.get(saved.table_id or 0)
    return await (table_scene(ctx, table) if table else round_scene(ctx, saved))


async def cancel(ctx: Context, saved: SavedRound, round: Round, players: Sequence[SavedPlayer]) -> TableScene:
    """Records a round that has been cancelled, and returns its table to the lobby."""
    table = await _table_of(ctx, saved)
    await _play_on(ctx, table, saved, round, players)
    return await table_scene(ctx, table)


async def overdue(ctx: Context, expected_by: float) -> list[tuple[int, bool]]:
    """The tables to `expire`, and whether this check is so late that the bot must have been away."""
    away = ctx.now > expected_by
    return [
        (table.id, away) for table in await ctx.tx.tables.overdue(ctx.now + (TURN_SECONDS if away else 0))
    ]


async def expire(ctx: Context, number: int, away: bool) -> tuple[Table, TableScene] | None:
    """Acts on a deadline that has passed. If the bot was away, nobody could play, so its time restarts."""
    table = await ctx.tx.tables.get(number)
    if table is None or (table.deadline > ctx.now and not away):
        return None
    saved = await _open_round(ctx, table)
    if away:
        _save(ctx, table, TURN_SECONDS if saved else LOBBY_SECONDS)
        return table, await table_scene(ctx, table)
    return table, await (_time_out(ctx, table, saved) if saved else _close(ctx, table))


async def shown(ctx: Context, drawn: Table, message: int) -> tuple[int | None, TableScene | None]:
    """Notes that a message shows the table as `drawn`. A table lives in its newest message.

    Returns the message that is no longer the table's, if any, and what the newest must show, if it is behind.
    """
    table = await ctx.tx.tables.get(drawn.id)
    if table is None:
        return None, await round_scene(ctx, await ctx.tx.round(drawn.round))
    if table.message and message < table.message:
        return message, await table_scene(ctx, table)
    displaced = None
    if message != table.message:
        displaced, table.message = table.message, message
        ctx.tx.tables.save(table)
    return displaced, None if table.version == drawn.version else await table_scene(ctx, table)


async def _seat(ctx: Context, caller: Caller, table: Table) -> TableScene:
    ctx.tx.save_player(await ctx.player(caller))
    table.sitters.append(caller.user)
    await _note_activity(ctx, table)
    return await table_scene(ctx, table)


async def _note_activity(ctx: Context, table: Table) -> None:
    """A lobby's time starts again. A turn's does not."""
    _save(ctx, table, None if await _open_round(ctx, table) else LOBBY_SECONDS)


async def _time_out(ctx: Context, table: Table, saved: SavedRound) -> TableScene:
    round, players = rounds.replay(saved), await rounds.players_of(ctx, saved)
    assert round.turn
    idle = players[round.turn.seat]
    if round.insuring:
        await rounds.play(ctx, saved, round, idle, round.idle_move)
    else:
        table.absent.append(idle.user)
    table.sitters = [user for user in table.sitters if user != idle.user]
    await _play_on(ctx, table, saved, round, players)
    return replace(await table_scene(ctx, table), timed_out=idle.name)


async def _play_on(
    ctx: Context, table: Table, saved: SavedRound, round: Round, players: Sequence[SavedPlayer]
) -> None:
    """Stands for the absent, saves the round, and starts the clock for whatever comes next."""
    while round.turn and players[round.turn.seat].user in table.absent:
        await rounds.play(ctx, saved, round, players[round.turn.seat], round.idle_move)
    moved = len(round.plays) > len(saved.plays)
    await rounds.record(ctx, saved, round, players)
    for player in players:
        ctx.tx.save_player(player)
    if round.over:
        table.absent = []
    _save(ctx, table, LOBBY_SECONDS if round.over else TURN_SECONDS if moved else None)


async def _close(ctx: Context, table: Table) -> TableScene:
    await ctx.tx.tables.close(table)
    return await round_scene(ctx, await ctx.tx.round(table.round))


def _save(ctx: Context, table: Table, seconds: float | None) -> None:
    if seconds:
        table.deadline = ctx.now + seconds
    table.version += 1
    ctx.tx.tables.save(table)


async def _table_of(ctx: Context, saved: SavedRound) -> Table:
    table = await ctx.tx.tables.get(saved.table_id or 0)
    assert table, "A table closes only between rounds."
    return table


async def _open_round(ctx: Context, table: Table) -> SavedRound | None:
    saved = await ctx.tx.round(table.round)
    return saved if saved and saved.result is None else None
