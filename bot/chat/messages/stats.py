"""/stats. It computes odds, so it runs off the event loop."""

import math

from bot.chat.messages.chips import balance_label
from bot.chat.messages.layout import Message, Place, as_typed, bold, facts, heading, lines
from bot.chat.messages.solo import streak_label
from bot.chat.messages.words import _, listing, ngettext, number
from bot.games.history import Stats
from bot.store import Tally
from rules import advice
from rules.odds import best_play


def stats_message(stats: Stats) -> Message:
    name = as_typed(stats.name)
    if not stats.classic.hands and not stats.casino.hands:
        return Message(
            [_("**{name}** has not finished a hand here yet. `/blackjack` deals one.", name=name)], Place.NEW
        )
    text = lines(
        _("Stats for **{name}**", name=name),
        _classic(stats) if stats.classic.hands else None,
        lines(heading(_("Casino")), _tally(stats.casino), balance_label(stats.chips or 0))
        if stats.casino.hands
        else None,
    )
    return Message([text], Place.NEW)


def _classic(stats: Stats) -> str:
    judged = [judgement for played in stats.recent for judgement in advice.judge(played.decisions())]
    return lines(
        heading(_("Classic")),
        _tally(stats.classic),
        streak_label(stats.streak, stats.best),
        _luck(stats),
        _skill(judged, len(stats.recent)),
    )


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
