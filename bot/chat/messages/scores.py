"""/highscores and /stats."""

import math
from collections.abc import Iterator

from bot import advice
from bot.chat.messages.layout import as_typed, counted, lines, ordinal
from bot.games.boards import LOWEST_PLACE, Highscores
from bot.games.history import Stats
from bot.store import Board, Tally
from rules.odds import best_play

_TITLES = {Board.STREAKS: "Longest win streaks", Board.CHIPS: "Most chips"}
_INVITATIONS = {
    Board.STREAKS: "No streak yet. Type `/blackjack`, win a hand and take first place!",
    Board.CHIPS: "No bets yet. Play `/blackjack` with a `bet` and take first place!",
}


def highscores_text(scores: Highscores) -> str:
    title, own = f"### 🏆 {_TITLES[scores.board]}", scores.own_score
    if scores.top is None:
        score = "You have no score here yet. Type `/blackjack`!" if own is None else f"You · **{own:,}**"
        return lines(title, score, "-# Each server has a top five. Direct messages rank nobody else.")
    rows = [
        f"`{ordinal(place)}` {as_typed(name)} · **{score:,}**"
        for place, (_, name, score) in enumerate(scores.top, 1)
    ]
    if own is not None:
        place = ordinal(scores.own_place) if scores.own_place else f"below {ordinal(LOWEST_PLACE)}"
        rows.append(f"\n`{place}` You · **{own:,}**")
    return lines(title, *rows or [_INVITATIONS[scores.board]])


def stats_text(stats: Stats) -> str:
    """Computes odds, so it runs off the event loop."""
    name = as_typed(stats.name)
    if not stats.classic.hands and not stats.casino.hands:
        return f"**{name}** has not finished a hand here yet. `/blackjack` deals one."
    casino = ["### Casino", _tally(stats.casino), f"Chips {stats.chips or 0:,}"]
    return lines(
        f"## {name}", *(_classic(stats) if stats.classic.hands else ()), *casino * bool(stats.casino.hands)
    )


def _classic(stats: Stats) -> Iterator[str]:
    hands, wins, perfect = stats.classic.hands, stats.classic.wins, best_play(stats.rules)[0]
    yield "### Classic"
    yield _tally(stats.classic)
    yield f"Streak {stats.streak} · best {stats.best}"
    # Two standard deviations: perfect play stays within them about 19 times in 20.
    luck = (wins - hands * perfect) / math.sqrt(hands * perfect * (1 - perfect))
    verdict = "within" if abs(luck) <= 2 else "better than" if luck > 0 else "worse than"
    yield f"\n**Win rate {wins / hands:.1%}**, where perfect play gets {perfect:.1%}."
    yield f"Over {counted(hands, 'hand')}, that is {verdict} ordinary luck."
    judged = [judgement for played in stats.recent for judgement in advice.judge(played.decisions())]
    if judged:
        right = sum(judgement.right for judgement in judged)
        span = f"{right} of {len(judged)} in the last {counted(len(stats.recent), 'hand')}"
        yield f"\n**Best moves {right / len(judged):.0%}**: {span}."


def _tally(tally: Tally) -> str:
    results = (
        counted(tally.wins, "win"),
        counted(tally.draws, "draw"),
        counted(tally.losses, "loss", "losses"),
    )
    return lines(
        f"**{counted(tally.hands, 'hand')}**: {', '.join(results)}",
        f"{counted(tally.blackjacks, 'blackjack')} · {counted(tally.busts, 'bust')}",
    )
