"""A solo hand."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle, ui

from bot.chat.art.cards import Faces
from bot.chat.messages import round_parts as parts
from bot.chat.messages.amounts import bet_form
from bot.chat.messages.buttons import ButtonId, Number
from bot.chat.messages.chips import balance_label, refill_line
from bot.chat.messages.layout import (
    GOLD,
    GREY,
    RED,
    Button,
    Message,
    SendAs,
    as_typed,
    facts,
    fitted,
    lines,
    small,
)
from bot.chat.messages.words import _, listing, ngettext, ordinal, speaking
from bot.games.solo import SoloScene
from rules import Outcome
from rules.hand import is_natural, total
from rules.view import HandView, RoundView


class PlayAgain(ButtonId, tag="play_again"):
    round: Number
    revision: Number


class ChangeBet(ButtonId, tag="change_bet"):
    round: Number
    revision: Number


def solo_message(scene: SoloScene, faces: Faces) -> Message:
    with speaking(scene.locale):
        return _message(scene, faces)


def _message(scene: SoloScene, faces: Faces) -> Message:
    round, footer = scene.round, parts.footer(scene.round)
    text = fitted(partial(_text, scene), faces, footer)
    send_as = SendAs.NEW if scene.new_message else SendAs.EDIT
    if not round.view.over:
        return Message([text, parts.first_row(round), parts.casino_row(round), footer], send_as)
    again = Button(_("Play again"), PlayAgain(round.number, round.revision), ButtonStyle.success)
    next_steps = [again, parts.review_button(round)]
    change = []
    if round.casino:
        change = [Button(_("Change bet"), ChangeBet(round.number, round.revision))]
        # If the deal ended the hand, Play again must not be where it was just pressed.
        if scene.decided_deals % 2:
            next_steps.reverse()
    return Message([text, [*parts.first_row(round), *next_steps], change, footer], send_as, _colour(scene))


def change_bet_form(button: ChangeBet) -> ui.Modal:
    return bet_form(button, _("The hand is dealt at once."))


def streak_label(streak: int, best: int) -> str:
    # Translators: wins in a row, now and at most.
    return _("Streak {streak} · best {best}", streak=streak, best=best)


def _text(scene: SoloScene, faces: Faces) -> str:
    view, name = scene.round.view, as_typed(scene.name)
    (seat,) = view.seats
    split = len(seat.hands) > 1
    hands = [
        parts.large_hand(facts(_("Dealer"), parts.total_label(view.dealer)), parts.dealer_cards(view), faces)
    ]
    for index, hand in enumerate(seat.hands):
        who = parts.later_hand(index) if index else name
        if split and view.turn == (0, index):
            who = f"👉 {who}"
        result = parts.hand_result(hand) if split and view.over else None
        hands.append(
            parts.large_hand(facts(who, parts.hand_label(scene.round, 0, hand), result), hand.cards, faces)
        )
    return lines(
        *hands,
        _verdict(view, name) if view.over else parts.insurance_offer(scene.round),
        parts.insurance_result(seat, view),
        _chips(scene) if scene.round.casino else _streak(scene),
        _note(scene),
    )


def _verdict(view: RoundView, name: str) -> str:
    hands, dealer = view.seats[0].hands, total(view.dealer)
    if view.cancelled:
        return parts.round_cancelled()
    if len(hands) > 1:
        return _(
            "Against the dealer's {dealer}: **{results}**.", dealer=dealer, results=_split_results(hands)
        )
    cards = hands[0].cards
    values = {"name": name, "mine": total(cards), "dealer": dealer}
    match hands[0].outcome:
        case Outcome.BLACKJACK | Outcome.HIGHER if is_natural(cards):
            return _("**Blackjack! {name} wins!** {mine} beats {dealer}.", **values)
        case Outcome.HIGHER:
            return _("**{name} wins!** {mine} beats {dealer}.", **values)
        case Outcome.DEALER_BUST if is_natural(cards):
            return _("**Blackjack! {name} wins** with {mine}! The dealer busts with {dealer}.", **values)
        case Outcome.DEALER_BUST:
            return _("**{name} wins** with {mine}! The dealer busts with {dealer}.", **values)
        case Outcome.LOWER:
            return _("**The dealer wins.** {dealer} beats {mine}.", **values)
        case Outcome.DEALER_BLACKJACK:
            return _("**The dealer wins** with blackjack. {dealer} beats {mine}.", **values)
        case Outcome.BUST:
            return _("{name} busts with {mine}, so **the dealer wins** with {dealer}.", **values)
        case Outcome.SURRENDER:
            return _(
                "**{name} surrenders** on {mine}, and gets half the bet back. The dealer had {dealer}.",
                **values,
            )
    if is_natural(cards) != is_natural(view.dealer):
        return _("**A draw.** Both have 21: totals alone decide, so blackjack counts as any other 21.")
    return _("**A draw.** Both have {mine}.", **values)


def _split_results(hands: Sequence[HandView]) -> str:
    outcomes = [hand.outcome for hand in hands if hand.outcome]
    won, lost = sum(outcome.won for outcome in outcomes), sum(outcome.lost for outcome in outcomes)
    drawn = len(outcomes) - won - lost
    results = [
        won and ngettext("{count} hand won", "{count} hands won", won),
        drawn and ngettext("{count} hand drawn", "{count} hands drawn", drawn),
        lost and ngettext("{count} hand lost", "{count} hands lost", lost),
    ]
    return listing([result for result in results if isinstance(result, str)])


def _streak(scene: SoloScene) -> str:
    return lines(streak_label(scene.streak, scene.best), _celebration(scene))


def _celebration(scene: SoloScene) -> str | None:
    """One line, however much there is to celebrate."""
    week = ordinal(scene.week_place) if scene.week_place else None
    if scene.place and week:
        return _(
            "🏆 Personal best and {place} place! This week: {week}.", place=ordinal(scene.place), week=week
        )
    if scene.place:
        return _("🏆 Personal best and {place} place!", place=ordinal(scene.place))
    if scene.new_best and week:
        return _("🏆 Personal best, and {week} place this week!", week=week)
    if week:
        return _("🏆 {week} place this week!", week=week)
    return _("🏆 Personal best!") if scene.new_best else None


def _chips(scene: SoloScene) -> str:
    round, chips = scene.round, scene.chips or 0
    (seat,) = round.view.seats
    if not round.view.over:
        return facts(_("Bet {chips}", chips=seat.staked), balance_label(chips))
    net = seat.payout - seat.staked
    if net > 0:
        result = _("Won {chips}", chips=net)
    elif net < 0:
        result = _("Lost {chips}", chips=-net)
    else:
        # Translators: no chips were won or lost.
        result = _("Even")
    return lines(facts(result, balance_label(chips)), _next_bet(scene))


def _next_bet(scene: SoloScene) -> str:
    bet, shortfall = scene.round.bets[0], scene.shortfall
    if shortfall is None:
        return small(_("Play again bets {bet}.", bet=bet))
    if shortfall.can_bet:
        return small(_("You have too few chips to bet {bet} again. Press Change bet to bet less.", bet=bet))
    return lines(refill_line(shortfall.refill), small(_("Plain `/blackjack` needs no chips.")))


def _note(scene: SoloScene) -> str | None:
    if scene.old_button:
        return _("*That button was old, so it did nothing. This is your latest hand.*")
    if scene.bet_unused and scene.cut_unused:
        return _("*This hand was already open, so nothing was staked and your cut was not used.*")
    if scene.bet_unused:
        return _("*This hand was already open, so nothing was staked.*")
    if scene.cut_unused:
        return _("*This hand was already open, so your cut was not used.*")
    return None


def _colour(scene: SoloScene) -> int:
    sign = scene.round.view.seats[0].sign
    return GOLD if sign > 0 else RED if sign < 0 else GREY
