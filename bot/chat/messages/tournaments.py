"""A tournament as a whole: its terms, who has entered, and its result."""

from discord import ButtonStyle

from bot.chat.language.words import _, listing, ngettext, ordinal, speaking
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import (
    GOLD,
    GREY,
    Button,
    Message,
    SendAs,
    as_typed,
    edited,
    heading,
    lines,
    private,
    side_by_side,
    small,
    when,
)
from bot.chat.messages.boards import placed_rows
from bot.games.tournaments import STACK, TournamentScene
from bot.store.queries.tournaments import Tournament, TournamentState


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
            return Message([lines(_invitation(scene), ending), [_play(scene)]], SendAs.NEW, GOLD)
        if scene.top:
            return Message(
                [_("🏆 This tournament has ended. Press **Play** to see your place."), [_play(scene)]],
                SendAs.NEW,
                GREY,
            )
        return _without_result(scene, SendAs.NEW)


def private_message(scene: TournamentScene, send_as: SendAs) -> Message:
    """For one player: the open tournament, or its result with their own place."""
    if scene.is_open:
        return Message([_invitation(scene), [_play(scene)]], send_as, GOLD)
    if not scene.top and not (scene.own and scene.own.place):
        return _without_result(scene, send_as)
    own = None
    if scene.own and scene.own.place:
        own = _("You came **{place}**, with {stack}.", place=ordinal(scene.own.place), stack=scene.own.stack)
    elif scene.own and not scene.own.hands:
        own = _("You made no bet, so you have no place.")
    ended = small(_("It ended {when}.", when=when(scene.tournament.ends_at)))
    return Message([lines(own, _result(scene), ended)], send_as, GOLD)


def result_post(scene: TournamentScene) -> Message:
    """The post at the end, which pings the winners."""
    winners = [row.user for row in scene.top if row.place == 1]
    cheer = _("Congratulations, {winners}!", winners=listing([f"<@{user}>" for user in winners]))
    text = lines(_result(scene), cheer if winners else None, small(_("`/tournament` shows your own place.")))
    return Message([text], SendAs.NEW, GOLD, pings=winners)


def admin_message(scene: TournamentScene) -> Message:
    """For /manage tournament, while one is under way."""
    if not scene.is_open:
        return private(_("The last tournament's stacks are being counted. Try again in a few seconds."))
    number, channel = scene.tournament.id, f"<#{scene.tournament.channel}>"
    text = lines(
        _(
            "**A tournament is open** in {channel}, and ends {when}. A server has one at a time.",
            channel=channel,
            when=when(scene.tournament.ends_at),
        ),
        _entrants(scene),
        small(_("End now counts the stacks and names the winner. Call off pays nobody.")),
    )
    buttons = [
        Button(_("End now"), EndNow(number), ButtonStyle.primary),
        Button(_("Call off"), CallOff(number), ButtonStyle.danger),
    ]
    return private(text, buttons)


def stopped_message(tournament: Tournament) -> Message:
    """Replaces the admin's view once they have pressed End now or Call off."""
    if tournament.state is TournamentState.CALLED_OFF:
        return edited(_("You have called the tournament off."))
    channel = f"<#{tournament.channel}>"
    return edited(_("You have ended the tournament. See {channel} in a moment.", channel=channel))


def _invitation(scene: TournamentScene) -> str:
    tournament = scene.tournament
    role = f"<@&{tournament.role}>"
    return lines(
        heading(_("🏆 Blackjack tournament")),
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


def _entrants(scene: TournamentScene) -> str:
    if not scene.entered:
        return _("Nobody has entered yet.")
    return lines(
        # Translators: how many players have entered a tournament, and how many have played all their hands.
        side_by_side(
            _("Entered: **{count}**", count=scene.entered), _("Done: **{count}**", count=scene.done)
        ),
        listing([f"{as_typed(name)} ✓" if done else as_typed(name) for name, done in scene.entrants]),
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
    return lines(heading(_("🏆 The tournament's result")), *placed_rows(scene.top), prize, early)


def _without_result(scene: TournamentScene, send_as: SendAs) -> Message:
    match scene.tournament.state:
        case TournamentState.CALLED_OFF:
            text = _("{name} called this tournament off, so it has no winner.", name=_ended_by(scene))
        case TournamentState.ENDED:
            text = _("This tournament has ended, with no result to show.")
        case _:
            text = _("The stacks are being counted. `/tournament` has the result in a moment.")
    return Message([text], send_as, GREY)


def _ended_by(scene: TournamentScene) -> str:
    return as_typed(scene.ended_by) if scene.ended_by else f"<@{scene.tournament.ended_by}>"


def _play(scene: TournamentScene) -> Button:
    # Translators: the button that enters a tournament.
    return Button(_("Play"), Play(scene.tournament.id), ButtonStyle.success)
