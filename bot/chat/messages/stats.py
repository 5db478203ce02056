"""/stats. It computes odds, so it runs off the event loop."""

import math
from collections.abc import Sequence

from bot.chat.language.words import _, listing, ngettext, number, signed, speaking
from bot.chat.layout.moves import cell_title, game_label, game_of, move_label
from bot.chat.layout.parts import (
    Button,
    ButtonRow,
    Message,
    SendAs,
    as_typed,
    heading,
    lines,
    side_by_side,
    small,
)
from bot.chat.messages.advice import soft_note
from bot.chat.messages.chart import OpenChart
from bot.chat.messages.chips import balance_label
from bot.chat.messages.practice import practice_button
from bot.chat.messages.puzzle import run_label
from bot.chat.messages.solo import streak_label
from bot.games.advice import PlayedRound
from bot.games.stats import Stats
from bot.store.queries.players import Tally
from rules import advice
from rules.chart import Cell, choice
from rules.odds import best_play


def stats_message(stats: Stats) -> Message:
    classic, casino = _judge(stats.recent_classic), _judge(stats.recent_casino)
    worst = next(iter(advice.habits([*classic, *casino])), None)
    with speaking(stats.locale):
        name = as_typed(stats.name)
        if stats.classic.hands or stats.casino.hands or stats.tournaments_won:
            opening = _("Stats for **{name}**", name=name)
        else:
            opening = _("**{name}** has not finished a hand here yet. `/blackjack` deals one.", name=name)
        text = lines(
            opening,
            None if stats.chips is None else balance_label(stats.chips),
            side_by_side(_("Puzzle"), run_label(stats.puzzle_run)) if stats.puzzle_run else None,
            _("🏆 Tournaments won: **{count}**", count=stats.tournaments_won)
            if stats.tournaments_won
            else None,
            _classic(stats, classic) if stats.classic.hands else None,
            _casino(stats, casino) if stats.casino.hands else None,
            _habit(worst) if worst else None,
        )
        return Message([text, _ways_to_learn(worst) if worst else []], SendAs.NEW)


def _judge(rounds: Sequence[PlayedRound]) -> list[advice.Judgement]:
    return [judgement for played in rounds for judgement in played.judged()]


def _classic(stats: Stats, judged: list[advice.Judgement]) -> str:
    return lines(
        heading(_("Classic")),
        _tally(stats.classic),
        streak_label(stats.streak, stats.best),
        _luck(stats),
        _skill(judged, len(stats.recent_classic)),
    )


def _casino(stats: Stats, judged: list[advice.Judgement]) -> str:
    # Translators: all chips won, less all chips lost.
    net = _("**Net chips {net}**", net=signed(stats.casino.net))
    return lines(heading(_("Casino")), _tally(stats.casino), net, _skill(judged, len(stats.recent_casino)))


def _habit(habit: advice.Habit) -> str:
    position, right = habit.latest.position, habit.latest.chart.move
    moves = {"move": move_label(habit.latest.move), "right": move_label(right)}
    if habit.times == 1:
        # Translators: {move} and {right} are the labels of buttons.
        made = _("**{move}** was chosen once, but the right move is **{right}**.", **moves)
    else:
        made = ngettext(
            "**{move}** was chosen {count} time, but the right move is **{right}**.",
            "**{move}** was chosen {count} times, but the right move is **{right}**.",
            habit.times,
            **moves,
        )
    first = choice(position.rules, Cell.of(position)).move
    return lines(
        heading(_("Costliest habit") if habit.times > 1 else _("Costliest mistake")),
        side_by_side(game_label(game_of(position.rules)), cell_title(position)),
        made,
        None
        if first is right
        else small(
            _("The chart's first choice is {move}, but that was not allowed.", move=move_label(first))
        ),
        soft_note([position]),
    )


def _ways_to_learn(habit: advice.Habit) -> ButtonRow:
    position = habit.latest.position
    # Translators: a button that does what /chart does.
    return [practice_button(position), Button(_("Chart"), OpenChart(game_of(position.rules), "picture"))]


def _luck(stats: Stats) -> str:
    hands, wins, perfect = stats.classic.hands, stats.classic.wins, best_play(stats.rules)[0]
    # Perfect play stays within two standard deviations about 19 times in 20.
    luck = (wins - hands * perfect) / math.sqrt(hands * perfect * (1 - perfect))
    if luck > 2:
        verdict = _("Over this many hands, that is better than ordinary luck.")
    elif luck < -2:
        verdict = _("Over this many hands, that is worse than ordinary luck.")
    else:
        verdict = _("Over this many hands, that is within ordinary luck.")
    rate = _(
        "**Win rate {rate}%**, where perfect play gets {perfect}%.",
        rate=number(100 * wins / hands, 1),
        perfect=number(100 * perfect, 1),
    )
    return lines(rate, verdict)


def _skill(judged: list[advice.Judgement], hands: int) -> str | None:
    if not judged:
        return None
    right = sum(not judgement.is_mistake for judgement in judged)
    # The share is rounded down, so that 100% means no mistake.
    values = {"share": 100 * right // len(judged), "right": right, "moves": len(judged)}
    if hands == 1:
        # Translators: {right} of the player's {moves} moves were right.
        return _("**Best moves {share}%**: {right} of {moves} in the last hand.", **values)
    return ngettext(
        "**Best moves {share}%**: {right} of {moves} in the last {count} hand.",
        "**Best moves {share}%**: {right} of {moves} in the last {count} hands.",
        hands,
        **values,
    )


def _tally(tally: Tally) -> str:
    results = [
        ngettext("{count} win", "{count} wins", tally.wins),
        ngettext("{count} draw", "{count} draws", tally.draws),
        ngettext("{count} loss", "{count} losses", tally.losses),
    ]
    return lines(
        # Translators: {results} is such as "5 wins, 1 draw, 4 losses".
        ngettext(
            "**{count} hand**: {results}",
            "**{count} hands**: {results}",
            tally.hands,
            results=listing(results),
        ),
        side_by_side(
            ngettext("{count} blackjack", "{count} blackjacks", tally.blackjacks),
            ngettext("{count} bust", "{count} busts", tally.busts),
        ),
    )
