"""`blackjack odds` and `blackjack chart`: the exact odds of one hand, and the best move for every hand."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import wraps

import click

from bot.errors import Problem
from rules import CASINO, CLASSIC, Card, Deck, Position, Rules
from rules.advice import Judgement
from rules.cards import RANK_SPELLINGS, SUITS
from rules.chart import UP_CARDS, chart_move, choices_in, parts, row_name
from rules.chart import chart as chart_of
from rules.hand import count
from rules.odds import Odds
from rules.odds import odds as odds_of
from rules.ruleset import MAX_DECKS

GAMES = {"classic": CLASSIC, "casino": CASINO}


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose the rules, and hands them to the command as one `rules`."""

    @click.option("--rules", "game", type=click.Choice(list(GAMES)), default="classic", show_default=True)
    @click.option("--naturals", is_flag=True, help="The dealer checks for a natural. Always so in casino.")
    @click.option("--hit-soft-17", is_flag=True, help="The dealer hits a soft 17.")
    @click.option(
        "--decks", type=click.IntRange(1, MAX_DECKS), help="The default is 1 in classic, 6 in casino."
    )
    @wraps(command)
    def with_rules(game: str, naturals: bool, hit_soft_17: bool, decks: int | None, **others: object) -> None:
        base = GAMES[game]
        rules = replace(
            base, naturals=base.naturals or naturals, hit_soft_17=hit_soft_17, decks=decks or base.decks
        )
        command(rules=rules, **others)

    return with_rules


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


@click.command()
@click.option("--hand", required=True, metavar="CARDS", help='Your cards, such as "10 6" or "AH 7C".')
@click.option("--dealer", required=True, metavar="CARD", help="The dealer's up card.")
@rule_options
@json_option
def odds(hand: str, dealer: str, rules: Rules, as_json: bool) -> None:
    """Show the exact odds of each move for a hand.

    A card is A, 2 to 10 (or T), J, Q or K, with or without a suit (C, D, H, S).
    """
    try:
        *cards, up = _cards([*hand.replace(",", " ").split(), dealer], rules.decks)
        position = Position.of(rules, cards, up)
        found = odds_of(position)
    except ValueError as error:
        raise Problem(str(error)) from None
    click.echo(json.dumps(asdict(found)) if as_json else _odds_text(position, found))


@click.command()
@rule_options
@json_option
def chart(rules: Rules, as_json: bool) -> None:
    """Show the best move for every total and pair."""
    click.echo(json.dumps(asdict(chart_of(rules))) if as_json else _chart_text(rules))


def _cards(words: list[str], decks: int) -> list[Card]:
    """Reads cards that may lack a suit. Suits change no odds, but any that are given must be in the shoe."""
    unsuited = {
        word: Card(word.strip(), SUITS[0]) for word in words if word.strip().upper() in RANK_SPELLINGS
    }
    Deck(decks=decks).stack(Card.parse(word) for word in words if word not in unsuited)
    return [unsuited.get(word) or Card.parse(word) for word in words]


def _odds_text(position: Position, found: Odds) -> str:
    total, soft = count(position.cards)
    ranks = " ".join(card.rank for card in position.cards)
    held = f"soft {total}" if soft else str(total)
    lines = [
        f"{ranks} ({held}) against {position.up.rank}",
        f"{'Move':<10}{'EV':>8}{'Win':>8}{'Draw':>8}{'Lose':>8}",
    ]
    for move, ev in found.ev.items():
        chances = "".join(f"{chance:>8.1%}" for chance in found.win_draw_lose.get(move, ()))
        lines.append(f"{move.label:<10}{ev:>+8.4f}{chances}")
    lines.append(f"Best move: {found.best.label}. EV is the average gain on a bet of 1.")
    by_chart = Judgement(position, chart_move(position), found)
    if not by_chart.is_best:
        lines.append(
            f"The chart goes by the total, so it says {by_chart.move.label}, "
            f"which gives up only {by_chart.cost:.2g} with these very cards."
        )
    return "\n".join(lines)


def _chart_text(rules: Rules) -> str:
    lines, found = [], parts(rules)
    for holding, part in found.items():
        lines.append(_chart_line(holding.capitalize(), UP_CARDS))
        for value, row in part.items():
            lines.append(_chart_line(row_name(holding, value), [choice.letters for choice in row]))
        lines.append("")
    used = choices_in(found)
    key = ", ".join(f"{choice.letters} {choice.move.label}" for choice in used if not choice.second)
    seconds = [f"{c.letters} {c.move.label} if allowed, or else {c.second.label}." for c in used if c.second]
    return "\n".join([*lines, f"{key}. Each column is a dealer's up card.", *seconds])


def _chart_line(name: str, cells: Iterable[str]) -> str:
    return f"{name:<4}" + "".join(f"{cell:>3}" for cell in cells)
