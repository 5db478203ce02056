"""Up to six players against one dealer: the lobby, the turns and their deadlines."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.games import chips, rounds
from bot.games.house import Caller, House, new_secret
from bot.games.table_scene import TableScene, round_scene, table_scene
from bot.store import DIRECT_MESSAGES, Player, SavedRound, Table
from rules import Move, Round
from rules.round import MAX_SEATS

TURN_SECONDS = 30
LOBBY_SECONDS = 300


async def open_table(house: House, caller: Caller, bet: int | None = None) -> TableScene:
    """Opens a table with the caller seated, or brings back the one that the channel is using."""
    if caller.server == DIRECT_MESSAGES:
        raise Refusal("Tables need a server. Here, `/blackjack` plays against the dealer.")
    old, player = await house.tx.table_in(caller.channel), await house.player(caller)
    if old and (old.sitters or await _open_round(house, old)):
        await _note_activity(house, old)
        return replace(await table_scene(house, old), bet_unused=bet not in (None, old.bet))
    if old and old.bet and bet is None and await chips.can_bet(house, player, old.bet):
        return await table_scene(house, old)  # Unseated, since a plain /table is no consent to a stake.
    if bet is not None:
        await chips.check_bet(house, player, bet)
    if old and old.bet == (bet or 0):
        return await _seat(house, caller, old)
    # A new number, so that no Join that is already posted can stake another bet than it showed.
    table = Table(await house.tx.next_number("table"), caller.server, caller.channel, bet or 0, house.now)
    if old:
        table.message = old.message
        await house.tx.close_table(old)
    return await _seat(house, caller, table)


async def join(house: House, caller: Caller, table: Table) -> TableScene:
    """Seats the caller for the next round."""
    saved = await _open_round(house, table)
    if caller.user in table.sitters or (table.bet and saved and caller.user in saved.users):
        return await table_scene(house, table)
    if len(table.sitters) == MAX_SEATS:
        raise Refusal(f"All {MAX_SEATS} seats are taken. `/blackjack` deals you a hand of your own.")
    if table.bet:
        await chips.check_bet(house, await house.player(caller), table.bet)
    return await _seat(house, caller, table)


async def leave(house: House, caller: Caller, table: Table) -> TableScene:
    saved, seated = await _open_round(house, table), caller.user in table.sitters
    table.sitters = [user for user in table.sitters if user != caller.user]
    if saved and caller.user in saved.users:
        table.absent = sorted({*table.absent, caller.user})
        await _play_on(house, table, saved, rounds.replay(saved), await rounds.players_of(house, saved))
    elif seated and not (saved or table.sitters):
        return await _close(house, table)
    elif seated:
        await _note_activity(house, table)
    return await table_scene(house, table)


async def deal(house: House, caller: Caller, table: Table) -> TableScene:
    if await _open_round(house, table):
        return await table_scene(house, table)
    if caller.user not in table.sitters:
        raise Refusal("Only a seated player can deal. Press Join first.")
    if table.bet:
        chips.check_limits(await house.settings(table.server), table.bet)
    players, broke = [], []
    for user in table.sitters:
        player = await house.seated(table.server, user)
        if not table.bet or await chips.balance(house, player) >= table.bet:
            players.append(player)
        else:
            broke.append(player.name)
    if table.bet:
        table.sitters = []  # Nobody's chips are staked while they are away.
    if players:
        saved = await rounds.start(house, players, table.bet, new_secret(), table=table.id)
        table.round, table.deadline = saved.id, house.now + TURN_SECONDS
        await _play_on(house, table, saved, rounds.replay(saved), players)
    else:
        _save(house, table, LOBBY_SECONDS)
    return replace(await table_scene(house, table), could_not_pay=broke)


def is_current(caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands. Refuses anyone whose turn it is not."""
    if caller.user not in saved.users:
        raise Refusal("You are not in this round. Press Join when it ends, or type `/blackjack` to play now.")
    if saved.result or revision != len(saved.plays):
        return False
    turn = rounds.replay(saved).turn
    if turn and saved.users[turn.seat] != caller.user:
        raise Refusal("It is not your turn. The table says whose it is.")
    return True


async def move(house: House, caller: Caller, saved: SavedRound, move: Move) -> TableScene:
    table = await _table_of(house, saved)
    round, players = rounds.replay(saved), await rounds.players_of(house, saved)
    await rounds.play(house, saved, round, players[saved.users.index(caller.user)], move)
    await _play_on(house, table, saved, round, players)
    return await table_scene(house, table)


async def redraw(house: House, saved: SavedRound) -> TableScene:
    table = await house.tx.table(saved.table_id or 0)
    return await (table_scene(house, table) if table else round_scene(house, saved))


async def cancel(house: House, saved: SavedRound, round: Round, players: Sequence[Player]) -> TableScene:
    """Records a round that has been cancelled, and returns its table to the lobby."""
    table = await _table_of(house, saved)
    await _play_on(house, table, saved, round, players)
    return await table_scene(house, table)


async def overdue(house: House, expected_by: float) -> list[tuple[int, bool]]:
    """The tables to `expire`, and whether this check is so late that the bot must have been away."""
    away = house.now > expected_by
    return [(table.id, away) for table in await house.tx.overdue_tables(house.now + away * TURN_SECONDS)]


async def expire(house: House, number: int, away: bool) -> tuple[Table, TableScene] | None:
    """Acts on a deadline that has passed. If the bot was away, nobody could play, so its time restarts."""
    table = await house.tx.table(number)
    if table is None or (table.deadline > house.now and not away):
        return None
    saved = await _open_round(house, table)
    if away:
        _save(house, table, TURN_SECONDS if saved else LOBBY_SECONDS)
        return table, await table_scene(house, table)
    return table, await (_time_out(house, table, saved) if saved else _close(house, table))


async def shown(house: House, drawn: Table, message: int) -> tuple[int | None, TableScene | None]:
    """Notes that a message shows the table as `drawn`. A table lives in its newest message.

    Returns the message that is no longer the table's, if any, and what the newest must show, if it is behind.
    """
    table = await house.tx.table(drawn.id)
    if table is None:
        return None, await round_scene(house, await house.tx.round(drawn.round))
    if table.message and message < table.message:
        return message, await table_scene(house, table)
    displaced = None
    if message != table.message:
        displaced, table.message = table.message, message
        house.tx.save_table(table)
    return displaced, None if table.version == drawn.version else await table_scene(house, table)


async def _seat(house: House, caller: Caller, table: Table) -> TableScene:
    house.tx.save_player(await house.player(caller))
    table.sitters.append(caller.user)
    await _note_activity(house, table)
    return await table_scene(house, table)


async def _note_activity(house: House, table: Table) -> None:
    """A lobby's time starts again. A turn's does not."""
    _save(house, table, None if await _open_round(house, table) else LOBBY_SECONDS)


async def _time_out(house: House, table: Table, saved: SavedRound) -> TableScene:
    round, players = rounds.replay(saved), await rounds.players_of(house, saved)
    assert round.turn
    idle = players[round.turn.seat]
    if round.insuring:
        await rounds.play(house, saved, round, idle, round.idle_move)
    else:
        table.absent.append(idle.user)
    table.sitters = [user for user in table.sitters if user != idle.user]
    await _play_on(house, table, saved, round, players)
    return replace(await table_scene(house, table), timed_out=idle.name)


async def _play_on(
    house: House, table: Table, saved: SavedRound, round: Round, players: Sequence[Player]
) -> None:
    """Stands for the absent, saves the round, and starts the clock for whatever comes next."""
    while round.turn and players[round.turn.seat].user in table.absent:
        await rounds.play(house, saved, round, players[round.turn.seat], round.idle_move)
    moved = len(round.plays) > len(saved.plays)
    await rounds.record(house, saved, round, players)
    if round.over:
        table.absent = []
    _save(house, table, LOBBY_SECONDS if round.over else TURN_SECONDS if moved else None)


async def _close(house: House, table: Table) -> TableScene:
    await house.tx.close_table(table)
    return await round_scene(house, await house.tx.round(table.round))


def _save(house: House, table: Table, seconds: float | None) -> None:
    if seconds:
        table.deadline = house.now + seconds
    table.version += 1
    house.tx.save_table(table)


async def _table_of(house: House, saved: SavedRound) -> Table:
    table = await house.tx.table(saved.table_id or 0)
    assert table, "A table closes only between rounds."
    return table


async def _open_round(house: House, table: Table) -> SavedRound | None:
    saved = await house.tx.round(table.round)
    return saved if saved and saved.result is None else None
