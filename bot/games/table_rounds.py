"""A table's rounds: the deal, the turns, and what happens when its time runs out."""

from collections.abc import Sequence

from bot.errors import Reason, Refusal
from bot.games import badges, chips, matches, rounds
from bot.games.context import Caller, Context, new_secret
from bot.games.table_scene import TableScene, closed_scene, table_scene
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tables import Note, SeatEvent, Table, TableSeat
from rules import Move, Round
from rules.round import MAX_SEATS

LOBBY_SECONDS = 300
DEAL_SECONDS = 10  # How long the last round's bettors have to join, once somebody has pressed Deal.
_AWAY = (SeatEvent.LEFT, SeatEvent.TIMED_OUT)


async def open_round(ctx: Context, table: Table) -> SavedRound | None:
    """The round that is being played at the table, or None between rounds."""
    saved = await ctx.tx.rounds.get(table.round)
    return saved if saved and saved.result is None else None


def save(ctx: Context, table: Table, seconds: int | None = None) -> None:
    """Saves a change that players can see. With `seconds`, the table's time starts again."""
    if seconds:
        table.timer, table.seconds, table.deadline = table.timer + 1, seconds, ctx.now + seconds
    table.version += 1
    ctx.tx.tables.save(table)
    ctx.note_table(table)


async def close(ctx: Context, table: Table) -> None:
    """Deletes the table. Its last round stays."""
    table.version += 1
    await ctx.tx.tables.close(table)
    ctx.note_table(table, closed=True)


async def deal(ctx: Context, table: Table) -> None:
    """Deals to the first six who have joined and can play. The others who have joined go on waiting."""
    freed, seats, players = [], list[TableSeat](), list[SavedPlayer]()
    for seat in [seat for seat in table.seats if seat.joined]:
        if len(seats) == MAX_SEATS:
            break
        player = await ctx.seated(table.server, seat.user)
        if ctx.why_not_start(player):
            table.remove(seat.user)  # With no note, since a ban or a break is nobody else's business.
        elif why := await _obstacle(ctx, player, seat.bet):
            freed.append(Note(seat.user, why))
            table.seats.remove(seat)
        else:
            seats.append(seat)
            players.append(player)
    table.dealing = False
    if not seats:
        table.notes += freed
        save(ctx, table, LOBBY_SECONDS)
        return
    table.notes = freed + [Note(seat.user, SeatEvent.SAT_OUT) for seat in table.seats if not seat.joined]
    table.seats = [seat for seat in table.seats if seat.joined]
    for seat in seats:
        seat.joined = not seat.bet  # A bettor must join each round, so an absent player stakes nothing.
    saved = await rounds.start(ctx, players, [seat.bet for seat in seats], new_secret(), table=table.id)
    for player in players:
        player.last_table_round = saved.id
    round = rounds.replay(saved)
    table.round, table.decided_deals = saved.id, table.decided_deals + 1 if round.over else 0
    table.seconds = (await ctx.settings(table.server)).turn_seconds  # For every turn of this round.
    await _play_on(ctx, table, saved, round, players, new_turn=True)


async def is_current(ctx: Context, caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands. Refuses anyone whose turn it is not."""
    if saved.result or revision != len(saved.plays):
        return False
    if caller.user not in saved.users:
        table = await ctx.tx.tables.get(saved.table_id or 0)
        raise Refusal(where_they_stand(table, saved, caller.user) if table else Reason.NOT_IN_ROUND)
    turn = rounds.replay(saved).turn
    if turn and saved.users[turn.seat] != caller.user:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return True


async def move(ctx: Context, caller: Caller, saved: SavedRound, move: Move) -> TableScene:
    """Makes a move that `is_current` has let through."""
    table = await ctx.tx.tables.get(saved.table_id or 0)
    assert table, "A table closes only between rounds."
    round, players = rounds.replay(saved), await rounds.players_of(ctx, saved)
    await rounds.play(ctx, saved, round, players[saved.users.index(caller.user)], move)
    await _play_on(ctx, table, saved, round, players)
    return await table_scene(ctx, table)


def where_they_stand(table: Table, saved: SavedRound, user: int) -> Reason:
    """What to tell a user whose button can do nothing for them while this round is open."""
    seat = table.seat_of(user)
    if seat and seat.joined:
        return Reason.WAITING_FOR_SEAT if seat in table.seats[MAX_SEATS:] else Reason.IN_NEXT_ROUND
    return Reason.JOIN_AFTER_ROUND if user in saved.users else Reason.NOT_IN_ROUND


async def walk_away(ctx: Context, table: Table, saved: SavedRound, note: Note) -> None:
    """Adds the note that a player left or timed out, and stands on their remaining hands for them."""
    table.add_note(note)
    await _play_on(ctx, table, saved, rounds.replay(saved), await rounds.players_of(ctx, saved))


async def cancel(ctx: Context, table: Table, saved: SavedRound) -> None:
    """Ends the open round, and returns its stakes."""
    round = rounds.replay(saved)
    round.cancel()
    await _play_on(ctx, table, saved, round, await rounds.players_of(ctx, saved))


async def look(ctx: Context, number: int, server: int, locale: str, last_round: int | None) -> TableScene:
    """The table as it stands. The other arguments are for one that has closed."""
    table = await ctx.tx.tables.get(number)
    return await table_scene(ctx, table) if table else await closed_scene(ctx, server, locale, last_round)


async def move_to_message(ctx: Context, number: int, message: int) -> None:
    """Records that this message shows the table, unless a newer one does."""
    table = await ctx.tx.tables.get(number)
    if table and message > (table.message or 0):
        table.message = message
        ctx.tx.tables.save(table)


async def page(ctx: Context, after: int, most: int) -> list[tuple[int, int]]:
    """The number and the server of the next open tables."""
    return await ctx.tx.tables.page(after, most)


async def restart_time(ctx: Context, number: int) -> None:
    """Gives a table its whole time again, because nobody could play for a while."""
    if table := await ctx.tx.tables.get(number):
        save(ctx, table, table.seconds)


async def time_is_up(ctx: Context, timed: Table) -> None:
    """Ends a turn, deals or closes the table, unless its timer has started again since `timed` was read."""
    table = await ctx.tx.tables.get(timed.id)
    if table is None:
        timed.version += 1
        ctx.note_table(timed, closed=True)
    elif table.timer != timed.timer:
        ctx.note_table(table)
    elif saved := await open_round(ctx, table):
        await _time_out(ctx, table, saved)
    elif table.dealing:
        await deal(ctx, table)
    else:
        await close(ctx, table)


async def _obstacle(ctx: Context, player: SavedPlayer, bet: int) -> SeatEvent | None:
    """Why the player cannot stake this bet now, if they cannot."""
    if not bet:
        return None
    settings = await ctx.settings(player.server)
    if not settings.chips:
        return SeatEvent.CHIPS_OFF
    if not chips.within_limits(settings, bet):
        return SeatEvent.OUTSIDE_LIMITS
    return SeatEvent.TOO_FEW_CHIPS if bet > await chips.balance(ctx, player) else None


async def _time_out(ctx: Context, table: Table, saved: SavedRound) -> None:
    round, players = rounds.replay(saved), await rounds.players_of(ctx, saved)
    assert round.turn
    idle = players[round.turn.seat]
    if seat := table.seat_of(idle.user):
        seat.joined = False
    if round.insuring:
        table.notes.append(Note(idle.user, SeatEvent.NO_ANSWER))
        await rounds.play_for_absent(ctx, saved, round, idle)
        await _play_on(ctx, table, saved, round, players)
    else:
        await walk_away(ctx, table, saved, Note(idle.user, SeatEvent.TIMED_OUT))


async def _play_on(
    ctx: Context,
    table: Table,
    saved: SavedRound,
    round: Round,
    players: Sequence[SavedPlayer],
    new_turn: bool = False,
) -> None:
    """Stands for those who are away, saves the round, and starts the time for whatever comes next."""
    away = [note.user for note in table.notes if note.event in _AWAY]
    while round.turn and players[round.turn.seat].user in away:
        await rounds.play_for_absent(ctx, saved, round, players[round.turn.seat])
    new_turn = new_turn or len(round.plays) > len(saved.plays)
    is_played_out = round.over and not round.view().cancelled
    if is_played_out:
        matches.score_round(table, saved, round.view(), players)
    await rounds.record(ctx, saved, round, players)
    if is_played_out and not saved.final_score:  # A won match is the round's one line of news.
        present = [player for player in players if not table.has_left(player.user)]
        badges.tell_one(present, badges.in_round(saved.id))
    for player in players:
        ctx.tx.players.save(player)
    if round.over:
        save(ctx, table, LOBBY_SECONDS)
    else:
        save(ctx, table, table.seconds if new_turn else None)
