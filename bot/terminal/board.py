"""The top five: highest first, one row a player, the earlier of equal scores first."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.terminal.console import say
from bot.terminal.names import clean_name, printable

PLACES = 5


class HighScore(NamedTuple):
    """One row of the board: a player and their best streak."""

    name: str
    score: int


def get_high_score_index(scores: Iterable[tuple[str, int]], score: int) -> int:
    """The index that this score would take, or -1 if it is 0 or outside the top five."""
    index = sum(other >= score for _, other in scores)
    return index if score > 0 and index < PLACES else -1


def insert_high_score(scores: list[HighScore], name: str, score: int) -> int:
    """Puts a score in the list and keeps five. Returns its index, or -1 if the list did not change."""
    name = clean_name(name)
    index = get_high_score_index(scores, score)
    if index == -1 or any(other == name for other, _ in scores[:index]):
        return -1
    lower = [row for row in scores[index:] if row[0] != name]
    scores[index:] = [HighScore(name, score), *lower]
    del scores[PLACES:]
    return index


def top_five(rows: Iterable[tuple[str, int]]) -> list[HighScore]:
    """The five best of these rows, highest first, with one row for each player."""
    scores: list[HighScore] = []
    for name, score in rows:
        insert_high_score(scores, name, score)
    return scores


def output_high_scores(scores: Iterable[tuple[str, int]]) -> None:
    """Prints each row's place, name and score."""
    rows = list(scores)
    say("High scores" if rows else "No high scores yet.", "cyan")
    width = max((len(name) for name, _ in rows), default=0)
    for place, (name, score) in enumerate(rows, start=1):
        say(f"{place}. {printable(name):<{width}}  {score}")
