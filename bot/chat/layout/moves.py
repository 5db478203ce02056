"""The names of the games, of the moves, and of the positions in which they are made."""

from collections.abc import Iterable
from typing import Literal

from bot.chat.language.words import N_, _, pgettext
from bot.chat.layout.labels import label
from bot.chat.layout.parts import small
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
_MEANINGS = {
    # Translators: in these four, {move} is the label of the button that the sentence explains.
    Move.DOUBLE: N_("**{move}** doubles your bet, and you take just one more card."),
    Move.SPLIT: N_("**{move}** makes two hands of your pair, each with its own bet."),
    Move.SURRENDER: N_("**{move}** ends the hand, and you lose half your bet."),
    Move.INSURE: N_("**{move}** is a side bet that the dealer has blackjack."),
}


def move_label(move: Move) -> str:
    return label(_LABELS[move])


def game_of(rules: Rules) -> Game:
    return "casino" if rules.is_casino else "classic"


def game_label(game: Game) -> str:
    return _("Casino") if game == "casino" else _("Classic")


def cell_title(position: Position) -> str:
    """Such as "Soft 18 against an ace"."""
    name = _cell_name(Cell.of(position))
    return name[0].upper() + name[1:]


def _cell_name(cell: Cell) -> str:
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


def explain_moves(moves: Iterable[Move]) -> list[str]:
    """A small line for each of these moves that only the casino game has."""
    return [small(_(_MEANINGS[move], move=move_label(move))) for move in moves if move in _MEANINGS]
