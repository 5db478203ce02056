"""The terminal game's hint."""

from rules import Position, advice
from rules.chart import chart_move
from rules.hand import count


def hint_lines(position: Position) -> list[str]:
    """The best move, then the chances of Hit and Stand."""
    chart = advice.judge(position, chart_move(position))
    found, decimals, (total, soft) = chart.odds, advice.decimals(chart.odds), count(position.cards)
    up = {1: "an ace", 8: "an 8"}.get(position.up.value, f"a {position.up.value}")
    lines = [
        f"Best move: {found.best.label}",
        f"In 100 hands of {'soft ' if soft else ''}{total} against {up}:",
    ]
    for move, chances in advice.chances_in_100(found).items():
        wins, draws, losses = (f"{chance:.{decimals}f}" for chance in chances)
        lines.append(f"{move.label}: {wins} won, {draws} drawn, {losses} lost")
    lines.append("The best move has the most wins minus losses.")
    if not chart.is_best:
        lines.append(
            f"The chart goes by the total, so it says {chart.move.label}, which is a good move too. "
            f"{found.best.label} leads by only {advice.shortfall_in_100(chart):.{decimals}f}."
        )
    if soft:
        lines.append("Soft means that an ace counts 11. It drops to 1 if the hand would go over 21.")
    return lines
