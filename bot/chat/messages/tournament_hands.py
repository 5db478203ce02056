"""A player's own entry in a tournament."""

from functools import partial

from discord import ButtonStyle, ui

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, pgettext
from bot.chat.layout import round_parts as parts
from bot.chat.layout.buttons import Number
from bot.chat.layout.hands import (
    goal_line,
    hand_cards,
    hand_colour,
    moves_for_a_beginner,
    old_button_note,
    verdict,
    winnings,
)
from bot.chat.layout.moves import move_label
from bot.chat.layout.parts import (
    GREEN,
    Button,
    ButtonRow,
    Message,
    SendAs,
    as_typed,
    bold,
    fitted,
    lines,
    side_by_side,
    small,
    when,
)
from bot.chat.messages.bets import bet_form
from bot.chat.messages.tournaments import (
    TournamentButton,
    all_done_line,
    end_now_button,
    ending_line,
    hands_left_line,
    private_message,
)
from bot.games.tournament_hands import EntryScene
from bot.games.tournament_scene import TournamentScene
from bot.games.tournaments import MAX_BET, MIN_BET
from rules import Move

BETS = (MIN_BET, 100, MAX_BET)


class TournamentBet(TournamentButton, tag="tournament_bet"):
    hands: Number  # How many the entry had been dealt when the button was drawn.
    chips: Number


class ChangeTournamentBet(TournamentButton, tag="tournament_change_bet"):
    hands: Number


def entry_message(scene: EntryScene | TournamentScene, faces: Faces, send_as: SendAs) -> Message:
    """The entry's hand and its next bets or, once the tournament is over, how it ended."""
    if isinstance(scene, TournamentScene):
        return private_message(scene, faces, send_as)
    colour = hand_colour(scene.round.view) if scene.round else GREEN
    return Message([fitted(partial(_text, scene), faces), *_rows(scene)], send_as, colour)


def change_bet_form(button: ChangeTournamentBet) -> ui.Modal:
    return bet_form(
        button, _("From {least} to {most}. The hand is dealt at once.", least=MIN_BET, most=MAX_BET)
    )


def _text(scene: EntryScene, faces: Faces) -> str:
    entry, round, name = scene.entry, scene.round, as_typed(scene.name)
    # Translators: a player's chips in a tournament.
    stack = _("Stack {chips}", chips=entry.stack)
    if round is None:
        return lines(
            bold(_("You are in! Choose a bet, and the hand is dealt.")) if not entry.done else None,
            goal_line(),
            stack,
            _done_lines(scene) if entry.done else hands_left_line(entry, scene.tournament),
            small(_("You bet from this stack, never from your own chips. You can stop whenever you like.")),
            small(ending_line(scene.tournament)),
            # Translators: "stands" is the move Stand.
            small(_("At the end, an open hand stands and counts.")),
        )
    return lines(
        verdict(round.view, name),
        # Translators: which of a player's hands in a tournament this is.
        _("🏆 Tournament hand {number} of {hands}", number=entry.hands, hands=scene.tournament.hands),
        hand_cards(round, name, faces),
        side_by_side(winnings(round.view.seats[0], round.view.over), stack),
        _done_lines(scene) if entry.done else None,
        # The hand's number stands apart, or it would read as a count of the entry's hands.
        small(side_by_side("`/verify`", parts.hand_number(round.number))) if round.view.over else None,
        moves_for_a_beginner(round),
        old_button_note() if scene.old_button else None,
    )


def _done_lines(scene: EntryScene) -> str:
    entry, ends = scene.entry, when(scene.tournament.ends_at)
    if entry.hands < scene.tournament.hands:
        done = _("**Your stack is too small to bet, so you are done.** The result comes {when}.", when=ends)
    else:
        done = _("**That was your last hand.** The result comes {when}.", when=ends)
    return lines(done, all_done_line() if scene.all_done else None)


def _rows(scene: EntryScene) -> list[ButtonRow]:
    """The bets keep their row, disabled during a hand, so that a second tap on one stakes nothing.

    If the deal ends a hand, the next bets must be there at once, so then they swap rows with Change bet.
    """
    entry, round, number = scene.entry, scene.round, scene.tournament.id
    if round is None:
        moves = [
            Button(move_label(move), parts.MoveButton(move, 0, 0), enabled=False)
            for move in (Move.HIT, Move.STAND)
        ]
    else:
        moves = [*parts.first_row(round), *([parts.review_button(round)] if round.view.over else [])]
    if entry.done:
        # End now goes at the row's end, where no button has been, so that a second tap ends nothing.
        return [[*moves, end_now_button(scene.tournament)] if scene.may_end else moves]
    change = Button(_("Change bet"), ChangeTournamentBet(number, entry.hands), enabled=not entry.playing)
    bets = [
        Button(
            pgettext("a button that stakes this many chips", "Bet {chips}", chips=chips),
            TournamentBet(number, entry.hands, chips),
            ButtonStyle.secondary if entry.playing else ButtonStyle.success,
            enabled=not entry.playing,
        )
        for chips in BETS
        if chips <= entry.stack or entry.playing
    ]
    others = (parts.casino_row(round) if round else []) or [change]
    return [moves, others, bets] if entry.ended_on_deal % 2 else [moves, bets, others]
