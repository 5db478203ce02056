"""One player against the dealer."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import badges, chips, rounds, tips, weeks
from bot.games.context import Caller, Context, new_secret
from bot.games.rounds import RoundScene
from bot.settings import Settings
from bot.store.queries.boards import TOP, Board, Score
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from rules import Move, Round, Session
from rules.badges import Badge

MAX_CUT = 100


class Shortfall(Struct, frozen=True):
    """The player has too few chips to repeat a finished hand's bet."""

    can_bet: bool  # Whether they can pay a smaller bet.
    refill: chips.Refill | None


class SoloScene(Struct, frozen=True):
    """All that a message may know of a solo hand."""

    round: RoundScene
    name: str
    streak: int
    best: int
    chips: int | None
    new_best: bool
    place: int | None  # In the top five, if this round set a new best.
    week_place: int | None  # In the week's top five, if this round reached or climbed it.
    decided_deals: int
    shortfall: Shortfall | None
    locale: str
    settings: Settings
    lost_streak: int  # The streak that this round ended, if it was long enough to be news.
    badge: Badge | None
    tip: tips.Tip | None
    show_goal: bool
    new_message: bool = False
    bet_unused: bool = False
    cut_unused: bool = False
    old_button: bool = False


async def blackjack(ctx: Context, caller: Caller, bet: int | None = None, cut: str = "") -> SoloScene:
    """Deals, or brings back the open hand."""
    if len(cut) > MAX_CUT:
        raise Refusal(Reason.CUT_TOO_LONG, most=MAX_CUT, length=len(cut))
    player = await ctx.player(caller)
    receipt = await ctx.receipt(caller.interaction, "deal")
    repeated = receipt.is_kept
    latest = await ctx.tx.rounds.get(player.latest_round)
    if latest is None or (latest.result and not repeated):
        scene = await _deal(ctx, caller, player, bet, cut)
        receipt.keep()
        return replace(scene, new_message=True)
    if not repeated:
        receipt.keep()  # Without it, a second delivery after this hand has ended would deal another.
    return replace(
        await _scene(ctx, caller, player, latest),
        new_message=True,
        bet_unused=bet is not None and not (repeated and [bet] == latest.bets),
        cut_unused=bool(cut) and not (repeated and cut == latest.cut),
    )


async def take_offered_bet(ctx: Context, caller: Caller, offer: int, bet: int) -> SoloScene:
    """Deals for the bet that the interaction `offer` put on a button. A second tap shows the latest hand."""
    receipt, player = await ctx.receipt(offer, "offered_bet"), await ctx.player(caller)
    if receipt.is_kept and (latest := await ctx.tx.rounds.get(player.latest_round)):
        scene = await _scene(ctx, caller, player, latest)
        return replace(scene, new_message=True, old_button=receipt.outcome != caller.interaction)
    scene = await blackjack(ctx, caller, bet)
    if not scene.bet_unused:
        receipt.keep(caller.interaction)
    return scene


async def play_again(
    ctx: Context, caller: Caller, number: int, amount: chips.Amount | None = None
) -> SoloScene:
    """Deals for this amount, or else for the clicked round's bet. Somebody else's bet is never repeated."""
    saved, player = await ctx.clicked_round(caller, number), await ctx.player(caller)
    is_own = saved and saved.users == [caller.user] and not (saved.table_id or saved.tournament)
    own = saved if is_own else None
    latest = await ctx.tx.rounds.get(player.latest_round)
    receipt = await ctx.receipt(caller.interaction, "deal")
    repeated = receipt.is_kept
    if latest and (latest.result is None or repeated or player.dealt_from == number):
        scene = await _scene(ctx, caller, player, latest)
        if not repeated:
            receipt.keep()  # Or a late repeat would deal, once a later hand is over.
            over = latest.result is not None
            scene = replace(scene, bet_unused=amount is not None and not over, old_button=over)
    else:
        bet: int | None
        if amount is not None:
            ctx.check_may_start(player)  # A refused bet would invite a banned player to play without one.
            bet = await chips.bet_for(ctx, player, amount)
        else:
            bet = own.bets[0] if own and own.casino else None
        scene = await _deal(ctx, caller, player, bet, dealt_from=own.id if own else None)
        receipt.keep()
    return replace(scene, new_message=own is None)


def is_current(caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands. Refuses anyone but its player."""
    if saved.users != [caller.user]:
        raise Refusal(Reason.NOT_YOUR_HAND)
    return saved.result is None and revision == len(saved.plays)


async def move(ctx: Context, caller: Caller, saved: SavedRound, move: Move) -> SoloScene:
    """Makes a move that `is_current` has let through."""
    player, round = await ctx.player(caller), rounds.replay(saved)
    session = Session(player.streak, player.best, round)
    await rounds.play(ctx, saved, round, player, move, session)
    return await _record(ctx, caller, player, saved, session)


async def redraw(
    ctx: Context, caller: Caller, clicked: SavedRound, revision: int, move: Move | None
) -> SoloScene:
    """The latest hand, for an old button. The scene says the button is old, except after a double tap."""
    player = await ctx.player(caller)
    latest = await ctx.tx.rounds.get(player.latest_round) or clicked
    made_last_move = latest.id == clicked.id and rounds.was_last_move(latest, revision, move)
    return replace(await _scene(ctx, caller, player, latest), old_button=not made_last_move)


async def _deal(
    ctx: Context,
    caller: Caller,
    player: SavedPlayer,
    bet: int | None,
    cut: str = "",
    dealt_from: int | None = None,
) -> SoloScene:
    ctx.check_may_start(player)
    if bet is not None:
        await chips.check_bet(ctx, player, bet)
    saved = await rounds.start(ctx, [player], [bet or 0], player.next_secret, cut)
    player.next_secret, player.latest_round, player.dealt_from = new_secret(), saved.id, dealt_from
    player.hands_dealt += 1
    session = Session(player.streak, player.best)
    round = session.deal(rounds.deck_of(saved), saved.rules, bet or 0)
    player.decided_deals = player.decided_deals + 1 if round.over else 0
    return await _record(ctx, caller, player, saved, session)


async def _record(
    ctx: Context, caller: Caller, player: SavedPlayer, saved: SavedRound, session: Session
) -> SoloScene:
    round = session.round
    assert round
    if session.best > player.best:
        player.best_round, player.best_event = saved.id, await ctx.tx.next_number("event")
    player.lost_streak = player.streak if not session.streak else 0
    player.streak, player.best = session.streak, session.best
    await rounds.record(ctx, saved, round, [player])
    if saved.result:
        if not saved.casino and (outcome := saved.result.seats[0].hands[0].outcome):
            await weeks.count_hand(ctx, player, saved.id, outcome)
        if not _has_streak_news(player, saved):
            badges.tell_one([player], badges.in_round(saved.id))
        await tips.choose(ctx, caller, player)
    ctx.tx.players.save(player)
    return await _scene(ctx, caller, player, saved, round)


def _is_new_best(player: SavedPlayer, saved: SavedRound) -> bool:
    return player.best_round == saved.id and player.best >= weeks.LEAST_NEWS


def _has_streak_news(player: SavedPlayer, saved: SavedRound) -> bool:
    """Whether the player's latest round has its one line of news already, so that a badge must wait."""
    return (
        player.lost_streak >= weeks.LEAST_NEWS
        or _is_new_best(player, saved)
        or player.climb_round == saved.id
    )


async def _scene(
    ctx: Context, caller: Caller, player: SavedPlayer, saved: SavedRound, round: Round | None = None
) -> SoloScene:
    new_best, place = _is_new_best(player, saved), None
    if new_best and weeks.is_news(player, player.best):
        best = Score(player.user, player.name, player.best, player.best_event)
        place = weeks.place_among(await ctx.tx.boards.top(player.server, Board.STREAKS, TOP), best)
    settings, shortfall = await ctx.settings(player.server), None
    balance = await chips.balance_if_used(ctx, player)
    if saved.result and saved.bets[0] > (balance or 0):
        can_bet = (balance or 0) >= settings.min_bet
        shortfall = Shortfall(can_bet, await chips.refill(ctx, player))
    return SoloScene(
        round=await rounds.scene(ctx, saved, [player], round),
        name=player.name,
        streak=player.streak,
        best=player.best,
        chips=balance,
        new_best=new_best,
        place=place,
        week_place=player.climb_place if player.climb_round == saved.id else None,
        decided_deals=player.decided_deals,
        shortfall=shortfall,
        locale=await ctx.public_locale(player.server, caller.locale),
        settings=settings,
        lost_streak=player.lost_streak if player.lost_streak >= weeks.LEAST_NEWS else 0,
        badge=badges.told(player, badges.in_round(saved.id)),
        tip=tips.latest(player),
        show_goal=player.hands_dealt <= tips.HANDS_WITH_GOAL,
    )
