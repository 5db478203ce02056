"""Taking and leaving seats at a table. `table_rounds.py` plays its rounds."""

from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import chips, table_rounds
from bot.games.chips import Amount
from bot.games.context import Caller, Context
from bot.games.table_rounds import DEAL_SECONDS, LOBBY_SECONDS, open_round, save
from bot.games.table_scene import TableScene, closed_scene, smallest_stake, table_scene
from bot.store.queries.players import SavedPlayer
from bot.store.queries.tables import Note, SeatEvent, Table, TableSeat
from rules.round import MAX_SEATS

MAX_WAITING = 6


async def open_table(
    ctx: Context, caller: Caller, bet: int | None = None, invited: int | None = None
) -> TableScene:
    """/table: shows the channel's table, opening one if need be.

    It seats the caller if they name a bet, or if nobody bets. Only a new table pings the `invited` user.
    """
    caller.check_in_server(Reason.TABLES_NEED_SERVER)
    table = await ctx.tx.tables.in_channel(caller.channel)
    receipt = await ctx.receipt(caller.interaction, "open_table")
    if receipt.is_kept:
        return await _shown(ctx, caller, table, None)
    is_new = table is None
    if table is None:
        number = await ctx.tx.next_number("table")
        table = Table(number, caller.server, caller.channel, caller.locale)
        if invited:
            table.add_note(Note(invited, SeatEvent.INVITED))
    if bet is not None:
        await _take_seat(ctx, caller, table, bet)
    elif not smallest_stake(table, await open_round(ctx, table), await ctx.settings(table.server)):
        await _take_seat(ctx, caller, table, 0)
    receipt.keep()
    scene = await table_scene(ctx, table)
    if not invited:
        return scene
    if not is_new:
        return replace(scene, invite_unused=True)
    # The message reads the same without its ping, so that nobody learns of a ban or a break.
    may_ping = not ctx.why_not_start(await ctx.player_named(caller.server, invited, ""))
    return replace(scene, pings=[invited] if may_ping else [])


async def change_bet(
    ctx: Context, caller: Caller, number: int, shown_round: int, amount: Amount
) -> TableScene:
    """Seats the caller for this amount from the next deal."""
    table = await _clicked(ctx, caller, number)
    receipt = await ctx.receipt(caller.interaction, "change_bet")
    if table and not receipt.is_kept:
        await _take_seat(ctx, caller, table, amount)
        receipt.keep()
    return await _shown(ctx, caller, table, shown_round)


async def join(ctx: Context, caller: Caller, number: int, shown_round: int, named: int) -> TableScene:
    """Seats the caller for the next round.

    `shown_round` is the round that the pressed message showed, and `named` its stake for newcomers.
    """
    table = await _clicked(ctx, caller, number)
    receipt = await ctx.receipt(caller.interaction, "join")
    if table is None or receipt.is_kept:
        return await _shown(ctx, caller, table, shown_round)
    seat, saved = table.seat_of(caller.user), await open_round(ctx, table)
    is_current = shown_round == (table.round or 0)
    is_in = (seat and seat.joined) or (saved and caller.user in saved.users)
    # If the caller has played a later round than the button showed, this is a double tap or an old message.
    if not is_in and (is_current or (await ctx.player(caller)).last_table_round <= shown_round):
        table.dealing = table.dealing or table.awaited == [seat]  # Deal once the last bettor rejoins.
        await _take_seat(ctx, caller, table, await _bet_to_join(ctx, caller, table, named))
    receipt.keep()
    if is_in and saved and is_current:
        ctx.tx.mark_safe_to_commit()  # The receipt keeps a late copy of this click from staking.
        raise Refusal(table_rounds.where_they_stand(table, saved, caller.user))
    return await table_scene(ctx, table)


async def leave(ctx: Context, caller: Caller, number: int, shown_round: int) -> TableScene:
    """Gives up the caller's seat. In an open round they stand, and their stake is settled as usual."""
    table = await _clicked(ctx, caller, number)
    receipt = await ctx.receipt(caller.interaction, "leave")
    if table is None or receipt.is_kept:
        return await _shown(ctx, caller, table, shown_round)
    receipt.keep()
    if await _give_up_seat(ctx, table, caller.user):
        return await table_scene(ctx, table)
    return await closed_scene(ctx, table.server, table.locale, table.round)


async def leave_everywhere(ctx: Context, user: int) -> None:
    """Does what Leave does, at each of the user's tables in any server. Run it with `everywhere=True`."""
    for table in await ctx.tx.tables.naming(user):
        await _give_up_seat(ctx, table, user)


async def deal(ctx: Context, caller: Caller, number: int, shown_round: int) -> TableScene:
    """Deals the round after `shown_round`, or starts a countdown if its bettors have yet to join again."""
    table = await _clicked(ctx, caller, number)
    is_current = table and shown_round == (table.round or 0) and not await open_round(ctx, table)
    receipt = await ctx.receipt(caller.interaction, "deal_at_table")
    if table and is_current and not receipt.is_kept:
        await ctx.player_who_may_start(caller)
        seat = table.seat_of(caller.user)
        if not (seat and seat.joined):
            raise Refusal(Reason.NOT_SEATED)
        if not table.awaited:
            await table_rounds.deal(ctx, table)
        elif not table.dealing:
            table.dealing = True
            save(ctx, table, DEAL_SECONDS)
        receipt.keep()
    return await _shown(ctx, caller, table, shown_round)


async def free_banned(ctx: Context, server: int, user: int) -> None:
    """Frees the user's seats in this server. They may finish an open round."""
    for table in await ctx.tx.tables.in_server(server):
        if table.seat_of(user):
            table.remove(user)
            table.add_note(Note(user, SeatEvent.BANNED))
            await _save_seats(ctx, table)


async def plays_at_a_table(ctx: Context, user: int) -> bool:
    """Whether the user has joined a next round, or is in an open one, in any server."""
    for table in await ctx.tx.tables.naming(user):
        seat, saved = table.seat_of(user), await open_round(ctx, table)
        if (seat and seat.joined) or (saved and user in saved.users):
            return True
    return False


async def forget(ctx: Context, user: int) -> None:
    """Takes a user who plays at no table out of all that tables remember."""
    for table in await ctx.tx.tables.naming(user):
        table.seats = [seat for seat in table.seats if seat.user != user]
        table.notes = [note for note in table.notes if note.user != user]
        table.guests = [guest for guest in table.guests if guest.user != user]
        save(ctx, table)


async def _give_up_seat(ctx: Context, table: Table, user: int) -> bool:
    """Returns whether the table is still open: it closes when its last player leaves between rounds."""
    last, seat = await ctx.tx.rounds.get(table.round), table.seat_of(user)
    is_open = bool(last and not last.result)
    note, guest = Note(user, SeatEvent.LEFT), table.find_guest(user)
    had_points = bool(guest and guest.points)
    table.remove(user)
    if last and is_open and user in last.users:
        await table_rounds.walk_away(ctx, table, last, note)
    elif seat and not (is_open or table.seats):
        await table_rounds.close(ctx, table)
        return False
    elif seat:
        if last and user in last.users:
            table.add_note(note)
        await _save_seats(ctx, table)
    elif had_points:  # They were sitting out.
        save(ctx, table)
    return True


async def _clicked(ctx: Context, caller: Caller, number: int) -> Table | None:
    table = await ctx.tx.tables.get(number)
    if table and table.server != caller.server:
        raise Refusal(Reason.OTHER_SERVER)
    return table


async def _shown(ctx: Context, caller: Caller, table: Table | None, shown_round: int | None) -> TableScene:
    if table:
        return await table_scene(ctx, table)
    last = await ctx.clicked_round(caller, shown_round or 0)
    return await closed_scene(ctx, caller.server, caller.locale, last.id if last and last.table_id else None)


async def _bet_to_join(ctx: Context, caller: Caller, table: Table, named: int) -> int:
    """Someone who has sat here bets what they last chose, and a newcomer the smallest stake."""
    settings = await ctx.settings(table.server)
    if not settings.chips:
        return 0
    if guest := table.find_guest(caller.user):
        return guest.bet
    return min(smallest_stake(table, await open_round(ctx, table), settings), named)


async def _checked_bet(ctx: Context, player: SavedPlayer, amount: Amount) -> int:
    """The bet that the amount stands for. Someone who can make none is told how to play for fun."""
    if isinstance(amount, int) and amount == 0:  # A share that comes to nothing is refused instead.
        return 0
    settings, balance = await ctx.settings(player.server), await chips.balance(ctx, player)
    if settings.chips and balance < settings.min_bet:
        more = await chips.refill(ctx, player)
        reason = Reason.BROKE_AT_TABLE_DAILY_DUE if more and more.due else Reason.BROKE_AT_TABLE
        raise Refusal(reason, chips=balance, least=settings.min_bet)
    bet = chips.chips_in(amount, balance, settings.max_bet)
    await chips.check_bet(ctx, player, bet)
    return bet


async def _take_seat(ctx: Context, caller: Caller, table: Table, amount: Amount) -> None:
    player, saved = await ctx.player_who_may_start(caller), await open_round(ctx, table)
    bet = await _checked_bet(ctx, player, amount)
    seat, playing = table.seat_of(caller.user), saved.users if saved else []
    if seat and seat.joined and seat.bet == bet:
        return
    if seat is None:
        waiting = [s for s in table.seats if s.user not in playing] if saved else table.seats[MAX_SEATS:]
        if len(waiting) >= MAX_WAITING and caller.user not in playing:
            raise Refusal(Reason.TABLE_FULL)
        table.seats.append(TableSeat(caller.user, bet))
    else:
        seat.bet, seat.joined = bet, True
    table.guest(caller.user).bet = bet
    if caller.user not in playing:
        table.notes = [note for note in table.notes if note.user != caller.user]
    ctx.tx.players.save(player)
    await _save_seats(ctx, table)


async def _save_seats(ctx: Context, table: Table) -> None:
    """Saves a change of seats. It restarts an idle table's timer, but not a turn's or a deal's countdown."""
    table.dealing = table.dealing and any(seat.joined for seat in table.seats)
    if table.dealing and not table.awaited:
        await table_rounds.deal(ctx, table)  # The countdown has nobody left to wait for.
    else:
        busy = table.dealing or await open_round(ctx, table)
        save(ctx, table, None if busy else LOBBY_SECONDS)
