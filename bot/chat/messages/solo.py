"""A solo hand."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from discord import ui

from bot.chat.buttons import Action, button
from bot.chat.messages import felt, notices
from bot.chat.messages.layout import (
    FELT,
    GOLD,
    GREY,
    RED,
    Faces,
    as_typed,
    counted,
    fitted,
    lines,
    ordinal,
    panel,
)
from bot.games.solo import SoloScene
from rules import Outcome
from rules.hand import is_natural, total
from rules.view import HandView, RoundView


def solo_message(scene: SoloScene, faces: Faces) -> ui.LayoutView:
    round, footer = scene.round, felt.footer(scene.round)
    text = fitted(partial(_text, scene), faces, footer)
    if not round.view.over:
        return panel(text, felt.first_row(round), felt.casino_row(round), footer, colour=FELT)
    row = [*felt.first_row(round), button(Action.PLAY_AGAIN, round.number, round.revision)]
    return panel(text, [*row, *felt.review_row(round)], footer, colour=_colour(scene))


def _text(scene: SoloScene, faces: Faces) -> str:
    view, name = scene.round.view, as_typed(scene.name)
    (seat,) = view.seats
    hands = [
        f"### Dealer · {felt.total_words(view.dealer)}\n## {felt.card_line(felt.dealer_cards(view), faces)}"
    ]
    for place, hand in enumerate(seat.hands):
        heading = [f"{ordinal(place + 1)} hand" if place else name, *felt.hand_words(scene.round, seat, hand)]
        if len(seat.hands) > 1 and view.over:
            heading.append(felt.hand_result(hand))
        elif len(seat.hands) > 1 and view.turn == (0, place):
            heading[0] = f"👉 {heading[0]}"
        hands.append(f"### {' · '.join(heading)}\n## {felt.card_line(hand.cards, faces)}")
    return lines(
        *hands,
        _verdict(view, name) if view.over else felt.insurance_offer(scene.round),
        felt.insurance_result(seat, view),
        _chips(scene) if scene.round.bet else _streak(scene),
        _unused(scene),
    )


def _verdict(view: RoundView, name: str) -> str:
    hands, dealer = view.seats[0].hands, total(view.dealer)
    if view.cancelled:
        return notices.ROUND_CANCELLED
    if len(hands) > 1:
        return f"**{name} {_split_results(hands)}** against the dealer's {dealer}."
    cards = hands[0].cards
    mine, cheer = total(cards), "Blackjack! " if is_natural(cards) else ""
    match hands[0].outcome:
        case Outcome.BLACKJACK | Outcome.HIGHER:
            return f"**{cheer}{name} wins!** {mine} beats {dealer}."
        case Outcome.DEALER_BUST:
            return f"**{cheer}{name} wins** with {mine}! The dealer busts with {dealer}."
        case Outcome.LOWER:
            return f"**The dealer wins.** {dealer} beats {mine}."
        case Outcome.DEALER_BLACKJACK:
            return f"**The dealer wins** with blackjack. {dealer} beats {mine}."
        case Outcome.BUST:
            return f"{name} busts with {mine}, so **the dealer wins** with {dealer}."
        case Outcome.SURRENDER:
            return f"**{name} surrenders** on {mine}, and gets half the bet back. The dealer had {dealer}."
    if is_natural(cards) != is_natural(view.dealer):
        return f"**A draw.** Both have {mine}: totals alone decide, so blackjack counts as any other {mine}."
    return f"**A draw.** Both have {mine}."


def _split_results(hands: Sequence[HandView]) -> str:
    ends = Counter(hand.outcome.sign for hand in hands if hand.outcome)
    verbs = {1: "wins", 0: "draws", -1: "loses"}
    return " and ".join(f"{verb} {counted(ends[sign], 'hand')}" for sign, verb in verbs.items() if ends[sign])


def _streak(scene: SoloScene) -> str:
    streak = f"Streak {scene.streak} · best {scene.best}"
    if not scene.new_best:
        return streak
    place = f" and {ordinal(scene.place)} place" if scene.place else ""
    return f"{streak}\n🏆 Personal best{place}!"


def _chips(scene: SoloScene) -> str:
    round = scene.round
    (seat,) = round.view.seats
    if not round.view.over:
        return f"Bet {seat.staked:,} · Chips {scene.chips:,}"
    net = seat.payout - seat.staked
    result = f"Won {net:,}" if net > 0 else f"Lost {-net:,}" if net else "Even"
    short = ", which is more than is left. Type `/blackjack` for another bet" * (
        round.bet > (scene.chips or 0)
    )
    return f"{result} · Chips {scene.chips:,}\n-# Play again bets {round.bet:,}{short}."


def _unused(scene: SoloScene) -> str | None:
    unused = ["nothing was staked"] * scene.bet_unused + ["your cut was not used"] * scene.cut_unused
    return f"*This hand was already open, so {' and '.join(unused)}.*" if unused else None


def _colour(scene: SoloScene) -> int:
    sign = scene.round.view.seats[0].sign
    return GOLD if sign > 0 else RED if sign < 0 else GREY
