"""Exact odds, in words that a beginner follows. The terminal and Discord both use them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules import Move, Position
from rules.hand import count, is_natural
from rules.moves import INSURANCE_MOVES
from rules.odds import Odds, odds
from rules.round import Decision

# Closer than this, two moves differ by rounding alone.
_TIE = 1e-9
_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
}


@dataclass(frozen=True, slots=True)
class Judgement:
    position: Position
    move: Move
    odds: Odds

    @property
    def cost(self) -> float:
        """What the move gave up against the best one, in bets."""
        return self.odds.ev[self.odds.best] - self.odds.ev[self.move]

    @property
    def right(self) -> bool:
        return self.cost < _TIE


def judge(decisions: Iterable[Decision]) -> list[Judgement]:
    return [Judgement(position, move, odds(position)) for _, position, move in decisions]


def situation(position: Position) -> str:
    """Such as "soft 18 against an ace"."""
    total, soft = count(position.cards)
    held = f"soft {total}" if soft else str(total)
    if is_natural(position.cards, position.hands):
        held = "blackjack"
    elif Move.SPLIT in position.moves:
        held = "two aces" if soft else f"two {total // 2}s"
    up = {1: "an ace", 8: "an 8"}.get(position.up.value, f"a {position.up.value}")
    return f"{held} against {up}"


def hint(position: Position) -> list[str]:
    """The best move, then the chances of each move, best first."""
    found = odds(position)
    lines = [f"Best move: {found.best.label}"]
    if Move.NO_INSURANCE in position.moves:
        return [*lines, _insurance(found)]
    chips = ", betting 1 chip a hand, you end up with" if _for_chips(position) else ""
    lines.append(f"In 100 hands of {situation(position)}{chips}:")
    for move in sorted(position.moves, key=found.ev.__getitem__, reverse=True):
        lines.append(f"{move.label}: {_chances(move, found, _for_chips(position))}")
    if max(found.ev.values()) < 0:
        lines.append(f"This is a hard spot. {_DOING[found.best].capitalize()} loses least in the long run.")
    return lines


def lesson(judged: Judgement) -> str:
    """What the best move would have gained over the one that was made."""
    found, best, made = judged.odds, judged.odds.best, judged.move
    if made in INSURANCE_MOVES:
        return _insurance(found)
    better = f"{_DOING[best].capitalize()} {situation(judged.position)}"
    if _for_chips(judged.position):
        return f"{better} is worth {_amount(judged.cost)} more chips in every 100 bet than {_DOING[made]}."
    best_wins, _, best_losses = found.win_draw_lose[best]
    wins, _, losses = found.win_draw_lose[made]
    # The best move may win no more often, and turn losses into draws instead.
    if best_wins - wins >= (losses - best_losses) / 2:
        return f"{better} wins {_amount(best_wins - wins)} more hands in 100 than {_DOING[made]}."
    return f"{better} loses {_amount(losses - best_losses)} fewer hands in 100 than {_DOING[made]}."


def _for_chips(position: Position) -> bool:
    return position.rules.double


def _insurance(found: Odds) -> str:
    if Move.INSURE not in found.ev:
        return "It is the only move that you can pay for, and insurance loses in the long run anyway."
    return (
        f"The dealer has blackjack {100 * found.win_draw_lose[Move.INSURE][0]:.0f} times in 100, "
        "and insurance needs more than 33 to pay for itself."
    )


def _chances(move: Move, found: Odds, for_chips: bool) -> str:
    ev = found.ev[move]
    worth = f"{_amount(abs(ev))} chips {'more' if ev > 0 else 'less'}"
    if move not in found.win_draw_lose:
        return worth
    chances = "wins {}, draws {}, loses {}".format(*_in_100(found.win_draw_lose[move]))
    return f"{worth} ({chances})" if for_chips else chances


def _in_100(chances: tuple[float, float, float]) -> list[int]:
    """Whole numbers that add up to 100."""
    shares = [int(100 * chance) for chance in chances]
    by_remainder = sorted(range(3), key=lambda which: shares[which] - 100 * chances[which])
    for which in by_remainder[: 100 - sum(shares)]:
        shares[which] += 1
    return shares


def _amount(share: float) -> str:
    in_100 = 100 * share
    return f"{in_100:.0f}" if in_100 >= 1.5 else f"{in_100:.1f}" if in_100 >= 0.05 else "under 0.1"
