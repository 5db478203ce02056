"""A tournament's life: its start, its end and its result. `tournament_hands.py` plays its hands."""

from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games import admins, badges, chips, rounds
from bot.games.context import Caller, Context
from bot.games.tournament_scene import TournamentScene, scene
from bot.settings import rules_for
from bot.store.queries.log import Deed
from bot.store.queries.tournaments import Entry, Tournament, TournamentState

STACK = 1_000
MIN_BET, MAX_BET = 10, 500
MIN_HANDS, USUAL_HANDS, MAX_HANDS = 3, 10, 50
MIN_MINUTES, USUAL_MINUTES, MAX_MINUTES = 5, 60, 10_080
MOST_NAMED_TO_ADMIN = 100
ENTRIES_IN_A_STEP = 10  # Settling goes in small steps, so that clicks pass between them.


class Terms(NamedTuple):
    """The options of /manage tournament."""

    hands: int = USUAL_HANDS
    minutes: int = USUAL_MINUTES
    prize: int = 0
    role: int | None = None


async def start(ctx: Context, caller: Caller, terms: Terms, may_post: bool) -> TournamentScene:
    """Starts a tournament in the caller's channel, or shows the one that is under way, with its entrants."""
    await admins.check_moderator(ctx, caller)
    if started_before := await ctx.tx.tournaments.get(caller.interaction):
        return await scene(ctx, started_before)
    if other := await under_way(ctx, caller.server):
        entrants = await ctx.tx.tournaments.entrants(other.id, MOST_NAMED_TO_ADMIN)
        return (await scene(ctx, other))._replace(entrants=entrants)
    if terms.prize and not (await ctx.settings(caller.server)).chips:
        raise Refusal(Reason.PRIZE_NEEDS_CHIPS)
    if not may_post:
        raise Refusal(Reason.CANNOT_POST, channel=f"<#{caller.channel}>")
    tournament = await new(ctx, caller.interaction, caller.server, caller.channel, caller.locale, terms)
    save(ctx, tournament)
    admins.record(ctx, caller, Deed.START_TOURNAMENT, prize=terms.prize)
    return await scene(ctx, tournament)


async def new(ctx: Context, number: int, server: int, channel: int, locale: str, terms: Terms) -> Tournament:
    """A tournament that starts now, with the server's casino rules. The caller saves it."""
    ends_at = ctx.now + 60 * terms.minutes
    return Tournament(
        id=number,
        server=server,
        channel=channel,
        locale=locale,
        rules=rules_for(await ctx.settings(server), casino=True),
        hands=terms.hands,
        prize=terms.prize,
        role=None if terms.role == server else terms.role,  # The role @everyone has the server's id.
        ends_at=ends_at,
        due_at=ends_at,
    )


async def stop(ctx: Context, caller: Caller, number: int, call_off: bool) -> Tournament:
    """Ends an open tournament now, or calls it off."""
    await admins.check_moderator(ctx, caller)
    tournament = await clicked(ctx, caller, number)
    receipt = await ctx.receipt(caller.interaction, "stop_tournament")
    if not receipt.is_kept:
        if not tournament.is_open(ctx.now):
            raise Refusal(Reason.TOURNAMENT_OVER)
        if not (call_off or await admins.may_end_early(ctx, caller, tournament)):
            raise Refusal(Reason.MODERATOR_ENDS_OWN)
        tournament.state = TournamentState.CALLED_OFF if call_off else TournamentState.COUNTING
        tournament.ends_at, tournament.due_at, tournament.ended_by = ctx.now, ctx.now, caller.user
        save(ctx, tournament)
        await note_weekly_end(ctx, tournament)
        receipt.keep()
        admins.record(ctx, caller, Deed.CALL_OFF_TOURNAMENT if call_off else Deed.END_TOURNAMENT)
    ctx.note_tournament(tournament)
    return tournament


async def current(ctx: Context, caller: Caller) -> TournamentScene | None:
    """/tournament: the server's latest, whatever has become of it. None if it has had none."""
    caller.check_in_server(Reason.TOURNAMENTS_NEED_SERVER)
    latest = await ctx.tx.tournaments.latest(caller.server)
    return await scene(ctx, latest, caller) if latest else None


async def under_way(ctx: Context, server: int) -> Tournament | None:
    """The tournament that is open or being counted. A server has at most one."""
    return next((each for each in await ctx.tx.tournaments.unfinished(server) if each.is_under_way), None)


async def clicked(ctx: Context, caller: Caller, number: int) -> Tournament:
    """The tournament that a button names."""
    tournament = await ctx.tx.tournaments.get(number)
    if tournament is None:
        raise Refusal(Reason.TOURNAMENT_OVER)
    if tournament.server != caller.server:
        raise Refusal(Reason.OTHER_SERVER)
    return tournament


async def look(ctx: Context, number: int) -> TournamentScene | None:
    """The tournament as everyone may see it. None if it has been deleted."""
    tournament = await ctx.tx.tournaments.get(number)
    return await scene(ctx, tournament) if tournament else None


def save(ctx: Context, tournament: Tournament) -> None:
    """Saves a change that the public message shows."""
    tournament.version += 1
    ctx.tx.tournaments.save(tournament)
    ctx.note_tournament(tournament)


async def note_weekly_end(ctx: Context, tournament: Tournament) -> None:
    """Copies a weekly tournament's end to its server's row, where a tip finds it without a query."""
    if tournament.weekly:
        saved = await ctx.tx.servers.get(tournament.server)
        saved.weekly_ends_at = tournament.ends_at
        ctx.tx.servers.save(tournament.server, saved)


async def move_to_message(ctx: Context, number: int, message: int) -> None:
    """Records that this message is the tournament's public one, unless a newer message is."""
    if (tournament := await ctx.tx.tournaments.get(number)) and message > (tournament.message or 0):
        tournament.message = message
        ctx.tx.tournaments.save(tournament)


async def before_hiding(ctx: Context, server: int, user: int) -> Tournament | None:
    """Call it before a user is banned, unbanned or forgotten. Returns their open tournament, if any."""
    # One that is over gets its places first, so that hiding the user cannot change who won.
    while await settle_step(ctx, server):
        pass
    latest = await ctx.tx.tournaments.latest(server)
    if latest and latest.is_open(ctx.now) and await ctx.tx.tournaments.entry(latest.id, server, user):
        save(ctx, latest)
        return latest
    return None


async def settle_step(ctx: Context, server: int) -> bool:
    """Goes on settling a tournament that is over. False if there is nothing to do."""
    for tournament in await ctx.tx.tournaments.unfinished(server):
        if tournament.state is not TournamentState.ENDED and not tournament.is_open(ctx.now):
            await _settle(ctx, tournament)
            return True
    return False


async def _settle(ctx: Context, tournament: Tournament) -> None:
    """Does the next of these: stands open hands, gives the places, pays winners, counts feats, or ends it."""
    queries, called_off = ctx.tx.tournaments, tournament.state is TournamentState.CALLED_OFF
    if not called_off:
        tournament.state = TournamentState.COUNTING
    if playing := await queries.still_playing(tournament.id, ENTRIES_IN_A_STEP):
        for entry in playing:
            await _stand(ctx, entry)
    elif (
        not called_off and tournament.share is None and (winners := await queries.give_places(tournament.id))
    ):
        tournament.share = tournament.prize // winners
    elif tournament.share and (unpaid := await queries.unpaid_winners(tournament.id, ENTRIES_IN_A_STEP)):
        for entry in unpaid:
            await _pay(ctx, entry, tournament.share)
    elif uncounted := await queries.uncounted(tournament.id, badges.ENTRIES_IN_A_STEP):
        await badges.count_entries(ctx, uncounted)
    else:
        await queries.drop_forgotten(tournament.id)
        tournament.state = tournament.state if called_off else TournamentState.ENDED
        tournament.due_at = None if tournament.share is None else ctx.now  # With no winner, no post.
        # One that ends at Monday's midnight is the last of the week before.
        tournament.week = (await ctx.calendar(tournament.server)).week(tournament.ends_at - 0.001)
        save(ctx, tournament)
        return
    queries.save(tournament)  # The public message shows none of the steps before the last.


async def _stand(ctx: Context, entry: Entry) -> None:
    saved = await ctx.tx.rounds.get(entry.latest_round)
    assert saved, "An open round is deleted only with its player, and so with their entry."
    entry.playing, entry.cut_short = False, True
    ctx.tx.tournaments.save_entry(entry)
    round, (player,) = rounds.replay(saved), await rounds.players_of(ctx, saved)
    while not round.over:
        await rounds.play_for_absent(ctx, saved, round, player)
    await rounds.record(ctx, saved, round, [player])
    ctx.tx.players.save(player)


async def _pay(ctx: Context, entry: Entry, share: int) -> None:
    player = await ctx.seated(entry.server, entry.user)
    await chips.pay(ctx, player, share, "tournament")
    player.on_chips_board = entry.paid = True
    ctx.tx.players.save(player)
    ctx.tx.tournaments.save_entry(entry)
