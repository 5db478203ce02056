"""The parts of a round's message that are the same solo and at a table."""

from collections.abc import Sequence

from bot.chat.buttons import Action, button
from bot.chat.messages.layout import Faces, Row
from bot.games.rounds import RoundScene
from rules import Card, Move, Outcome
from rules.hand import BLACKJACK, count, is_natural
from rules.moves import INSURANCE_MOVES
from rules.settle import insurance_cost
from rules.view import HandView, RoundView, SeatView

_FIRST_ROW = (Move.HIT, Move.STAND)


def card_line(cards: Sequence[Card | None], faces: Faces) -> str:
    return " ".join([faces[card] for card in cards])


def total_words(cards: Sequence[Card], hands: int = 1, playing: bool = False) -> str:
    total, soft = count(cards)
    if total > BLACKJACK:
        return f"{total}, bust"
    if is_natural(cards, hands):
        return f"{total}, blackjack"
    return f"soft {total}" if soft and playing and total < BLACKJACK else str(total)


def hand_words(round: RoundScene, seat: SeatView, hand: HandView) -> list[str]:
    total = total_words(hand.cards, len(seat.hands), playing=not round.view.over)
    return [total, "doubled"] if hand.bet > round.bet else [total]


def dealer_cards(view: RoundView) -> Sequence[Card | None]:
    return view.dealer if view.over else (*view.dealer, None)


def hand_result(hand: HandView) -> str:
    """A word or two, for a hand that is one of several."""
    assert hand.outcome
    if hand.outcome is Outcome.CANCELLED:
        return "cancelled"
    word = "won" if hand.outcome.won else "lost" if hand.outcome.lost else "draw"
    if hand.outcome is Outcome.SURRENDER:
        word = "surrendered"
    return f"{word} {abs(hand.payout - hand.bet):,}" if hand.payout != hand.bet else word


def insurance_result(seat: SeatView, view: RoundView) -> str | None:
    if not seat.insurance or view.cancelled:
        return None
    if seat.insurance_payout:
        return f"Insurance won {seat.insurance_payout - seat.insurance:,}."
    if view.insuring:
        return f"Insured for {seat.insurance:,}."
    return f"The dealer has no blackjack, so insurance lost {seat.insurance:,}."


def insurance_offer(round: RoundScene) -> str | None:
    if not round.view.insuring:
        return None
    cost = insurance_cost(round.bet)
    if Move.INSURE in round.moves:
        return f"**Insurance?** It costs {cost:,}, and wins {2 * cost:,} if the dealer has blackjack."
    return f"Insurance would cost {cost:,}, which is more than the balance."


def first_row(round: RoundScene) -> Row:
    """Hit and Stand keep their places when they are not legal, so a double tap lands on nothing."""
    row = [button(move, round.number, round.revision, move in round.moves) for move in _FIRST_ROW]
    if round.hints and not round.view.over:
        row.append(button(Action.HINT, round.number, round.revision))
    return row


def casino_row(round: RoundScene) -> Row:
    """Insurance keeps its places for one more move, or a double tap on it would land on Double."""
    moves = [move for move in round.moves if move not in _FIRST_ROW]
    if round.view.insuring or round.last_move in INSURANCE_MOVES:
        moves = [*INSURANCE_MOVES, *(move for move in moves if move not in INSURANCE_MOVES)]
    return [button(move, round.number, round.revision, move in round.moves) for move in moves]


def review_row(round: RoundScene) -> Row:
    return [] if round.view.cancelled else [button(Action.REVIEW, round.number, round.revision)]


def footer(round: RoundScene) -> str:
    return f"-# Hand {round.number} · seal {round.seal[:32]}"
