"""/highscores."""

from collections.abc import Sequence
from contextlib import nullcontext

from bot.chat.language.words import N_, _, ngettext, number, ordinal, speaking
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import (
    Button,
    Message,
    SendAs,
    as_typed,
    bold,
    heading,
    lines,
    side_by_side,
    small,
    when,
)
from bot.games.boards import LOWEST_PLACE, Highscores
from bot.store.queries.boards import Board, Placed

_TITLES = {
    Board.STREAKS: N_("🏆 Longest win streaks"),
    Board.WEEK: N_("🏆 This week's win streaks"),
    Board.PUZZLE: N_("🧩 This week's right answers"),
    Board.CHIPS: N_("🏆 Most chips"),
    Board.WINNERS: N_("🏆 Tournament winners"),
}
_BUTTONS = {
    # Translators: these five are buttons that lead to a board.
    Board.STREAKS: N_("All time"),
    Board.WEEK: N_("This week"),
    Board.PUZZLE: N_("Puzzle"),
    Board.CHIPS: N_("Chips"),
    Board.WINNERS: N_("Winners"),
}
_INVITATIONS = {
    Board.STREAKS: N_("No streak yet. Win a hand of `/blackjack` with no `bet`, and take first place!"),
    Board.WEEK: N_("No streak yet this week. Win a hand of `/blackjack` with no `bet`, and be first!"),
    Board.PUZZLE: N_("No right answer yet this week. Type `/puzzle` and take first place!"),
    Board.CHIPS: N_("No bets yet. Play `/blackjack` with a `bet` and take first place!"),
    Board.WINNERS: N_("No winner yet. An admin can start a tournament with `/manage tournament`."),
}


class ShowBoard(ButtonId, tag="board"):
    board: Board
    viewer: Number  # The user who asked for the message.


def highscores_message(scores: Highscores, viewer: int, send_as: SendAs) -> Message:
    """`viewer` is the user whom "You" means."""
    with nullcontext() if send_as is SendAs.PRIVATE else speaking(scores.locale):
        text = lines(heading(_(_TITLES[scores.board])), _ranking(scores), _about_the_week(scores))
        # Every button stays in its place, so that a second tap opens no other board.
        row = [
            Button(_(_BUTTONS[board]), ShowBoard(board, viewer), enabled=board is not scores.board)
            for board in scores.boards
        ]
        return Message([text, row], send_as)


def _ranking(scores: Highscores) -> str:
    own = scores.own and side_by_side(_("You"), bold(number(scores.own.score)))
    if scores.top is None:
        command = "/puzzle" if scores.board is Board.PUZZLE else "/blackjack"
        return lines(
            own or _("You have no score here yet. Type `{command}`!", command=command),
            small(_("Each server has a top five. Direct messages rank nobody else.")),
        )
    rows = placed_rows(scores.top, scores.more)
    for at, name, chips, more in scores.winners:
        stack = _("Stack {chips}", chips=chips)
        rows.append(f"<t:{int(at)}:d> {side_by_side(as_typed(name), stack)}")
        if more:
            rows.append(and_more(more))
    if own:
        place = (
            ordinal(scores.own_place) if scores.own_place else _("below {place}", place=ordinal(LOWEST_PLACE))
        )
        rows.append(f"\n`{place}` {own}")
    return lines(*rows) or _(_INVITATIONS[scores.board])


def placed_rows(top: Sequence[Placed], more: int = 0, out_of: int | None = None) -> list[str]:
    """A line for each row: its place, name and score. Then one for the `more` who share the last place."""
    rows = []
    for row in top:
        score = bold(number(row.score)) + (f"/{out_of}" if out_of else "")
        rows.append(f"`{ordinal(row.place)}` {side_by_side(as_typed(row.name), score)}")
    return [*rows, and_more(more)] if more else rows


def and_more(people: int) -> str:
    # Translators: under a list of players, for those who share its last place and did not fit.
    return ngettext("and {count} more", "and {count} more", people)


def _about_the_week(scores: Highscores) -> str | None:
    ends = small(_("The week ends {when}.", when=when(scores.week_ends_at)))
    if scores.board is Board.PUZZLE:
        return lines(small(_("Ties go to whoever's mistakes were smaller.")), ends)
    if scores.board is not Board.WEEK:
        return None
    if winner := scores.last_winner:
        name = as_typed(winner.name)
        return lines(
            ends, _("Last week's top streak: **{name}**, with {streak}.", name=name, streak=winner.score)
        )
    return ends
