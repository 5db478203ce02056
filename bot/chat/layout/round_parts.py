"""The parts of a round's message that are the same solo and at a table."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import N_, _, listing, ngettext, pgettext
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.moves import move_label
from bot.chat.layout.parts import Button, ButtonRow, bold, side_by_side, small
from bot.games.rounds import RoundScene
from rules import Card, Move, Outcome, Rules
from rules.hand import BLACKJACK, count, is_natural
from rules.moves import INSURANCE_MOVES
from rules.settle import insurance_cost
from rules.view import HandView, RoundView, SeatView

_FIRST_ROW = (Move.HIT, Move.STAND)
_LATER_HANDS = (N_("2nd hand"), N_("3rd hand"), N_("4th hand"))


class MoveButton(ButtonId):
    """Hit, Stand and the other moves. In its id, the move's name takes the place of a tag."""

    move: Move
    round: Number
    revision: Number  # How many moves the round had when the button was drawn.

    @classmethod
    def tags(cls) -> Sequence[str]:
        return list(Move)


class Hint(ButtonId, tag="hint"):
    round: Number
    revision: Number


class Review(ButtonId, tag="review"):
    round: Number
    revision: Number


class NewHand(ButtonId, tag="new_hand"):
    """Does what a plain /blackjack does."""


def card_line(cards: Sequence[Card | None], faces: Faces) -> str:
    return " ".join([faces[card] for card in cards])


def large_hand(title: str, cards: Sequence[Card | None], faces: Faces) -> str:
    """A title, and under it the cards in the largest type. Discord scales emojis with their heading."""
    return f"{title}\n# {card_line(cards, faces)}"


def soft_line() -> str:
    """Explains the word, to someone who may not know it."""
    return small(_("Soft means that an ace counts 11. It drops to 1 if the hand would go over 21."))


def shoe_label(rules: Rules) -> str:
    """The rules that change which move is best."""
    soft_17 = _("the dealer hits soft 17") if rules.hit_soft_17 else _("the dealer stands on 17")
    return side_by_side(ngettext("{count} deck", "{count} decks", rules.decks), soft_17)


def total_label(cards: Sequence[Card], hands: int = 1, playing: bool = False) -> str:
    """The total of one of a seat's `hands`. It is called soft only while that matters."""
    total, soft = count(cards)
    if total > BLACKJACK:
        return _("{total}, bust", total=total)
    if is_natural(cards, hands):
        return _("21, blackjack")
    return _("soft {total}", total=total) if soft and playing and total < BLACKJACK else str(total)


def hand_label(round: RoundScene, seat: int, hand: HandView) -> str:
    """A player's total, and whether they doubled."""
    total = total_label(hand.cards, len(round.view.seats[seat].hands), playing=not round.view.over)
    return side_by_side(total, pgettext("a hand", "doubled")) if hand.doubled else total


def with_crown(name: str, is_crowned: bool) -> str:
    return f"{name} 👑" if is_crowned else name


def later_hand(index: int) -> str:
    """The name of a hand that a split made. The seat's first hand has index 0."""
    return _(_LATER_HANDS[index - 1])


def dealer_cards(view: RoundView) -> Sequence[Card | None]:
    """With the hole card face down until the round is over."""
    return view.dealer if view.over else (*view.dealer, None)


def hand_result(hand: HandView) -> str:
    """A word or two, for a hand that is one of several."""
    assert hand.outcome
    chips = abs(hand.payout - hand.bet)
    if hand.outcome is Outcome.CANCELLED:
        return pgettext("a hand", "cancelled")
    if hand.outcome.won:
        return _("won {chips}", chips=chips) if hand.payout > hand.bet else pgettext("a hand", "won")
    if hand.outcome.lost:
        return _("lost {chips}", chips=chips) if chips else pgettext("a hand", "lost")
    return pgettext("a hand that ends level with the dealer", "draw")


def insurance_result(seat: SeatView, view: RoundView) -> str | None:
    if not seat.insurance or view.cancelled:
        return None
    if seat.insurance_payout:
        return _("Insurance won {chips}.", chips=seat.insurance_payout - seat.insurance)
    if view.insuring:
        return _("Insured for {chips}.", chips=seat.insurance)
    return _("The dealer has no blackjack, so insurance lost {chips}.", chips=seat.insurance)


def insurance_offer(round: RoundScene) -> str | None:
    if not (round.view.turn and round.view.insuring):
        return None
    cost = insurance_cost(round.bets[round.view.turn.seat])
    if Move.INSURE in round.moves:
        return _(
            "**Insurance?** It costs {cost}, and wins {prize} if the dealer has blackjack.",
            cost=cost,
            prize=2 * cost,
        )
    return _("Insurance would cost {cost}, and there are too few chips for that.", cost=cost)


def too_dear_line(round: RoundScene) -> str | None:
    """Why Double or Split has no button. The offer of insurance says that for itself."""
    if not round.too_dear or round.view.insuring:
        return None
    moves = listing([bold(move_label(move)) for move in round.too_dear])
    # Translators: {moves} is the label of one button or of two, such as "Double, Split".
    return small(_("There are too few chips for {moves}.", moves=moves))


def round_cancelled() -> str:
    return _("**This round was cancelled**, and its stakes were returned.")


def first_row(round: RoundScene) -> list[Button]:
    """Hit and Stand keep their places when they are not legal, so that a double tap does nothing."""
    row = [_move_button(round, move, ButtonStyle.primary) for move in _FIRST_ROW]
    if round.hints and not round.view.over:
        row.append(Button(_("Hint"), Hint(round.number, round.revision)))
    return row


def casino_row(round: RoundScene) -> ButtonRow:
    """After a tap on Double, Split or insurance, a disabled button keeps a second tap from staking again."""
    moves = [move for move in round.moves if move not in _FIRST_ROW]
    if round.view.insuring:
        moves = list(INSURANCE_MOVES)
    row = [_move_button(round, move, ButtonStyle.secondary) for move in moves]
    if not row or not round.last_stakes:
        return row
    last = round.last_stakes[-1]
    if last in INSURANCE_MOVES:
        return [*(_move_button(round, move, ButtonStyle.secondary) for move in INSURANCE_MOVES), *row]
    spent = Button(f"✓ {move_label(last)}", MoveButton(last, round.number, round.revision - 1), enabled=False)
    index = _index_pressed(round.last_stakes)
    return [*row[:index], spent, *row[index:]] if index < len(row) else row


def _index_pressed(stakes: Sequence[Move]) -> int:
    """Where in `casino_row` the button for the last of these moves was."""
    *earlier, last = stakes
    usual = 1 if last is Move.SPLIT else 0
    if not earlier:
        return usual
    if earlier[-1] in INSURANCE_MOVES:
        return usual + len(INSURANCE_MOVES)
    return usual + 1 if _index_pressed(earlier) <= usual else usual


def review_button(round: RoundScene) -> Button:
    review = Review(round.number, round.revision)
    # Translators: a button that looks back at the moves of a finished hand.
    return Button(_("Review"), review, enabled=not round.view.cancelled)


def deal_button() -> Button:
    """The same as a plain /blackjack."""
    # Translators: a button that deals the cards.
    return Button(_("Deal"), NewHand(), ButtonStyle.success)


def hand_number(number: int) -> str:
    return _("Hand #{number}", number=str(number))


def _move_button(round: RoundScene, move: Move, style: ButtonStyle) -> Button:
    legal = move in round.moves
    press = MoveButton(move, round.number, round.revision)
    return Button(move_label(move), press, style if legal else ButtonStyle.secondary, legal)
