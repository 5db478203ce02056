"""/chart, as a picture or as text. Both compute odds, so they run off the event loop."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from bot.chat.art.chart import MARKS, chart_png
from bot.chat.language.words import N_, _, listing, pgettext
from bot.chat.layout.buttons import ButtonId
from bot.chat.layout.moves import GAMES, Game, game_label, game_of, move_label
from bot.chat.layout.parts import (
    Attachment,
    Button,
    Message,
    SendAs,
    bold,
    heading,
    lines,
    side_by_side,
    small,
)
from bot.chat.layout.round_parts import shoe_label, soft_line
from rules import Move, Rules, chart
from rules.chart import NOT_ALWAYS_ALLOWED, UP_VALUES, Choice, Holding

Form = Literal["picture", "text"]

# A row names its moves in this order.
_AGAINST = {
    # Translators: these make up a row of the chart, as in "Soft 17: double against 3 to 6, otherwise hit."
    # {cards} are the dealer's, such as "3 to 6" or "10, an ace".
    Move.SURRENDER: N_("surrender against {cards}"),
    Move.DOUBLE: N_("double against {cards}"),
    Move.SPLIT: N_("split against {cards}"),
    Move.STAND: N_("stand against {cards}"),
    Move.HIT: N_("hit against {cards}"),
}
_OTHERWISE = {
    # Translators: these end a row of the chart, as in "Soft 17: double against 3 to 6, otherwise hit."
    Move.HIT: N_("otherwise hit"),
    Move.STAND: N_("otherwise stand"),
    Move.SPLIT: N_("otherwise split"),
}
_ALWAYS = {
    # Translators: these are all that a row of the chart says, as in "Two aces: always split."
    Move.HIT: N_("always hit"),
    Move.STAND: N_("always stand"),
    Move.DOUBLE: N_("always double"),
    Move.SPLIT: N_("always split"),
}


class OpenChart(ButtonId, tag="chart"):
    """Shows a chart in a new private message."""

    game: Game
    form: Form


class SwitchChart(OpenChart, tag="chart_switch"):
    """Shows a chart in place of the one that was pressed."""


def chart_message(rules: Rules, form: Form, send_as: SendAs) -> Message:
    """The strategy chart. Both games keep their buttons, so that a double tap does not switch back."""
    shown = game_of(rules)
    title = _("Best moves in the casino game") if rules.is_casino else _("Best moves in the classic game")
    buttons = [Button(game_label(game), SwitchChart(game, form), enabled=game != shown) for game in GAMES]
    ending = lines(_("Never take insurance.") if rules.insurance else None, small(shoe_label(rules)))
    if form == "text":
        return Message([lines(heading(title), _sentences(rules), ending), buttons], send_as)
    # Translators: a button that shows the chart in words, for those who cannot see its picture.
    buttons.append(Button(_("As text"), OpenChart(shown, "text")))
    alt_text = _("A chart of the best move for each hand against each of the dealer's cards.")
    picture = Attachment(chart_png(rules), alt_text)
    return Message([lines(heading(title), _key(rules)), picture, ending, buttons], send_as)


def _key(rules: Rules) -> str:
    parts = chart.parts(rules)
    plain, with_second = [], []
    for choice in chart.choices_in(parts):
        if choice.second:
            moves = {"move": move_label(choice.move), "second": move_label(choice.second)}
            # Translators: a line of the chart's key, such as "Double if allowed, or else Hit".
            meaning = _("{move} if allowed, or else {second}", **moves)
            with_second.append(f"{bold(choice.letters)}\xa0{meaning}")
        else:
            plain.append(f"{bold(choice.letters)}\xa0{move_label(choice.move)}")
    return lines(
        _("Find your hand on the left, and the dealer's card on top."),
        side_by_side(*plain),
        *with_second,
        # Translators: {soft}, {hard} and {pairs} are marks in the picture, such as "A=11".
        _(
            "Look under **{soft}** if you hold an ace (A) that counts 11, and otherwise under **{hard}**.",
            soft=MARKS[Holding.SOFT],
            hard=MARKS[Holding.HARD],
        ),
        _("If you can split, look under **{pairs}** instead.", pairs=MARKS[Holding.PAIR])
        if Holding.PAIR in parts
        else None,
    )


def _sentences(rules: Rules) -> str:
    parts = chart.parts(rules)
    hard, soft, pairs = parts[Holding.HARD], parts[Holding.SOFT], parts.get(Holding.PAIR, {})
    return lines(
        small(_("Each line is your hand, against the card that the dealer shows.")),
        bold(_("Hard totals")),
        small(_("Hard means that no ace counts 11.")),
        *(_row(Holding.HARD, totals, hard[totals[0]]) for totals in chart.alike_rows(hard)),
        bold(_("Soft totals")),
        soft_line(),
        *(_row(Holding.SOFT, totals, soft[totals[0]]) for totals in chart.alike_rows(soft)),
        bold(_("Pairs that you can split")) if pairs else None,
        *(_row(Holding.PAIR, [value], choices) for value, choices in pairs.items()),
    )


def _row(holding: Holding, values: Sequence[int], choices: Sequence[Choice]) -> str:
    filled = {"total": _span(values), "moves": _moves(choices)}
    if holding is Holding.HARD:
        # Translators: a row of the chart. {total} is such as "12" or "13 to 16", {moves} "always hit".
        row = _("Hard {total}: {moves}.", **filled)
    elif holding is Holding.SOFT:
        row = _("Soft {total}: {moves}.", **filled)
    elif values[0] == 1:
        row = _("Two aces: {moves}.", **filled)
    else:
        row = _("Two {value}s: {moves}.", value=values[0], **filled)
    seconds = [
        # Translators: {move} and {second} are the labels of buttons.
        _("If {move} is not allowed, choose {second}.", move=move_label(move), second=move_label(second))
        for move, second in dict.fromkeys(choices)
        # In a row of just these two moves, "otherwise" has named the second choice already.
        if second and {choice.move for choice in choices} != {move, second}
    ]
    return " ".join(["-", row, *seconds])


def _moves(choices: Sequence[Choice]) -> str:
    """Such as "double against 3 to 6, otherwise hit"."""
    spans: dict[Move, list[str]] = {}
    for move, cells in groupby(zip(UP_VALUES, choices, strict=True), key=lambda cell: cell[1].move):
        spans.setdefault(move, []).extend(_cards([up for up, _choice in cells]))
    *named, last = sorted(
        spans, key=lambda move: (move not in NOT_ALWAYS_ALLOWED, list(_AGAINST).index(move))
    )
    if not named:
        return _(_ALWAYS[last])
    return listing([*(_(_AGAINST[move], cards=listing(spans[move])) for move in named), _(_OTHERWISE[last])])


def _cards(ups: Sequence[int]) -> list[str]:
    """Names a run of the dealer's cards. An ace stands apart, since "9 to an ace" reads badly."""
    numbers = [up for up in ups if up != 1]
    names = [_span(numbers)] if len(numbers) > 2 else [str(up) for up in numbers]
    return [*names, pgettext("the dealer's card, after 'against'", "an ace")] if 1 in ups else names


def _span(values: Sequence[int]) -> str:
    if len(values) == 1:
        return str(values[0])
    return pgettext("a range of cards or totals", "{first} to {last}", first=values[0], last=values[-1])
