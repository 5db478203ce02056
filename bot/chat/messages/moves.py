"""The names of the moves, and of the positions in which they are made."""

from bot.chat.messages.words import N_, _, pgettext
from rules import Move
from rules.advice import Holding, Matchup

_LABELS = {
    # Translators: the moves are buttons, so keep them short.
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
    Move.INSURE: N_("Insure"),
    Move.NO_INSURANCE: N_("No insurance"),
}


def move_label(move: Move) -> str:
    return _(_LABELS[move])


def matchup_label(matchup: Matchup) -> str:
    """Such as "soft 18 against an ace"."""
    holding, value, up = matchup
    if up == 1:
        card = pgettext("the dealer's card, after 'against'", "an ace")
    elif up == 8:
        card = pgettext("the dealer's card, after 'against'", "an 8")
    else:
        card = pgettext("the dealer's card, after 'against'", "a {value}", value=up)
    match holding:
        case Holding.BLACKJACK:
            return _("blackjack against {card}", card=card)
        case Holding.PAIR if value == 1:
            return _("two aces against {card}", card=card)
        case Holding.PAIR:
            return _("two {value}s against {card}", value=value, card=card)
        case Holding.SOFT:
            return _("soft {total} against {card}", total=value, card=card)
    return _("{total} against {card}", total=value, card=card)


def matchup_title(matchup: Matchup) -> str:
    """The same, to start a line."""
    label = matchup_label(matchup)
    return label[0].upper() + label[1:]
