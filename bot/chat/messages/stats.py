"""/stats. It computes odds, so it runs off the event loop."""

import math
from collections.abc import Sequence

from bot.chat.messages.chips import balance_label
from bot.chat.messages.layout import Message, SendAs, as_typed, bold, facts, heading, lines
from bot.chat.messages.moves import matchup_label
from bot.chat.messages.puzzle import run_label
from bot.chat.messages.solo import streak_label
from bot.chat.messages.words import N_, _, listing, ngettext, number, signed, speaking
from bot.games.advice import PlayedRound
from bot.games.stats import Stats
from bot.store import Tally
from rules import Move, advice
from rules.odds import best_play

_HABITS = {
    # Translators: {position} is such as "soft 18 against a 9". If it needs another case, use a colon.
    Move.HIT: N_("Hitting on {position}"),
    Move.STAND: N_("Standing on {position}"),
    Move.DOUBLE: N_("Doubling on {position}"),
    Move.SPLIT: N_("Splitting {position}"),
    Move.SURRENDER: N_("Surrendering {position}"),
    Move.INSURE: N_("Insuring {position}"),
    Move.NO_INSURANCE: N_("Not insuring {position}"),
}


def stats_message(stats: Stats) -> Message:
    classic, casino = _judge(stats.recent_classic), _judge(stats.recent_casino)
    with speaking(stats.locale):
        name = as_typed(stats.name)
        if stats.classic.hands or stats.casino.hands:
            opening = _("Stats for **{name}**", name=name)
        else:
            opening = _("**{name}** has not finished a hand here yet. `/blackjack` deals one.", name=name)
        text = lines(
            opening,
            None if stats.chips is None else balance_label(stats.chips),
            facts(_("Puzzle"), run_label(stats.puzzle_run)) if stats.puzzle_run else None,
            _classic(stats, classic) if stats.classic.hands else None,
            _casino(stats, casino) if stats.casino.hands else None,
            _habit(advice.costliest_habit([*classic, *casino])),
        )
        return Message([text], SendAs.NEW)


def _judge(rounds: Sequence[PlayedRound]) -> list[advice.Judgement]:
    return [judgement for played in rounds for judgement in advice.judge(played.decisions())]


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


def _habit(habit: advice.Habit | None) -> str | None:
    if habit is None:
        return None
    # Translators: {habit} is such as "Standing on 16 against a 7".
    line = ngettext(
        "{habit}: {count} time",
        "{habit}: {count} times",
        habit.times,
        habit=_(_HABITS[habit.move], position=matchup_label(habit.matchup)),
    )
    return lines(heading(_("Costliest habit") if habit.times > 1 else _("Costliest mistake")), line)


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
    right = sum(judgement.right for judgement in judged)
    return ngettext(
        "**Best moves {share}%**: {right} of {moves} in the last {count} hand.",
        "**Best moves {share}%**: {right} of {moves} in the last {count} hands.",
        hands,
        # Rounded down, so that 100% means no mistake.
        share=100 * right // len(judged),
        right=right,
        moves=len(judged),
    )


def _tally(tally: Tally) -> str:
    hands = ngettext("{count} hand", "{count} hands", tally.hands)
    results = [
        ngettext("{count} win", "{count} wins", tally.wins),
        ngettext("{count} draw", "{count} draws", tally.draws),
        ngettext("{count} loss", "{count} losses", tally.losses),
    ]
    return lines(
        f"{bold(hands)}: {listing(results)}",
        facts(
            ngettext("{count} blackjack", "{count} blackjacks", tally.blackjacks),
            ngettext("{count} bust", "{count} busts", tally.busts),
        ),
    )
