"""A tournament as a whole: its terms, who has entered, and its result."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, listing, ngettext, ordinal, speaking
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.hands import hand_cards, verdict, winnings
from bot.chat.layout.parts import (
    GOLD,
    GREY,
    Button,
    Message,
    SendAs,
    as_typed,
    edited,
    fitted,
    heading,
    length,
    lines,
    private,
    side_by_side,
    small,
    when,
)
from bot.chat.layout.round_parts import review_button
from bot.chat.messages.announcements import cheer_line
from bot.chat.messages.boards import and_more, placed_rows
from bot.games.rounds import RoundScene
from bot.games.tournament_scene import TournamentScene
from bot.games.tournaments import STACK
from bot.store.queries.tournaments import Entry, Tournament, TournamentState

_ROOM_FOR_NAMES = 3_000  # In characters, so that the rest of the message fits too.


class TournamentButton(ButtonId):
    """What each of a tournament's buttons starts with."""

    tournament: Number


class Play(TournamentButton, tag="tournament_play"): ...


class EndNow(TournamentButton, tag="tournament_end"): ...


class CallOff(TournamentButton, tag="tournament_call_off"): ...


def public_message(scene: TournamentScene) -> Message:
    """The message in the channel, which is kept up to date."""
    with speaking(scene.locale):
        if scene.is_open:
            ending = small(_("An admin can end it early with `/manage tournament`."))
            text = lines(_invitation(scene), None if scene.tournament.weekly else ending)
            return Message([text, [_play(scene)]], SendAs.NEW, GOLD)
        if scene.top:
            return Message(
                [_("🏆 This tournament has ended. Press **Play** to see your place."), [_play(scene)]],
                SendAs.NEW,
                GREY,
            )
        return Message([_why_no_result(scene)], SendAs.NEW, GREY)


def private_message(scene: TournamentScene, faces: Faces, send_as: SendAs, outlook: str = "") -> Message:
    """For one player: the open tournament, or how it ended for them, and then the `outlook`."""
    viewer, tournament = scene.viewer, scene.tournament
    assert viewer, "A private message is drawn from its reader's own scene."
    if scene.is_open:
        all_done = bool(viewer.entry) and scene.done == scene.entered > 0
        text = lines(
            _how_far(viewer.entry, tournament), all_done_line() if all_done else None, _invitation(scene)
        )
        end_now = [end_now_button(tournament)] if all_done and viewer.may_end else []
        return Message([text, [_play(scene), *end_now]], send_as, GOLD)
    if tournament.is_under_way:
        return Message([_why_no_result(scene)], send_as, GREY)
    has_result = bool(scene.top or (viewer.entry and viewer.entry.place))
    own = _own_result(viewer.entry, tournament) if tournament.state is TournamentState.ENDED else None
    ending = lines(
        own,
        _result(scene) if has_result else _why_no_result(scene),
        small(_("It ended {when}.", when=when(tournament.ends_at))),
    )
    colour = GOLD if has_result else GREY
    if viewer.last_hand is None:
        return Message([ending, outlook], send_as, colour)
    text = fitted(partial(_with_last_hand, ending, viewer.last_hand, as_typed(viewer.name), outlook), faces)
    return Message([text, [review_button(viewer.last_hand)]], send_as, colour)


def result_post(scene: TournamentScene) -> Message:
    """The post at the end."""
    text = lines(_result(scene), cheer_line(scene.winners), small(_("`/tournament` shows your own place.")))
    return Message([text], SendAs.NEW, GOLD)


def admin_message(scene: TournamentScene, options: Sequence[str]) -> Message:
    """For /manage tournament while one is under way, which leaves the `options` that were given unused."""
    if not scene.is_open:
        return private(_("The last tournament's stacks are being counted. Try again in a few seconds."))
    tournament, unused = scene.tournament, listing([f"`{option}`" for option in options])
    channel = f"<#{tournament.channel}>"
    text = lines(
        _(
            "**A tournament is open** in {channel}, and ends {when}. A server has one at a time.",
            channel=channel,
            when=when(tournament.ends_at),
        ),
        # Translators: {options} are options of the command, such as `prize`.
        _("Its terms stay as they are, so this was ignored: {options}", options=unused) if options else None,
        _entrants(scene),
        small(_("End now counts the stacks and names the winner. Call off pays nobody.")),
    )
    call_off = Button(_("Call off"), CallOff(tournament.id), ButtonStyle.danger)
    return private(text, [end_now_button(tournament), call_off])


def end_now_button(tournament: Tournament) -> Button:
    return Button(_("End now"), EndNow(tournament.id), ButtonStyle.primary)


def all_done_line() -> str:
    return _("Everyone who has entered so far is done.")


def stopped_message(tournament: Tournament, result_channel: int) -> Message:
    """Replaces the admin's view once they have pressed End now or Call off."""
    if tournament.state is TournamentState.CALLED_OFF:
        return edited(_("You have called the tournament off."))
    channel = f"<#{result_channel}>"
    return edited(_("You have ended the tournament. See {channel} in a moment.", channel=channel))


def _invitation(scene: TournamentScene) -> str:
    tournament = scene.tournament
    role = f"<@&{tournament.role}>"
    return lines(
        heading(_("🏆 The weekly tournament") if tournament.weekly else _("🏆 Blackjack tournament")),
        ngettext(
            "Everyone gets a stack of {stack} and {count} hand. The biggest stack wins.",
            "Everyone gets a stack of {stack} and {count} hands. The biggest stack wins.",
            tournament.hands,
            stack=STACK,
        ),
        ngettext("The prize is **{count} chip**.", "The prize is **{count} chips**.", tournament.prize)
        if tournament.prize
        else None,
        _("Only {role} may enter.", role=role) if tournament.role else None,
        ending_line(tournament),
        _entrants(scene),
    )


def ending_line(tournament: Tournament) -> str:
    return _("The tournament ends {when}. Stacks are secret until then.", when=when(tournament.ends_at))


def _how_far(entry: Entry | None, tournament: Tournament) -> str | None:
    if entry is None:
        return None
    if entry.playing:
        return _("**A hand is waiting for you.** Press **Play** to finish it.")
    return _("You have played your hands.") if entry.done else hands_left_line(entry, tournament)


def hands_left_line(entry: Entry, tournament: Tournament) -> str:
    left = tournament.hands - entry.hands
    return ngettext("You have **{count} hand** left.", "You have **{count} hands** left.", left)


def _entrants(scene: TournamentScene) -> str:
    if not scene.entered:
        return _("Nobody has entered yet.")
    names = [f"{as_typed(name)} ✓" if done else as_typed(name) for name, done in scene.entrants]
    while length(listing(names)) > _ROOM_FOR_NAMES:
        names.pop()
    if 0 < len(names) < scene.entered:
        names.append(and_more(scene.entered - len(names)))
    return lines(
        # Translators: how many players have entered a tournament, and how many have played all their hands.
        side_by_side(
            _("Entered: **{count}**", count=scene.entered), _("Done: **{count}**", count=scene.done)
        ),
        listing(names),
    )


def _own_result(entry: Entry | None, tournament: Tournament) -> str | None:
    if entry is None:
        return None if tournament.pruned else _("You did not enter this tournament.")
    if entry.place:
        return _("You came **{place}**, with {stack}.", place=ordinal(entry.place), stack=entry.stack)
    if entry.hands:
        return _("You were banned in this server when it ended, so you have no place.")
    return _("You made no bet, so you have no place.")


def _with_last_hand(ending: str, hand: RoundScene, name: str, outlook: str, faces: Faces) -> str:
    return lines(
        ending,
        "\n" + _("Your last hand was still open, so it stood:"),
        verdict(hand.view, name),
        hand_cards(hand, name, faces),
        winnings(hand.view.seats[0], over=True),
        outlook,
    )


def _result(scene: TournamentScene) -> str:
    share, prize = scene.tournament.share, None
    if share and share == scene.tournament.prize:
        prize = ngettext("The winner gets **{count} chip**.", "The winner gets **{count} chips**.", share)
    elif share:
        prize = ngettext(
            "The winners get **{count} chip** each.", "The winners get **{count} chips** each.", share
        )
    early = small(_("{name} ended it early.", name=_ended_by(scene))) if scene.tournament.ended_by else None
    return lines(heading(_("🏆 The tournament's result")), *placed_rows(scene.top, scene.more), prize, early)


def _why_no_result(scene: TournamentScene) -> str:
    match scene.tournament.state:
        case TournamentState.CALLED_OFF if scene.tournament.ended_by:
            return _("{name} called this tournament off, so it has no winner.", name=_ended_by(scene))
        case TournamentState.CALLED_OFF:
            return _("This tournament was called off, so it has no winner.")
        case TournamentState.ENDED:
            return _("This tournament has ended, with no result to show.")
    return _("The stacks are being counted. `/tournament` has the result in a moment.")


def _ended_by(scene: TournamentScene) -> str:
    return as_typed(scene.ended_by) if scene.ended_by else f"<@{scene.tournament.ended_by}>"


def _play(scene: TournamentScene) -> Button:
    # Translators: the button that enters a tournament.
    return Button(_("Play"), Play(scene.tournament.id), ButtonStyle.success)
