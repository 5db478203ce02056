"""/chart. It computes odds and draws, so it runs off the event loop."""

from bot.chat.art.chart import chart_png
from bot.chat.messages.layout import Attachment, Message, bold, facts, heading, lines, private, small
from bot.chat.messages.moves import move_label
from bot.chat.messages.round_parts import shoe_label
from bot.chat.messages.words import _
from rules import Move, Rules
from rules.chart import LETTERS


def chart_message(rules: Rules) -> Message:
    """The strategy chart as a picture, with its key."""
    casino = rules.double
    offered = {Move.DOUBLE: casino, Move.SPLIT: casino, Move.SURRENDER: rules.surrender}
    key = [
        f"{bold(letter)}\xa0{move_label(move)}" for move, letter in LETTERS.items() if offered.get(move, True)
    ]
    title = _("Best moves in the casino game") if casino else _("Best moves in the classic game")
    alt_text = _("A chart of the best move for each hand against each of the dealer's cards.")
    return private(
        lines(
            heading(title),
            _("Find the dealer's card on top, and on the left your total or your two cards. A is an ace."),
        ),
        Attachment(chart_png(rules), alt_text),
        lines(
            facts(*key),
            small(
                _(
                    "Where it says D or R and you cannot, hit. "
                    "But stand on `17`, `A,7` and `A,8`, and split `8,8`."
                )
            )
            if casino
            else None,
            small(shoe_label(rules)),
        ),
    )
