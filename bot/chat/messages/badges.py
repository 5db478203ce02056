"""Badges: the line that tells one, and a player's list."""

from collections.abc import Callable
from itertools import groupby

from bot.chat.language.words import _, ngettext
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import GOLD, Button, Message, SendAs, as_typed, bold, lines, private, side_by_side
from bot.games.badges import BadgeList
from rules import badges
from rules.badges import Badge

# For each of `rules.badges.FEATS`, the name of its badge at a step.
_NAMES: dict[str, Callable[[int], str]] = {
    # Translators: this and the next ten are the names of badges.
    "hands": lambda step: ngettext("{count} hand played", "{count} hands played", step),
    "days": lambda step: ngettext("{count} day played", "{count} days played", step),
    "blackjacks": lambda step: ngettext("{count} blackjack", "{count} blackjacks", step),
    "perfect_puzzles": lambda step: ngettext("{count} perfect puzzle", "{count} perfect puzzles", step),
    "matches_won": lambda step: ngettext("{count} match won", "{count} matches won", step),
    "tournaments_won": lambda step: ngettext("{count} tournament won", "{count} tournaments won", step),
    "five_card_wins": lambda step: _("A win with five or more cards"),
    "splits_won": lambda step: _("Every hand of a split won"),
    "six_seven_eight": lambda step: _("A hand of 6, 7 and 8"),
    "ace_and_jack_of_spades": lambda step: _("The ace and jack of spades"),
    "three_sevens": lambda step: _("Three sevens"),
}


class ShowBadges(ButtonId, tag="badges"):
    user: Number


def badges_button(user: int) -> Button:
    """Privately lists this user's badges, for whoever presses it."""
    return Button(_("Badges"), ShowBadges(user))


def badge_name(badge: Badge) -> str:
    return _NAMES[badge.feat](badge.step)


def badge_line(badge: Badge) -> str:
    """The news of a badge, on a message that has one player."""
    return _("🏅 New badge: **{badge}**", badge=badge_name(badge))


def badge_line_for(name: str, badge: Badge) -> str:
    """The news of a badge at a table. The name has been escaped."""
    return _("🏅 Badge for {name}: **{badge}**", name=name, badge=badge_name(badge))


def badges_message(found: BadgeList) -> Message:
    """The badges, with one line for each feat, and then the next of each."""
    if found.name is None:
        return private(_("That player has no badges here."))
    earned, ahead = badges.earned(found.feats), badges.next_badges(found.feats)
    by_feat = groupby(earned, key=lambda badge: badge.feat)
    owned = lines(
        _title(found.name, len(earned)),
        *(f"🏅 {side_by_side(*map(badge_name, steps))}" for _feat, steps in by_feat),
    )
    # Translators: the heading of the badges that a player does not have yet.
    heading = bold(_("Still to earn")) if ahead else None
    to_earn = lines(heading, *(_progress(badge, found.feats.get(badge.feat, 0)) for badge in ahead))
    return Message([owned, to_earn], SendAs.PRIVATE, GOLD)


def _title(name: str, count: int) -> str:
    if not count:
        return _("**{name}** has no badges yet.", name=as_typed(name))
    return ngettext(
        "**{name}** has {count} badge.", "**{name}** has {count} badges.", count, name=as_typed(name)
    )


def _progress(badge: Badge, done: int) -> str:
    # Translators: how far a player has come towards a badge, as in "130 of 250".
    progress = _("{done} of {step}", done=done, step=badge.step) if badge.step > 1 else None
    return side_by_side(badge_name(badge), progress)
