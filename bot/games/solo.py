"""One player against the dealer."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import chips, rounds
from bot.games.boards import TOP
from bot.games.context import Caller, Context, new_secret
from bot.games.rounds import RoundScene
from bot.store import DIRECT_MESSAGES, Board, SavedPlayer, SavedRound
from rules import Move, Round, Session

MAX_CUT = 100


class SoloScene(Struct, frozen=True):
    round: RoundScene
    name: str
    streak: int
    best: int
    chips: int | None
    new_best: bool
    place: int | None  # In the top five, if this round set a new best.
    new_message: bool = False
    bet_unused: bool = False
    cut_unused: bool = False


async def blackjack(ctx: Context, caller: Caller, bet: int | None = None, cut: str = "") -> SoloScene:
    """Deals, or brings back the open hand."""
    if len(cut) > MAX_CUT:
        raise Refusal(Reason.CUT_TOO_LONG, most=MAX_CUT, length=len(cut))
    player = await ctx.player(caller)
    latest = await ctx.tx.round(player.latest_round)
    repeated = caller.interaction <= player.last_command
    player.last_command = max(player.last_command, caller.interaction)
    if latest is None or (latest.result and not repeated):
        return replace(await _deal(ctx, player, bet, cut), new_message=True)
    ctx.tx.save_player(player)
    return replace(
        await _scene(ctx, player, latest),
        new_message=True,
        bet_unused=bet is not None and not (repeated and bet == latest.bet),
        cut_unused=bool(cut) and not (repeated and cut == latest.cut),
    )


async def play_again(ctx: Context, caller: Caller, number: int) -> SoloScene:
    saved = await ctx.clicked_round(caller, number)
    if saved is None or saved.table_id or saved.users != [caller.user]:
        return await blackjack(ctx, caller)
    player = await ctx.player(caller)
    if saved.result and saved.id == player.latest_round:
        return await _deal(ctx, player, saved.bet or None)
    return await redraw(ctx, caller)


def is_current(caller: Caller, saved: SavedRound, revision: int) -> bool:
    """Whether the button was drawn for the round as it stands. Refuses anyone but its player."""
    if saved.users != [caller.user]:
        raise Refusal(Reason.NOT_YOUR_HAND)
    return saved.result is None and revision == len(saved.plays)


async def move(ctx: Context, caller: Caller, saved: SavedRound, move: Move) -> SoloScene:
    player, round = await ctx.player(caller), rounds.replay(saved)
    session = Session(player.streak, player.best, round)
    await rounds.play(ctx, saved, round, player, move, session)
    return await _record(ctx, player, saved, session)


async def redraw(ctx: Context, caller: Caller) -> SoloScene:
    player = await ctx.player(caller)
    latest = await ctx.tx.round(player.latest_round)
    return await _scene(ctx, player, latest) if latest else await blackjack(ctx, caller)


async def _deal(ctx: Context, player: SavedPlayer, bet: int | None, cut: str = "") -> SoloScene:
    if bet is not None:
        await chips.check_bet(ctx, player, bet)
    saved = await rounds.start(ctx, [player], bet or 0, player.next_secret, cut)
    player.next_secret, player.latest_round = new_secret(), saved.id
    session = Session(player.streak, player.best)
    session.deal(rounds.deck_of(saved), saved.rules, saved.bet)
    return await _record(ctx, player, saved, session)


async def _record(ctx: Context, player: SavedPlayer, saved: SavedRound, session: Session) -> SoloScene:
    assert session.round
    if session.best > player.best:
        player.best_round, player.best_event = saved.id, await ctx.tx.next_number("event")
    player.streak, player.best = session.streak, session.best
    await rounds.record(ctx, saved, session.round, [player])
    return await _scene(ctx, player, saved, session.round)


async def _scene(
    ctx: Context, player: SavedPlayer, saved: SavedRound, round: Round | None = None
) -> SoloScene:
    if round is None and saved.result is None:
        round = rounds.replay(saved)
    new_best, place = player.best_round == saved.id, None
    if new_best and player.server != DIRECT_MESSAGES:
        place = await ctx.tx.boards.place(player, Board.STREAKS, TOP)
    shown = rounds.scene(saved, round, player)
    return SoloScene(shown, player.name, player.streak, player.best, player.chips, new_best, place)
