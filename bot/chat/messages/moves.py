"""The names of the games, of the moves, and of the positions in which they are made."""

from typing import Literal

from bot.chat.messages.words import N_, _, pgettext
from rules import Move, Position, Rules
from rules.chart import Cell, Holding

Game = Literal["casino", "classic"]  # As buttons carry it.
GAMES: tuple[Game, ...] = ("casino", "classic")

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


def game_of(rules: Rules) -> Game:
    return "casino" if rules.is_casino else "classic"


def game_label(game: Game) -> str:
    return _("Casino") if game == "casino" else _("Classic")


def cell_title(position: Position) -> str:
    """Such as "Soft 18 against an ace"."""
    label = _cell_label(Cell.of(position))
    return label[0].upper() + label[1:]


def _cell_label(cell: Cell) -> str:
    holding, value, up = cell
    if up == 1:
        card = pgettext("the dealer's card, after 'against'", "an ace")
    elif up == 8:
        card = pgettext("the dealer's card, after 'against'", "an 8")
    else:
        card = pgettext("the dealer's card, after 'against'", "a {value}", value=up)
    match holding:
        case Holding.INSURANCE:
            return _("the offer of insurance")
        case Holding.PAIR if value == 1:
            return _("two aces against {card}", card=card)
        case Holding.PAIR:
            return _("two {value}s against {card}", value=value, card=card)
        case Holding.SOFT:
            return _("soft {total} against {card}", total=value, card=card)
    return _("{total} against {card}", total=value, card=card)
