"""/help and /rules, each in one phone screen."""

from collections.abc import Mapping
from enum import Enum

from bot.chat.language.words import N_, _
from bot.chat.layout.labels import label
from bot.chat.layout.moves import move_label
from bot.chat.layout.parts import Message, SendAs, bold, heading, lines, private, small
from bot.chat.layout.round_parts import deal_button, shoe_label
from bot.chat.messages.lobby import lobby_message
from bot.games.help import HelpScene
from bot.settings import Settings, rules_for
from rules import Move


class HelpGroup(Enum):
    """The parts of /help, in order, with their titles. A command joins one with `in_help`."""

    PLAY = N_("Play a hand against the dealer")
    FRIENDS = N_("Play with friends")
    LEARN = N_("Learn the best moves")
    RECORD = N_("See how you are doing")
    CHIPS = N_("Your play chips")
    PROOF = N_("Look up a hand, and check its shuffle")
    DATA = N_("Take a break, or see or delete your data")


def help_message(scene: HelpScene, commands: Mapping[HelpGroup, list[str]]) -> Message:
    """Links every command that works here for this caller, in a few groups."""
    works_here = {HelpGroup.FRIENDS: scene.in_server, HelpGroup.CHIPS: scene.chips}
    groups = [group for group in HelpGroup if works_here.get(group, True)]
    rows = [lines(bold(_(group.value)), _links(commands[group])) for group in groups]
    return private(
        lines(*rows, _for_admins(scene) if scene.moderator else None),
        [deal_button()] if scene.may_play else [],
    )


def _for_admins(scene: HelpScene) -> str:
    names = [f"manage {name}" for name in ("tournament", "give", "announce", "ban", "unban", "log")]
    if scene.admin:
        names = ["settings", *names, "manage moderators"]
    title = bold(_("Run this server's game"))
    if scene.posts_on:
        return lines(title, _links(["manage setup", *names]))
    return lines(
        title,
        _("Start with `/manage setup` for a lobby, a tournament every Sunday, and posts of the winners."),
        _links(names),
    )


def _links(commands: list[str]) -> str:
    return " ".join(f"`/{name}`" for name in commands)


def rules_message(settings: Settings) -> Message:
    text = lines(
        heading(_("Get closer to 21 than the dealer")),
        # Translators: in /rules, each placeholder in bold is the label of a button.
        _(
            "**{hit}** takes a card, **{stand}** stops. Over 21 is a bust, and loses. "
            "The dealer stops at 17 or more.",
            hit=move_label(Move.HIT),
            stand=move_label(Move.STAND),
        ),
        _("J, Q and K count 10, an ace 11 or 1. A total is **soft** while an ace counts 11."),
        _("**{hint}** shows the best move.", hint=label(N_("Hint"))) if settings.hints else None,
        heading(_("Classic: for a streak")),
        _("Blackjack (21 on two cards) beats any other 21.")
        if settings.naturals
        else _("Blackjack (21 on two cards) is no better than any other 21."),
        _(
            "A win adds to your streak, and a loss ends it. "
            "With equal totals it is a draw, and your streak stays."
        ),
        _casino(settings) if settings.chips else None,
    )
    return private(text, [deal_button()])


def _casino(settings: Settings) -> str:
    return lines(
        heading(_("Casino: for play chips")),
        _("Give `/blackjack` a `bet` of {least} to {most}.", least=settings.min_bet, most=settings.max_bet),
        _("Here blackjack beats any other 21, and wins 150 on a bet of 100."),
        _("**{double}** doubles your bet, for one last card.", double=move_label(Move.DOUBLE)),
        _("**{split}** makes two hands of a pair.", split=move_label(Move.SPLIT)),
        _("**{surrender}** gets half your bet back.", surrender=move_label(Move.SURRENDER))
        if settings.surrender
        else None,
        _(
            "**{insure}** costs half your bet, and wins a whole bet if the dealer has blackjack.",
            insure=move_label(Move.INSURE),
        ),
        small(shoe_label(rules_for(settings, casino=True))),
    )


def demo_lobby(admin: str) -> Message:
    """The first message of `blackjack demo`: the lobby, and how to use the page."""
    notes = lines(
        small(_("For a command such as `/help`, type it below, pick it from the list, and press the arrow.")),
        # Translators: the demo's page is in English, so leave its words "Viewing as" as they are.
        small(_("To play as a friend, switch under *Viewing as*. {name} is an admin.", name=admin)),
        small(_("Countdowns stand still on this page, but their time does run out.")),
    )
    return Message([*lobby_message().parts, notes], SendAs.NEW)
