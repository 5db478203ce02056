"""/highscores."""

from bot.chat.messages.layout import Message, Place, as_typed, bold, facts, heading, lines, small
from bot.chat.messages.words import N_, _, number, ordinal
from bot.games.boards import LOWEST_PLACE, Highscores
from bot.store import Board

_TITLES = {Board.STREAKS: N_("Longest win streaks"), Board.CHIPS: N_("Most chips")}
_INVITATIONS = {
    Board.STREAKS: N_("No streak yet. Type `/blackjack`, win a hand and take first place!"),
    Board.CHIPS: N_("No bets yet. Play `/blackjack` with a `bet` and take first place!"),
}


def highscores_message(scores: Highscores) -> Message:
    title = _(_TITLES[scores.board])
    return Message([lines(heading(f"🏆 {title}"), _ranking(scores))], Place.NEW)


def _ranking(scores: Highscores) -> str:
    own = None if scores.own_score is None else facts(_("You"), bold(number(scores.own_score)))
    if scores.top is None:
        return lines(
            own or _("You have no score here yet. Type `/blackjack`!"),
            small(_("Each server has a top five. Direct messages rank nobody else.")),
        )
    rows = [
        f"`{ordinal(place)}` {facts(as_typed(row.name), bold(number(row.score)))}"
        for place, row in enumerate(scores.top, 1)
    ]
    if own:
        place = (
            ordinal(scores.own_place) if scores.own_place else _("below {place}", place=ordinal(LOWEST_PLACE))
        )
        rows.append(f"\n`{place}` {own}")
    return lines(*rows) or _(_INVITATIONS[scores.board])
