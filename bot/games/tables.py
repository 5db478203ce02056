"""Up to six players against one dealer: the lobby, the turns and their deadlines."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.games import chips, rounds
from bot.games.house import Caller, ForeignButton, House, new_secret
from bot.games.rounds import RoundScene
from bot.store import DIRECT_MESSAGES, Player, SavedRound, Table
from rules import Move, Round
from rules.round import MAX_SEATS

TURN_SECONDS = 30
LOBBY_SECONDS = 300


class TableScene(Struct, frozen=True):
    table: Table | None  # None once it has closed.
    round: RoundScene | None = None  # The open round, or the last.
    names: Sequence[str] = ()  # By seat in that round.
    balances: Sequence[int | None] = ()
    sitters: Sequence[str] = ()
    timed_out: str | None = None
    could_not_pay: Sequence[str] = ()
    bet_unused: bool = False


async def open_table(house: House, caller: Caller, bet: int | None = None) -> TableScene:
    """Opens a table with the caller seated, or brings back the one that the channel has."""
    if caller.server == DIRECT_MESSAGES:
        raise Refusal("Tables need a server. Here, `/blackjack` plays against the dealer.")
    if table := await house.tx.table_in(caller.channel):
        if not await _open_round(house, table):
            _save(house, table, LOBBY_SECONDS)
        return replace(await _scene(house, table), bet_unused=bet not in (None, table.bet))
    if bet is not None:
        await chips.check_bet(house, await house.player(caller), bet)
    table = Table(await house.tx.next_number("table"), caller.server, caller.channel, bet or 0, house.now)
    return await _seat(house, caller, table)


async def join(house: House, caller: Caller, number: int) -> TableScene:
    """Seats the caller for the next round."""
    table = await _clicked_table(house, caller, number)
    saved = await _open_round(house, table)
    if caller.user in table.sitters or (table.bet and saved and caller.user in saved.users):
        return await _scene(house, table)
    if len(table.sitters) == MAX_SEATS:
        raise Refusal(f"All {MAX_SEATS} seats are taken. `/blackjack` deals you a hand of your own.")
    if table.bet:
        await chips.check_bet(house, await house.player(caller), table.bet)
    return await _seat(house, caller, table)


async def leave(house: House, caller: Caller, number: int) -> TableScene:
    table = await _clicked_table(house, caller, number)
    saved = await _open_round(house, table)
    playing = saved is not None and caller.user in saved.users
    if not playing and caller.user not in table.sitters:
        raise Refusal("You are not seated at this table.")
    table.sitters = [user for user in table.sitters if user != caller.user]
    if saved and playing:
        table.absent = sorted({*table.absent, caller.user})
        await _play_on(house, table, saved, rounds.replay(saved), await rounds.players_of(house, saved))
    elif saved or table.sitters:
        _save(house, table, None if saved else LOBBY_SECONDS)
    else:
        return await _close(house, table)
    return await _scene(house, table)


async def deal(house: House, caller: Caller, number: int, follows: int) -> TableScene:
    """`Deal` names the round that it follows, so it deals once."""
    table = await _clicked_table(house, caller, number)
    if follows != (table.round or 0) or await _open_round(house, table):
        return await _scene(house, table)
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
    return replace(await _scene(house, table), could_not_pay=broke)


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
    return await _scene(house, table)


async def redraw(house: House, saved: SavedRound) -> TableScene:
    table = await house.tx.table(saved.table_id or 0)
    return await (_scene(house, table) if table else _round_scene(house, saved))


async def cancel(house: House, saved: SavedRound, round: Round, players: Sequence[Player]) -> TableScene:
    """Records a round that has been cancelled, and returns its table to the lobby."""
    table = await _table_of(house, saved)
    await _play_on(house, table, saved, round, players)
    return await _scene(house, table)


async def expire(house: House, expected_by: float) -> list[tuple[Table, TableScene]]:
    """Acts on each deadline that has passed. If this is late, the bot was away: each gets its time again."""
    changed = []
    for table in await house.tx.overdue_tables(house.now):
        saved = await _open_round(house, table)
        if house.now > expected_by:
            _save(house, table, TURN_SECONDS if saved else LOBBY_SECONDS)
            changed.append((table, await _scene(house, table)))
        else:
            changed.append((table, await (_time_out(house, table, saved) if saved else _close(house, table))))
    return changed


async def shown(house: House, drawn: Table, message: int) -> tuple[int | None, TableScene | None]:
    """Notes that a message shows the table as `drawn`. A table lives in its newest message.

    Returns the message that is no longer the table's, if any, and what the newest must show, if it is behind.
    """
    table = await house.tx.table(drawn.id)
    if table is None:
        return None, await _round_scene(house, await house.tx.round(drawn.round))
    if table.message and message < table.message:
        return message, await _scene(house, table)
    displaced = None
    if message != table.message:
        displaced, table.message = table.message, message
        house.tx.save_table(table)
    return displaced, None if table.version == drawn.version else await _scene(house, table)


async def _seat(house: House, caller: Caller, table: Table) -> TableScene:
    house.tx.save_player(await house.player(caller))
    table.sitters.append(caller.user)
    _save(house, table, None if await _open_round(house, table) else LOBBY_SECONDS)
    return await _scene(house, table)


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
    return replace(await _scene(house, table), timed_out=idle.name)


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
    return await _round_scene(house, await house.tx.round(table.round))


def _save(house: House, table: Table, seconds: float | None) -> None:
    if seconds:
        table.deadline = house.now + seconds
    table.version += 1
    house.tx.save_table(table)


async def _clicked_table(house: House, caller: Caller, number: int) -> Table:
    table = await house.tx.table(number)
    if table is None:
        raise Refusal("That table has closed. `/table` opens a new one.")
    if table.server != caller.server:
        raise ForeignButton
    return table


async def _table_of(house: House, saved: SavedRound) -> Table:
    table = await house.tx.table(saved.table_id or 0)
    assert table, "A table closes only between rounds."
    return table


async def _open_round(house: House, table: Table) -> SavedRound | None:
    saved = await house.tx.round(table.round)
    return saved if saved and saved.result is None else None


async def _scene(house: House, table: Table) -> TableScene:
    sitters = [await house.name(table.server, user) for user in table.sitters]
    return replace(await _round_scene(house, await house.tx.round(table.round)), table=table, sitters=sitters)


async def _round_scene(house: House, saved: SavedRound | None) -> TableScene:
    if saved is None:
        return TableScene(None)
    players = [await house.tx.player(saved.server, user) if user else None for user in saved.users]
    round = None if saved.result else rounds.replay(saved)
    return TableScene(
        None,
        rounds.scene(saved, round, players[round.turn.seat] if round and round.turn else None),
        [await house.name(saved.server, user) for user in saved.users],
        [player.chips if player else None for player in players],
    )
