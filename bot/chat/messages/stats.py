"""/stats. It computes odds, so it runs off the event loop."""

from collections.abc import Sequence

from bot.chat.language.words import _, listing, ngettext, signed, speaking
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
from bot.chat.messages.advice import not_allowed_note, soft_note
from bot.chat.messages.badges import badges_button
from bot.chat.messages.chart import OpenChart
from bot.chat.messages.chips import balance_label
from bot.chat.messages.luck import luck_button
from bot.chat.messages.practice import practice_button
from bot.chat.messages.puzzle import run_label
from bot.chat.messages.solo import streak_label
from bot.games.advice import PlayedRound
from bot.games.stats import Stats
from bot.store.queries.players import Tally
from rules import advice
from rules.chart import choice
from rules.practice import Topic


def stats_message(stats: Stats) -> Message:
    """It fits one phone screen. What Luck and Badges show is left to them."""
    classic, casino = _judge(stats.recent_classic), _judge(stats.recent_casino)
    worst = next(iter(advice.habits([*classic, *casino])), None)
    with speaking(stats.locale):
        text = lines(
            _opening(stats),
            None if stats.chips is None else balance_label(stats.chips),
            side_by_side(_("Puzzle"), run_label(stats.puzzle_run)) if stats.puzzle_run else None,
            _honours(stats),
            _classic(stats, classic) if stats.classic.hands else None,
            _casino(stats, casino) if stats.casino.hands else None,
            _habit(worst) if worst else None,
        )
        return Message([text, _ways_to_learn(worst) if worst else [], _more_about(stats)], SendAs.NEW)


def _opening(stats: Stats) -> str:
    name = as_typed(stats.name)
    title = _("Stats for **{name}**", name=name)
    if stats.classic.hands or stats.casino.hands:
        return title
    if stats.has_played:
        return lines(title, _("No hands yet. Tournament hands are not counted here."))
    return _("**{name}** has not finished a hand here yet. `/blackjack` deals one.", name=name)


def _honours(stats: Stats) -> str:
    return side_by_side(
        ngettext("{count} badge", "{count} badges", stats.badges) if stats.badges else None,
        ngettext("{count} match won", "{count} matches won", stats.matches_won)
        if stats.matches_won
        else None,
        ngettext("{count} tournament won", "{count} tournaments won", stats.tournaments_won)
        if stats.tournaments_won
        else None,
    )


def _more_about(stats: Stats) -> ButtonRow:
    has_luck = any(played.counts_for_luck for played in (*stats.recent_classic, *stats.recent_casino))
    return [
        *([luck_button(stats.user)] if has_luck else []),
        *([badges_button(stats.user)] if stats.has_played or stats.badges else []),
    ]


def _judge(rounds: Sequence[PlayedRound]) -> list[advice.Judgement]:
    return [judgement for played in rounds for judgement in played.judged()]


def _classic(stats: Stats, judged: list[advice.Judgement]) -> str:
    title = side_by_side(_("Classic"), streak_label(stats.streak, stats.best))
    return lines(heading(title), _tally(stats.classic), _skill(judged))


def _casino(stats: Stats, judged: list[advice.Judgement]) -> str:
    # Translators: all chips won, less all chips lost.
    title = side_by_side(_("Casino"), _("**Net chips {net}**", net=signed(stats.casino.net)))
    return lines(heading(title), _tally(stats.casino), _skill(judged))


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
    first = choice(position.rules, Topic.of(position).cell).move
    return lines(
        heading(_("Costliest habit") if habit.times > 1 else _("Costliest mistake")),
        side_by_side(game_label(game_of(position.rules)), cell_title(position)),
        made,
        None if first is right else small(not_allowed_note(first)),
        soft_note([position]),
    )


def _ways_to_learn(habit: advice.Habit) -> ButtonRow:
    chart = OpenChart(game_of(habit.latest.position.rules), "picture")
    # Translators: a button that does what /chart does.
    return [practice_button(Topic.of_mistake(habit.latest)), Button(_("Chart"), chart)]


def _skill(judged: list[advice.Judgement]) -> str | None:
    if not judged:
        return None
    right = sum(not judgement.is_mistake for judgement in judged)
    # Translators: the share of the player's latest {moves} moves that were right.
    return _(
        "**Best moves {share}%** of the last {moves}",
        share=100 * right // len(judged),  # Rounded down, so that 100% means no mistake.
        moves=len(judged),
    )


def _tally(tally: Tally) -> str:
    results = [
        ngettext("{count} win", "{count} wins", tally.wins),
        ngettext("{count} draw", "{count} draws", tally.draws),
        ngettext("{count} loss", "{count} losses", tally.losses),
    ]
    # Translators: {results} is such as "5 wins, 1 draw, 4 losses".
    return ngettext(
        "**{count} hand**: {results}", "**{count} hands**: {results}", tally.hands, results=listing(results)
    )
