"""Taking and leaving seats at a table. `table_rounds.py` plays its rounds."""

from bot.errors import Reason, Refusal
from bot.games import chips, table_rounds
from bot.games.chips import Amount
from bot.games.context import Caller, ChatKind, Context
from bot.games.table_rounds import DEAL_SECONDS, LOBBY_SECONDS, open_round, save
from bot.games.table_scene import TableScene, closed_scene, table_scene
from bot.store import Note, SeatEvent, Table, TableSeat
from rules.round import MAX_SEATS

MAX_WAITING = 6


async def open_table(ctx: Context, caller: Caller, bet: int | None = None) -> TableScene:
    """/table: shows the channel's table, opening one if need be. With a bet, it seats the caller for it."""
    if caller.chat is not ChatKind.SERVER:
        raise Refusal(
            Reason.NEEDS_BOT if caller.chat is ChatKind.SERVER_WITHOUT_BOT else Reason.TABLES_NEED_SERVER
        )
    table = await ctx.tx.tables.in_channel(caller.channel)
    if await ctx.delivered_before(caller):
        return await _shown(ctx, caller, table, None)
    if table is None:
        table = Table(
            await ctx.tx.next_number("table"), caller.server, caller.channel, bet or 0, caller.locale
        )
    in_use = table.staked or any(seat.joined for seat in table.seats) or await open_round(ctx, table)
    if bet is not None or not in_use:
        await _take_seat(ctx, caller, table, bet or 0)
    ctx.keep_receipt(caller.interaction)
    return await table_scene(ctx, table)


async def change_bet(
    ctx: Context, caller: Caller, number: int, shown_round: int, amount: Amount
) -> TableScene:
    """Seats the caller for this amount from the next deal."""
    table = await _clicked(ctx, caller, number)
    if table and not await ctx.delivered_before(caller):
        bet = await chips.bet_for(ctx, await ctx.player(caller), amount)
        await _take_seat(ctx, caller, table, bet)
        ctx.keep_receipt(caller.interaction)
    return await _shown(ctx, caller, table, shown_round)


async def join(ctx: Context, caller: Caller, number: int, shown_round: int) -> TableScene:
    """Seats the caller for the bet that the pressed message showed. That message showed `shown_round`."""
    table = await _clicked(ctx, caller, number)
    if table is None or await ctx.delivered_before(caller):
        return await _shown(ctx, caller, table, shown_round)
    if await _may_join(ctx, caller, table, shown_round):
        seat, bet = table.seat_of(caller.user), await _bet_shown(ctx, caller, table, shown_round)
        if seat and (why := await table_rounds.obstacle(ctx, await ctx.player(caller), bet)):
            await _free(ctx, table, seat, why)
        else:
            table.dealing = table.dealing or table.awaited == [seat]  # The last staker's Join deals.
            await _take_seat(ctx, caller, table, bet)
    ctx.keep_receipt(caller.interaction)
    return await table_scene(ctx, table)


async def leave(ctx: Context, caller: Caller, number: int, shown_round: int) -> TableScene:
    """Gives up the caller's seat. In an open round they stand, and their stake is settled as usual."""
    table = await _clicked(ctx, caller, number)
    if table is None or await ctx.delivered_before(caller):
        return await _shown(ctx, caller, table, shown_round)
    ctx.keep_receipt(caller.interaction)
    saved, seat = await open_round(ctx, table), table.seat_of(caller.user)
    if seat:
        table.seats.remove(seat)
    if saved and caller.user in saved.users:
        await table_rounds.walk_away(ctx, table, saved, caller.user, SeatEvent.LEFT)
    elif seat and not (saved or table.seats):
        await table_rounds.close(ctx, table)
        return await closed_scene(ctx, table.server, table.locale, table.round)
    elif seat:
        await _save_seats(ctx, table)
    return await table_scene(ctx, table)


async def deal(ctx: Context, caller: Caller, number: int, shown_round: int) -> TableScene:
    """Deals the round after `shown_round`, or first gives those who bet in that one time to join."""
    table = await _clicked(ctx, caller, number)
    if (
        table
        and shown_round == (table.round or 0)
        and not await open_round(ctx, table)
        and not await ctx.delivered_before(caller)
    ):
        seat = table.seat_of(caller.user)
        if not (seat and seat.joined):
            raise Refusal(Reason.NOT_SEATED)
        if not table.awaited:
            await table_rounds.deal(ctx, table)
        elif not table.dealing:
            table.dealing = True
            save(ctx, table, DEAL_SECONDS)
        ctx.keep_receipt(caller.interaction)
    return await _shown(ctx, caller, table, shown_round)


async def free_banned(ctx: Context, server: int, user: int) -> None:
    """Frees the user's seats in this server. They may finish an open round."""
    for table in await ctx.tx.tables.in_server(server):
        if seat := table.seat_of(user):
            await _free(ctx, table, seat, SeatEvent.BANNED)


async def plays_at_a_table(ctx: Context, user: int) -> bool:
    """Whether the user has joined a next round, or is in an open one, in any server."""
    for table in await ctx.tx.tables.naming(user):
        seat, saved = table.seat_of(user), await open_round(ctx, table)
        if (seat and seat.joined) or (saved and user in saved.users):
            return True
    return False


async def forget(ctx: Context, user: int) -> None:
    """Takes a user who plays at no table out of the seats and notes that tables keep for them."""
    for table in await ctx.tx.tables.naming(user):
        table.seats = [seat for seat in table.seats if seat.user != user]
        table.notes = [note for note in table.notes if note.user != user]
        save(ctx, table)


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


async def _may_join(ctx: Context, caller: Caller, table: Table, shown_round: int) -> bool:
    """False where a Join can only be a repeated or an old one, which must stake nothing."""
    seat, saved = table.seat_of(caller.user), await open_round(ctx, table)
    if (seat and seat.joined) or (saved and caller.user in saved.users):
        return False
    return shown_round == (table.round or 0) or not await ctx.tx.tables.dealt_in_since(
        table, caller.user, shown_round
    )


async def _bet_shown(ctx: Context, caller: Caller, table: Table, shown_round: int) -> int:
    if not (await ctx.settings(table.server)).chips:
        return 0
    shown = await ctx.tx.round(shown_round)
    return (
        shown.bet_of(caller.user)
        if shown and shown.table_id == table.id and caller.user in shown.users
        else table.bet
    )


async def _free(ctx: Context, table: Table, seat: TableSeat, why: SeatEvent) -> None:
    table.seats.remove(seat)
    table.notes.append(Note(seat.user, why))
    await _save_seats(ctx, table)


async def _take_seat(ctx: Context, caller: Caller, table: Table, bet: int) -> None:
    player, saved = await ctx.unbanned_player(caller), await open_round(ctx, table)
    if bet:
        await chips.check_bet(ctx, player, bet)
    seat, playing = table.seat_of(caller.user), saved.users if saved else []
    if seat and seat.joined and seat.bet == bet:
        return
    if seat is None:
        waiting = (
            [seat for seat in table.seats if seat.user not in playing] if saved else table.seats[MAX_SEATS:]
        )
        if len(waiting) >= MAX_WAITING and caller.user not in playing:
            raise Refusal(Reason.TABLE_FULL)
        table.seats.append(TableSeat(caller.user, bet))
    else:
        seat.bet, seat.joined = bet, True
    if caller.user not in playing:
        table.notes = [note for note in table.notes if note.user != caller.user]
    table.staked = table.staked or bet > 0
    ctx.tx.save_player(player)
    await _save_seats(ctx, table)


async def _save_seats(ctx: Context, table: Table) -> None:
    """A change of seats puts off the table's closing, but neither a turn's end nor a deal."""
    table.dealing = table.dealing and any(seat.joined for seat in table.seats)
    if table.dealing and not table.awaited:
        await table_rounds.deal(ctx, table)  # The countdown has nobody left to wait for.
    else:
        busy = table.dealing or await open_round(ctx, table)
        save(ctx, table, None if busy else LOBBY_SECONDS)
