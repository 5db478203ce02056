"""One player's entry in a tournament: entering, betting and playing."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import admins, rounds, tournament_scene, tournaments
from bot.games.chips import Amount, chips_in
from bot.games.context import Caller, Context, new_secret
from bot.games.rounds import RoundScene
from bot.games.tournament_scene import TournamentScene
from bot.games.tournaments import MAX_BET, MIN_BET, STACK
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tournaments import Entry, Tournament
from rules import Move, Round


class EntryScene(Struct, frozen=True):
    """All that a message may know of an entry while its tournament is open. Only its player sees it."""

    tournament: Tournament
    entry: Entry
    name: str
    round: RoundScene | None  # Their latest hand.
    all_done: bool  # Whether every entrant has finished.
    may_end: bool  # Whether to offer the player End now.
    old_button: bool = False


async def play(ctx: Context, caller: Caller, number: int) -> EntryScene | TournamentScene:
    """Enters the caller, or brings their entry back. Once the tournament is over, shows how it ended."""
    tournament = await tournaments.clicked(ctx, caller, number)
    ctx.note_tournament(tournament)  # Its public message may have missed an edit.
    if not tournament.is_open(ctx.now):
        return await tournament_scene.scene(ctx, tournament, caller)
    entry = await ctx.tx.tournaments.entry(number, caller.server, caller.user)
    return await _scene(ctx, caller, tournament, entry or await _enter(ctx, caller, tournament))


async def bet(
    ctx: Context, caller: Caller, number: int, hands: int, amount: Amount
) -> EntryScene | TournamentScene:
    """Deals, if the entry has had exactly as many `hands` as its button says. So a second tap does not."""
    tournament = await tournaments.clicked(ctx, caller, number)
    if not tournament.is_open(ctx.now):
        return await tournament_scene.scene(ctx, tournament, caller)
    entry = await _own_entry(ctx, caller, number)
    if entry.hands != hands or entry.playing or entry.done:
        scene = await _scene(ctx, caller, tournament, entry)
        double_tap = entry.hands == hands + 1 and scene.round is not None and scene.round.revision == 0
        return replace(scene, old_button=not double_tap)
    player, stake = await ctx.player_who_may_start(caller), _stake(entry, amount)
    saved = await rounds.start(ctx, [player], [stake], new_secret(), tournament=tournament)
    return await _record(ctx, caller, tournament, player, saved, rounds.replay(saved))


async def is_current(ctx: Context, caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands, and the tournament is still open."""
    if saved.users != [caller.user]:
        raise Refusal(Reason.NOT_YOUR_HAND)
    tournament = await tournaments.clicked(ctx, caller, saved.tournament or 0)
    return tournament.is_open(ctx.now) and saved.result is None and revision == len(saved.plays)


async def move(ctx: Context, caller: Caller, saved: SavedRound, move: Move) -> EntryScene:
    """Makes a move that `is_current` has let through."""
    tournament = await tournaments.clicked(ctx, caller, saved.tournament or 0)
    player, round = await ctx.player(caller), rounds.replay(saved)
    await rounds.play(ctx, saved, round, player, move)
    return await _record(ctx, caller, tournament, player, saved, round)


async def redraw(
    ctx: Context, caller: Caller, clicked: SavedRound, revision: int, move: Move | None
) -> EntryScene | TournamentScene:
    """The entry as it stands, for a button that is out of date."""
    scene = await play(ctx, caller, clicked.tournament or 0)
    if isinstance(scene, TournamentScene):
        return scene
    double_tap = scene.entry.latest_round == clicked.id and rounds.was_last_move(clicked, revision, move)
    return replace(scene, old_button=not double_tap)


async def _enter(ctx: Context, caller: Caller, tournament: Tournament) -> Entry:
    player = await ctx.player_who_may_start(caller)
    if tournament.role and tournament.role not in caller.roles:
        raise Refusal(Reason.NEEDS_ROLE, role=f"<@&{tournament.role}>")
    await admins.check_may_play_for_prize(ctx, caller, tournament)
    if await ctx.tx.tournaments.was_forgotten(tournament.id, await ctx.tx.privacy.user_hash(caller.user)):
        raise Refusal(Reason.ENTERED_BEFORE)
    entry = Entry(caller.server, caller.user, tournament.id, STACK)
    if tournament.weekly:
        player.known_weekly_end = tournament.ends_at  # So they get no tip about it.
    ctx.tx.players.save(player)
    ctx.tx.tournaments.save_entry(entry)
    tournaments.save(ctx, tournament)
    return entry


async def _own_entry(ctx: Context, caller: Caller, number: int) -> Entry:
    entry = await ctx.tx.tournaments.entry(number, caller.server, caller.user)
    if entry is None:
        raise Refusal(Reason.ENTERED_BEFORE)  # They have its buttons, so /forgetme has deleted it.
    return entry


def _stake(entry: Entry, amount: Amount) -> int:
    stake, most = chips_in(amount, entry.stack, MAX_BET), min(entry.stack, MAX_BET)
    if not MIN_BET <= stake <= most:
        raise Refusal(Reason.TOURNAMENT_BET, bet=stake, least=MIN_BET, most=most)
    return stake


async def _record(
    ctx: Context, caller: Caller, tournament: Tournament, player: SavedPlayer, saved: SavedRound, round: Round
) -> EntryScene:
    await rounds.record(ctx, saved, round, [player])
    ctx.tx.players.save(player)
    entry = await _own_entry(ctx, caller, tournament.id)  # Read now, since stakes and payouts change it.
    if entry.latest_round != saved.id:
        entry.latest_round, entry.hands = saved.id, entry.hands + 1
        entry.ended_on_deal += round.over
    entry.playing = not round.over
    entry.done = round.over and (entry.hands == tournament.hands or entry.stack < MIN_BET)
    ctx.tx.tournaments.save_entry(entry)
    if entry.done:
        tournaments.save(ctx, tournament)
    return await _with_hand(ctx, caller, tournament, entry, await rounds.scene(ctx, saved, [player], round))


async def _scene(ctx: Context, caller: Caller, tournament: Tournament, entry: Entry) -> EntryScene:
    saved = await ctx.tx.rounds.get(entry.latest_round)
    shown = await rounds.scene(ctx, saved, [await ctx.player(caller)]) if saved else None
    return await _with_hand(ctx, caller, tournament, entry, shown)


async def _with_hand(
    ctx: Context, caller: Caller, tournament: Tournament, entry: Entry, round: RoundScene | None
) -> EntryScene:
    all_done = entry.done and await ctx.tx.tournaments.all_done(tournament.id)
    may_end = all_done and await admins.may_end_early(ctx, caller, tournament)
    return EntryScene(tournament, entry, caller.name, round, all_done, may_end)
