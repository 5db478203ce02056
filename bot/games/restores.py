"""What a restore does to the game, which may have gone on after its backup was taken."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.games import Games, posts, rounds, table_rounds, tournaments
from bot.games.context import Context
from bot.games.forget import forget_server, forget_user
from bot.store.backups.journal import Entry, Kind
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tournaments import Tournament, TournamentState

STEP = 200  # Rounds or tables in one transaction, so that memory stays flat.


class Ended(NamedTuple):
    """How many of each kind were under way in the backup."""

    rounds: int
    tables: int
    tournaments_called_off: int
    tournaments_finished: int


class Repeated(NamedTuple):
    """How many of the journal's entries have been carried out again."""

    forgotten_users: int
    forgotten_servers: int
    breaks: int


async def end_what_was_under_way(games: Games) -> Ended:
    """Ends the backup's open rounds, tables and tournaments, since players may have seen how they ended."""
    rounds_cancelled = tables_closed = after = 0
    while numbers := await games.run_without_caller(_cancel_rounds, after):
        rounds_cancelled, after = rounds_cancelled + len(numbers), numbers[-1]
    while closed := await games.run_without_caller(_close_tables):
        tables_closed += closed
    called_off, finished = await games.run_without_caller(_end_tournaments)
    await games.store.transact(lambda tx: tx.restoring.mark_schedules())
    return Ended(rounds_cancelled, tables_closed, called_off, finished)


async def repeat_journal(games: Games, entries: Sequence[Entry]) -> Repeated:
    """Forgets those who were forgotten after the backup, and starts the breaks that were taken since."""
    users = await games.run_without_caller(_stored, entries, Kind.FORGOTTEN_USER)
    for user, asked_at in users.items():
        await forget_user(games, user, asked_at)
    servers = await games.run_without_caller(_stored, entries, Kind.FORGOTTEN_SERVER)
    for server, asked_at in servers.items():
        await forget_server(games, server, asked_at)
    return Repeated(len(users), len(servers), await games.run_without_caller(_start_breaks, entries))


async def _cancel_rounds(ctx: Context, after: int) -> list[int]:
    """Cancels the next open rounds after this number, and returns their numbers."""
    numbers = await ctx.tx.restoring.open_rounds(after, STEP)
    for number in numbers:
        saved = await ctx.tx.rounds.get(number)
        assert saved
        await rounds.cancel(ctx, saved)
        await _note_entry_has_no_open_hand(ctx, saved)
    return numbers


async def _note_entry_has_no_open_hand(ctx: Context, cancelled: SavedRound) -> None:
    user = cancelled.users[0]
    if cancelled.tournament and user:
        entry = await ctx.tx.tournaments.entry(cancelled.tournament, cancelled.server, user)
        assert entry, "An open round is deleted with its player's entry."
        entry.playing = False
        ctx.tx.tournaments.save_entry(entry)


async def _close_tables(ctx: Context) -> int:
    """Closes some tables. Left open, they could stake absent players' chips, or let a match be won twice."""
    page = await ctx.tx.tables.page(0, STEP)
    for number, _ in page:
        table = await ctx.tx.tables.get(number)
        assert table
        await table_rounds.close(ctx, table)
    return len(page)


async def _end_tournaments(ctx: Context) -> tuple[int, int]:
    """Returns how many it has called off, and how many it has finished."""
    called_off = finished = 0
    for server in {server for server, _ in await ctx.tx.tournaments.due_times()}:
        for tournament in await ctx.tx.tournaments.unfinished(server):
            if tournament.share is not None:  # It has its places.
                finished += 1
            elif tournament.is_under_way:
                await _call_off(ctx, tournament)
                called_off += 1
        while await tournaments.settle_step(ctx, server):
            pass
        for tournament in await ctx.tx.tournaments.unfinished(server):
            posts.close_result(ctx, tournament)
    return called_off, finished


async def _call_off(ctx: Context, tournament: Tournament) -> None:
    tournament.state, tournament.ends_at = TournamentState.CALLED_OFF, min(tournament.ends_at, ctx.now)
    tournaments.save(ctx, tournament)
    await tournaments.note_weekly_end(ctx, tournament)


async def _start_breaks(ctx: Context, entries: Sequence[Entry]) -> int:
    breaks = _latest_times(entries, Kind.BREAK)
    # Someone who first played after the backup is not in it, and is known only by their hash.
    users = {id_hash: user async for user, id_hash in _ids(ctx, Kind.BREAK, breaks)}
    for id_hash, until in breaks.items():
        await ctx.tx.breaks.save(users.get(id_hash, 0), id_hash, until)
    return len(breaks)


async def _stored(ctx: Context, entries: Sequence[Entry], kind: Kind) -> dict[int, float]:
    """The time of each entry of this kind whose user or server is in the database, by their id."""
    times = _latest_times(entries, kind)
    return {id: times[id_hash] async for id, id_hash in _ids(ctx, kind, times)}


def _latest_times(entries: Sequence[Entry], kind: Kind) -> dict[bytes, float]:
    return {
        entry.id_hash: entry.at for entry in sorted(entries, key=lambda each: each.at) if entry.kind is kind
    }


async def _ids(ctx: Context, kind: Kind, wanted: dict[bytes, float]) -> AsyncIterator[tuple[int, bytes]]:
    """The ids that have these hashes. A hash cannot be reversed, so every stored id is tried."""
    if wanted:
        async for id in (
            ctx.tx.restoring.servers() if kind is Kind.FORGOTTEN_SERVER else ctx.tx.restoring.users()
        ):
            if (id_hash := await ctx.tx.privacy.user_hash(id)) in wanted:
                yield id, id_hash
