"""A round's life in the store, solo or at a table: its deal, its moves and its settlement."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import chips
from bot.games.context import Context
from bot.settings import rules_for
from bot.store import SavedPlayer, SavedRound, Tally
from rules import Card, Deck, IllegalMove, Move, Outcome, Round, Rules, Session, seal, sealed_deck
from rules.hand import is_natural
from rules.view import RoundView, SeatView


class RoundScene(Struct, frozen=True):
    """All that a message may know of a round."""

    number: int
    revision: int
    seal: str
    rules: Rules
    bet: int
    hints: bool
    view: RoundView
    moves: tuple[Move, ...]
    last_move: Move | None = None


def deck_of(saved: SavedRound) -> Deck:
    return Deck(_order(saved.secret, saved.cut, saved.rules.decks))


@lru_cache(maxsize=512)
def _order(secret: bytes, cut: str, decks: int) -> tuple[Card, ...]:
    # Every move replays its round, and the shuffle is the slowest part of that.
    return tuple(sealed_deck(secret, cut, decks).cards)


def replay(saved: SavedRound) -> Round:
    round = Round(saved.rules, deck_of(saved), [saved.bet] * len(saved.users))
    for move, spare in saved.plays:
        round.play(move, spare)
    return round


def spare_chips(saved: SavedRound, player: SavedPlayer) -> int | None:
    return player.chips if saved.bet else None


def scene(saved: SavedRound, round: Round | None, in_turn: SavedPlayer | None) -> RoundScene:
    """A finished round is shown from its stored result, which no later engine can rewrite."""
    view, moves = saved.result, tuple[Move, ...]()
    if view is None:
        assert round and in_turn
        view, moves = round.view(), round.legal_moves(spare_chips(saved, in_turn))
    revision, last = len(saved.plays), saved.plays[-1].move if saved.plays else None
    return RoundScene(
        saved.id, revision, seal(saved.secret), saved.rules, saved.bet, saved.hints, view, moves, last
    )


async def start(
    ctx: Context,
    players: Sequence[SavedPlayer],
    bet: int,
    secret: bytes,
    cut: str = "",
    table: int | None = None,
) -> SavedRound:
    """Numbers a round and takes its stakes. The caller goes on to `record` it."""
    server = players[0].server
    settings, number = await ctx.settings(server), await ctx.tx.next_number("round")
    rules = rules_for(settings, casino=bet > 0)
    saved = SavedRound(
        number, server, table, rules, settings.hints, secret, cut, bet, [p.user for p in players]
    )
    ctx.tx.add_seats(saved)
    if bet:
        for player in players:
            player.has_bet = True
            await chips.pay(ctx, player, -bet, "bet", number)
    return saved


async def play(
    ctx: Context,
    saved: SavedRound,
    round: Round,
    player: SavedPlayer,
    move: Move,
    session: Session | None = None,
) -> None:
    """Makes the move and takes its stake. A solo round is played through its session."""
    cost, spare = round.cost(move), spare_chips(saved, player)
    try:
        (session or round).play(move, spare)
    except IllegalMove:
        if move in round.legal_moves():
            raise Refusal(Reason.MOVE_TOO_DEAR, cost=cost, chips=spare) from None
        raise Refusal(Reason.ILLEGAL_MOVE) from None
    if cost:
        await chips.pay(ctx, player, -cost, move, saved.id)


async def record(ctx: Context, saved: SavedRound, round: Round, players: Sequence[SavedPlayer]) -> None:
    """Saves the round, and settles it if it is over. The caller saves the players, one for each seat."""
    saved.plays = round.plays
    if round.over:
        saved.result, saved.ended_at = round.view(), ctx.now
        seats = zip(players, saved.result.seats, strict=True)
        saved.result = replace(
            saved.result, seats=tuple([await _settle(ctx, saved, player, seat) for player, seat in seats])
        )
    ctx.tx.save_round(saved)


async def players_of(ctx: Context, saved: SavedRound) -> list[SavedPlayer]:
    return [await ctx.seated(saved.server, user) for user in saved.users]


async def _settle(ctx: Context, saved: SavedRound, player: SavedPlayer, seat: SeatView) -> SeatView:
    """Pays a seat and counts its hands. Returns the seat with what was really paid."""
    player.last_finished = saved.id
    cancelled = seat.hands[0].outcome is Outcome.CANCELLED
    if seat.staked:
        paid = await chips.pay(ctx, player, seat.payout, "refund" if cancelled else "payout", saved.id)
        if paid < seat.payout:
            seat = _capped(seat, paid)
    if not cancelled:
        ctx.tx.add_tally(player, saved.bet > 0, _tally(seat))
        ctx.hands_played.append("casino" if saved.bet else "classic")
    return seat


def _capped(seat: SeatView, paid: int) -> SeatView:
    """The seat with its payouts cut to `paid`, because the balance is at its limit."""
    hands = []
    for hand in seat.hands:
        hands.append(replace(hand, payout=min(hand.payout, paid)))
        paid -= hands[-1].payout
    return replace(seat, hands=tuple(hands), insurance_payout=paid)


def _tally(seat: SeatView) -> Tally:
    outcomes = [hand.outcome for hand in seat.hands if hand.outcome]
    return Tally(
        wins=sum(outcome.won for outcome in outcomes),
        draws=outcomes.count(Outcome.DRAW),
        losses=sum(outcome.lost for outcome in outcomes),
        blackjacks=is_natural(seat.hands[0].cards, len(seat.hands)),
        busts=outcomes.count(Outcome.BUST),
        net=seat.payout - seat.staked,
    )
