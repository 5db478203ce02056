"""The terminal game's hint."""

from rules import Position
from rules.advice import Holding, Matchup, chances_in_100
from rules.odds import odds


def hint_lines(position: Position) -> list[str]:
    """The best move, then the chances of Hit and Stand."""
    found, matchup = odds(position), Matchup.of(position)
    chances, decimals = chances_in_100(found)
    held = f"soft {matchup.value}" if matchup.holding is Holding.SOFT else matchup.value
    up = {1: "an ace", 8: "an 8"}.get(matchup.up, f"a {matchup.up}")
    lines = [f"Best move: {found.best.label}", f"In 100 hands of {held} against {up}:"]
    for move, (wins, draws, losses) in chances.items():
        lines.append(
            f"{move.label}: wins {wins:.{decimals}f}, draws {draws:.{decimals}f}, loses {losses:.{decimals}f}"
        )
    return [*lines, "The best move has the most wins minus losses."]
