"""Plays many rounds through the real engine as the hints advise, and compares the mean with theory.

python -m tools.simulate [--rounds N] [--seed N] [--game classic|casino]
"""

import math
import random
import sys
from collections import Counter
from typing import NamedTuple

import click

from rules import CASINO, CLASSIC, Move, Round, Rules, sealed_deck
from rules.odds import odds
from rules.shuffle import SECRET_BYTES

BET = 100
# Each game's gain per bet with best play, from other analysers. docs/odds.md names them.
GAMES = {"classic": (CLASSIC, -0.042462276), "casino": (CASINO, -0.00330268)}
MOST_ERRORS = 3


class Estimate(NamedTuple):
    """A mean gain per bet, from a sample of rounds."""

    mean: float
    standard_error: float


def play(rules: Rules, secret: bytes) -> int:
    """The chips won or lost in one round."""
    round = Round(rules, sealed_deck(secret, decks=rules.decks), [BET])
    while not round.over:
        round.play(Move.NO_INSURANCE if round.insuring else odds(round.position()).best)
    seat = round.view().seats[0]
    return seat.payout - seat.staked


def simulate(rules: Rules, rounds: int, seed: int) -> Estimate:
    """The mean gain per bet over this many rounds."""
    secrets = random.Random(seed)
    gains = Counter(play(rules, secrets.randbytes(SECRET_BYTES)) / BET for _ in range(rounds))
    mean = sum(gain * times for gain, times in gains.items()) / rounds
    variance = sum((gain - mean) ** 2 * times for gain, times in gains.items()) / (rounds - 1)
    return Estimate(mean, math.sqrt(variance / rounds))


@click.command()
@click.option("--rounds", type=click.IntRange(min=100), default=2_000_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--game", "games", type=click.Choice(list(GAMES)), multiple=True, default=list(GAMES))
def main(rounds: int, seed: int, games: tuple[str, ...]) -> None:
    """Exits with 1 if a game's mean is more than three standard errors from its reference value."""
    distances = []
    for game in games:
        rules, reference = GAMES[game]
        mean, error = simulate(rules, rounds, seed)
        distances.append((mean - reference) / error)
        click.echo(
            f"{game}: {rounds:,} rounds, mean {mean:+.6f}, standard error {error:.6f}, "
            f"reference {reference:+.6f}, distance {distances[-1]:+.2f} standard errors"
        )
    if max(map(abs, distances)) > MOST_ERRORS:
        sys.exit(f"That is more than {MOST_ERRORS} standard errors from the reference.")


if __name__ == "__main__":
    main()
