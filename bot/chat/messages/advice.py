"""Hints and reviews. These compute odds, so they run off the event loop."""

from collections.abc import Iterable

from bot.chat.language.words import _, number, signed
from bot.chat.layout.moves import cell_title, move_label
from bot.chat.layout.parts import Message, as_many_as_fit, bold, heading, lines, private, side_by_side, small
from bot.chat.layout.round_parts import hand_number, soft_line
from bot.games.advice import PlayedRound
from rules import Move, Position, advice
from rules.advice import Judgement
from rules.chart import Cell, Holding, chart_move
from rules.moves import INSURANCE_MOVES
from rules.odds import Odds
from rules.view import SeatView


def hint_message(position: Position) -> Message:
    """The position and its best move, then one short line for each move."""
    judged = advice.judge(position, chart_move(position))
    found = judged.odds
    verdict = side_by_side(cell_title(position), bold(_("Best move: {move}", move=move_label(found.best))))
    if Move.NO_INSURANCE in position.moves:
        return private(lines(verdict, _insurance(found)))
    figures = _gain_lines(found) if position.rules.is_casino else _chance_lines(found)
    if too_dear := advice.unaffordable_chart_move(position):
        # Translators: {move} is the label of a button, Double or Split.
        why = _("The chart says **{move}**, but there are too few chips for that.", move=move_label(too_dear))
        return private(lines(verdict, why, figures, soft_note([position])))
    return private(lines(verdict, figures, chart_note(judged), soft_note([position])))


def review_message(played: PlayedRound) -> Message:
    """Each of a seat's decisions, beside the best move."""
    judged, away = played.judged(), played.judged_while_away()
    verdict = _("You left or ran out of time.") if away else _verdict(played.end, judged)
    text = lines(heading(hand_number(played.saved.id)), verdict)
    steps = [*map(_step, judged), *map(_step_while_away, away)]
    return private(as_many_as_fit(text, [*steps, soft_note(one.position for one in judged + away)]))


def _step_while_away(judged: Judgement) -> str:
    return _(
        "{position}: the bot chose **{move}**. The best move was **{best}**.",
        position=cell_title(judged.position),
        move=move_label(judged.move),
        best=move_label(judged.odds.best),
    )


def lesson(judged: Judgement) -> str:
    """What the best move would have gained over the one that was made, by the figures that a hint shows."""
    found, decimals = judged.odds, advice.decimals(judged.odds)
    if judged.move in INSURANCE_MOVES:
        return _insurance(found)
    moves = {"best": move_label(found.best), "made": move_label(judged.move)}
    if judged.position.rules.is_casino:
        return _(
            "On a bet of 100 chips, {best} is worth {amount} more than {made}, on average.",
            amount=number(advice.shortfall_in_100(judged), decimals),
            **moves,
        )
    chances = advice.chances_in_100(found)
    (best_wins, _draws, best_losses), (wins, _draws, losses) = chances[found.best], chances[judged.move]
    more, fewer = best_wins - wins, losses - best_losses
    # The best move may win no more often, and turn losses into draws instead.
    if more >= fewer / 2:
        return _(
            "In 100 hands, {best} wins {amount} more than {made}.", amount=number(more, decimals), **moves
        )
    return _(
        "In 100 hands, {best} loses {amount} fewer than {made}.", amount=number(fewer, decimals), **moves
    )


def chart_note(judged: Judgement) -> str | None:
    """Where the best move is not the chart's, says so, and by how little."""
    chart = judged.chart
    if chart.is_best:
        return None
    values = {
        "chart": move_label(chart.move),
        "best": move_label(chart.odds.best),
        "amount": number(advice.shortfall_in_100(chart), advice.decimals(chart.odds)),
    }
    if chart.position.rules.is_casino:
        # Translators: {chart} and {best} are moves, and {amount} is a number of chips such as 0.4.
        return _(
            "The chart goes by the total, so it says **{chart}**, which is a good move too. "
            "With these very cards and a bet of 100 chips, **{best}** is worth {amount} more.",
            **values,
        )
    # Translators: {chart} and {best} are moves, and {amount} is a number such as 1.7.
    return _(
        "The chart goes by the total, so it says **{chart}**, which is a good move too. "
        "In 100 hands with these very cards, **{best}** leads by {amount} in wins minus losses.",
        **values,
    )


def not_allowed_note(first_choice: Move) -> str:
    """Explains why a move that was right is not the one in the chart."""
    return _("The chart's first choice is {move}, but that was not allowed.", move=move_label(first_choice))


def soft_note(positions: Iterable[Position]) -> str:
    """Explains "soft", if the title of one of these positions says it."""
    return soft_line() if any(Cell.of(position).holding is Holding.SOFT for position in positions) else ""


def _gain_lines(found: Odds) -> str:
    decimals = advice.decimals(found)
    rows = [
        f"{bold(move_label(move))} {signed(gain, decimals)}"
        for move, gain in advice.gains_in_100(found).items()
    ]
    return lines(_("Chips won or lost on a bet of 100, on average:"), *rows)


def _chance_lines(found: Odds) -> str:
    decimals = advice.decimals(found)
    rows = [
        # Translators: how many of 100 hands end each way, such as 57 or 57.3. Word it like a team's record.
        _(
            "**{move}**: {wins} won, {draws} drawn, {losses} lost",
            move=move_label(move),
            wins=number(wins, decimals),
            draws=number(draws, decimals),
            losses=number(losses, decimals),
        )
        for move, (wins, draws, losses) in advice.chances_in_100(found).items()
    ]
    return lines(
        _("In 100 hands like this:"), *rows, small(_("The best move has the most wins minus losses."))
    )


def _step(judged: Judgement) -> str:
    values = {"position": cell_title(judged.position), "move": move_label(judged.move)}
    if judged.is_mistake:
        best = move_label(judged.odds.best)
        # Translators: in these three, {position} is such as "Soft 18 against a 9".
        step = _("❌ {position}: you chose **{move}**, but **{best}** was best.", best=best, **values)
        step = lines(step, small(lesson(judged)))
    elif judged.is_best:
        step = _("✅ {position}: **{move}** was the best move.", **values)
    else:
        step = _("✅ {position}: **{move}** was right.", **values)
    too_dear = advice.unaffordable_chart_move(judged.position)
    note = not_allowed_note(too_dear) if too_dear else chart_note(judged)
    return lines(step, note and small(note))


def _verdict(seat: SeatView, judged: list[Judgement]) -> str:
    if not judged:
        return _("**All luck.** The deal decided this hand, and you had no choice to make.")
    if not any(judgement.is_mistake for judgement in judged):
        if seat.sign < 0:
            return _("**Bad luck.** Every move was right.")
        return _("**Well played.** Every move was right.")
    if seat.sign > 0:
        return _("**You were lucky.** You won, but there was a better way to play it.")
    return _("**There was a better way to play it**, though no move wins every time.")


def _insurance(found: Odds) -> str:
    if Move.INSURE not in found.ev:
        return _("It is the only move that you can pay for, and insurance loses in the long run anyway.")
    return _(
        "In 100 hands like this, the dealer has blackjack {times} times. Insurance pays only above 33 times.",
        times=round(100 * found.win_draw_lose[Move.INSURE][0]),
    )
