"""A solo hand."""

from functools import partial

from discord import ButtonStyle, ui

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, ordinal, speaking
from bot.chat.layout import round_parts as parts
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.hands import (
    goal_line,
    hand_cards,
    hand_colour,
    moves_for_a_beginner,
    old_button_note,
    verdict,
    winnings,
)
from bot.chat.layout.parts import Button, Message, SendAs, as_typed, fitted, lines, side_by_side, small
from bot.chat.messages.badges import badge_line
from bot.chat.messages.bets import bet_form
from bot.chat.messages.chips import balance_label, refill_line
from bot.chat.messages.tips import tip_line
from bot.games.chips import within_limits
from bot.games.solo import SoloScene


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
    round, text = scene.round, fitted(partial(_text, scene), faces)
    send_as = SendAs.NEW if scene.new_message else SendAs.EDIT
    if not round.view.over:
        return Message([text, parts.first_row(round), parts.casino_row(round)], send_as)
    repeats_bet = round.casino and scene.settings.chips
    # With chips turned off since the deal, the same button deals a plain hand.
    again = parts.NewHand() if round.casino and not repeats_bet else PlayAgain(round.number, round.revision)
    next_steps = [Button(_("Play again"), again, ButtonStyle.success), parts.review_button(round)]
    # If the deal ended the hand, a Play again that stakes must not be where it was just pressed.
    if repeats_bet and scene.decided_deals % 2:
        next_steps.reverse()
    change = [Button(_("Change bet"), ChangeBet(round.number, round.revision))] if repeats_bet else []
    tip = tip_line(scene.tip) if scene.tip else ""
    return Message(
        [text, [*parts.first_row(round), *next_steps], change, tip], send_as, hand_colour(round.view)
    )


def change_bet_form(button: ChangeBet) -> ui.Modal:
    return bet_form(button, _("The hand is dealt at once."))


def streak_label(streak: int, best: int) -> str:
    # Translators: wins in a row, now and at most.
    return _("Streak {streak} · best {best}", streak=streak, best=best)


def _text(scene: SoloScene, faces: Faces) -> str:
    round, name = scene.round, as_typed(scene.name)
    if round.casino:
        score = side_by_side(winnings(round.view.seats[0], round.view.over), balance_label(scene.chips or 0))
    else:
        score = streak_label(scene.streak, scene.best)
    seal = _("Seal {seal}", seal=round.seal[:32]) if round.seal else None
    return lines(
        verdict(round.view, name),
        _news(scene),
        goal_line() if scene.show_goal else None,
        hand_cards(round, name, faces),
        score,
        moves_for_a_beginner(round),
        _next_bet(scene) if round.casino and round.view.over else None,
        small(side_by_side(parts.hand_number(round.number), seal)),
        _note(scene),
    )


def _news(scene: SoloScene) -> str | None:
    """One line, however much there is to tell."""
    if scene.lost_streak:
        return _("💔 That ends a streak of **{streak}**.", streak=scene.lost_streak)
    if scene.place:
        return _(
            "🏆 Your best streak yet, and **{place}** on the all-time board!", place=ordinal(scene.place)
        )
    if scene.week_place and scene.new_best:
        return _("🏆 Your best streak yet, and **{place}** this week!", place=ordinal(scene.week_place))
    if scene.week_place:
        return _("🏆 That makes you **{place}** this week!", place=ordinal(scene.week_place))
    if scene.new_best:
        return _("🔥 Your best streak yet!")
    return badge_line(scene.badge) if scene.badge else None


def _next_bet(scene: SoloScene) -> str:
    bet, shortfall, settings = scene.round.bets[0], scene.shortfall, scene.settings
    if not settings.chips:
        return small(_("Chips are turned off now, so the next hand has no bet."))
    if shortfall and not shortfall.can_bet:
        return lines(refill_line(shortfall.refill), small(_("Plain `/blackjack` needs no chips.")))
    if not within_limits(settings, bet):
        return small(
            _(
                "Bets now run from {least} to {most}. Press Change bet.",
                least=settings.min_bet,
                most=settings.max_bet,
            )
        )
    if shortfall:
        return small(_("You have too few chips to bet {bet} again. Press Change bet to bet less.", bet=bet))
    return small(_("Play again bets {bet}.", bet=bet))


def _note(scene: SoloScene) -> str | None:
    if scene.old_button:
        return old_button_note()
    if scene.bet_unused and scene.cut_unused:
        return _("*This hand was already open, so nothing was staked and your cut was not used.*")
    if scene.bet_unused:
        return _("*This hand was already open, so nothing was staked.*")
    if scene.cut_unused:
        return _("*This hand was already open, so your cut was not used.*")
    return None
