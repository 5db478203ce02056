"""One player's hand against the dealer, as a solo game and a tournament both show it."""

from collections.abc import Sequence

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, listing, ngettext
from bot.chat.layout import round_parts as parts
from bot.chat.layout.moves import explain_moves
from bot.chat.layout.parts import GOLD, GREEN, GREY, RED, lines, side_by_side, small
from bot.games.rounds import RoundScene
from rules import Move, Outcome
from rules.hand import is_natural, total
from rules.view import HandView, RoundView, SeatView


def hand_cards(round: RoundScene, name: str, faces: Faces) -> str:
    """The dealer's cards and then the player's, with any offer of insurance."""
    view, (seat,) = round.view, round.view.seats
    split = len(seat.hands) > 1
    shown = [
        parts.large_hand(
            side_by_side(_("Dealer"), parts.total_label(view.dealer)), parts.dealer_cards(view), faces
        )
    ]
    for index, hand in enumerate(seat.hands):
        who = parts.later_hand(index) if index else parts.with_crown(name, 0 in round.crowned)
        if split and view.turn == (0, index):
            who = f"👉 {who}"
        result = parts.hand_result(hand) if split and view.over else None
        shown.append(
            parts.large_hand(side_by_side(who, parts.hand_label(round, 0, hand), result), hand.cards, faces)
        )
    return lines(
        *shown,
        parts.soft_line() if round.explain_soft else None,
        parts.insurance_offer(round),
        parts.insurance_result(seat, view),
        parts.too_dear_line(round),
    )


def verdict(view: RoundView, name: str) -> str | None:
    """Who won and why, once the hand is over."""
    hands, dealer = view.seats[0].hands, total(view.dealer)
    if not view.over:
        return None
    if view.cancelled:
        return parts.round_cancelled()
    if len(hands) > 1:
        return f"**{_split_results(hands)}**"
    cards = hands[0].cards
    values = {"name": name, "mine": total(cards), "dealer": dealer}
    match hands[0].outcome:
        case Outcome.BLACKJACK | Outcome.HIGHER | Outcome.DEALER_BUST if is_natural(cards):
            return _("**Blackjack! {name} wins** with 21 on two cards.", **values)
        case Outcome.HIGHER:
            return _("**{name} wins!** {mine} beats {dealer}.", **values)
        case Outcome.DEALER_BUST:
            return _("**{name} wins!** The dealer went over 21.", **values)
        case Outcome.LOWER:
            return _("**The dealer wins.** {dealer} beats {mine}.", **values)
        case Outcome.DEALER_BLACKJACK:
            return _("**The dealer wins** with blackjack: 21 on two cards.")
        case Outcome.BUST:
            return _("**The dealer wins.** {name} went over 21.", **values)
        case Outcome.SURRENDER:
            return _("**{name} surrenders**, and gets half the bet back.", **values)
    if is_natural(cards) != is_natural(view.dealer):
        return _("**A draw.** Both have 21, and here blackjack is no better than any other 21.")
    return _("**A draw.** Both have {mine}.", **values)


def goal_line() -> str:
    return _("Get closer to 21 than the dealer, without going over.")


def moves_for_a_beginner(round: RoundScene) -> str:
    """What each button does that is new to the player in turn. The offer of insurance explains itself."""
    if not round.new_moves or round.view.insuring:
        return ""
    basics = _("**Hit** takes another card, and **Stand** stops.") if Move.HIT in round.new_moves else None
    return lines(basics and small(basics), *explain_moves(round.new_moves))


def old_button_note() -> str:
    return _("*That button was old, so it did nothing. This is your latest hand.*")


def winnings(seat: SeatView, over: bool) -> str:
    """What the seat has bet on its hands or, once they are `over`, what it won or lost in all."""
    net = seat.payout - seat.staked
    if not over:
        return _("Bet {chips}", chips=seat.staked - seat.insurance)
    if net:
        return _("Won {chips}", chips=net) if net > 0 else _("Lost {chips}", chips=-net)
    # Translators: no chips were won or lost.
    return _("Even")


def hand_colour(view: RoundView) -> int:
    sign = view.seats[0].sign
    return GREEN if not view.over else GOLD if sign > 0 else RED if sign < 0 else GREY


def _split_results(hands: Sequence[HandView]) -> str:
    outcomes = [hand.outcome for hand in hands if hand.outcome]
    won, lost = sum(outcome.won for outcome in outcomes), sum(outcome.lost for outcome in outcomes)
    drawn = len(outcomes) - won - lost
    results = [
        (won, ngettext("{count} hand won", "{count} hands won", won)),
        (drawn, ngettext("{count} hand drawn", "{count} hands drawn", drawn)),
        (lost, ngettext("{count} hand lost", "{count} hands lost", lost)),
    ]
    return listing([result for count, result in results if count])
