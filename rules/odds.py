"""Exact odds, from the hand being played, the dealer's up card and the rules. Nothing else is counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import prod

from rules import settle
from rules.cards import CARD_OF_VALUE, PACK, Card
from rules.hand import is_natural
from rules.moves import Move, Position
from rules.ruleset import Rules
from rules.settle import Outcome

WinDrawLose = tuple[float, float, float]

_IN_A_PACK = Counter(card.value for card in PACK)


@dataclass(frozen=True, slots=True)
class Odds:
    """A position's odds. `ev` is each move's expected gain per initial bet, with best play afterwards."""

    ev: dict[Move, float]
    win_draw_lose: dict[Move, WinDrawLose]
    best: Move


def odds(position: Position) -> Odds:
    """The odds of each legal move. Raises `ValueError` if the shoe cannot hold the cards.

    If the dealer checks for a natural, they assume that there was none. While insurance is on offer, they
    are the odds of that side bet alone.
    """
    _check_shoe(position)
    ev, win_draw_lose = (
        _insurance_odds(position) if Move.NO_INSURANCE in position.moves else _hand_odds(position)
    )
    return Odds(ev, win_draw_lose, max(ev, key=ev.__getitem__))


@lru_cache(maxsize=16)
def best_play(rules: Rules) -> WinDrawLose:
    """The chances of winning, drawing and losing a round with best play, in a game of Hit and Stand."""
    if rules.double or rules.surrender or rules.max_hands > 1:
        raise ValueError("Only a game of Hit and Stand has one result for each round.")
    win = draw = 0.0
    for position in _deals(rules):
        found, played = odds(position), chance_of_playing(position)
        wins, draws, _ = found.win_draw_lose[found.best]
        win += played * wins
        draw += played * draws
        if is_natural(position.cards):
            # When the dealer's natural ends the round, the player's natural draws with it.
            draw += _chance_of_deal(position) - played
    return win, draw, 1 - win - draw


# The rules that servers can choose make 22 games.
@lru_cache(maxsize=32)
def best_gain(rules: Rules) -> float:
    """A round's expected gain per bet with best play. With splitting, the first call takes about 2 s."""
    gain = 0.0
    for position in _deals(rules):
        played = chance_of_playing(position)
        gain += played * max(odds(position).ev.values())
        if not is_natural(position.cards):
            # The dealer's natural takes the bet before the player has a move.
            gain -= _chance_of_deal(position) - played
    return gain


def _deals(rules: Rules) -> Iterator[Position]:
    """Every deal, by the values of its three face-up cards."""
    for up, first, second in product(CARD_OF_VALUE.values(), repeat=3):
        yield Position.of(rules, (first, second), up)


def chance_of_playing(position: Position) -> float:
    """The chance of being dealt these values in this order, and of no dealer's natural ending the round."""
    rules = position.rules
    ended = _dealer_natural(rules, position.cards, position.up) if rules.naturals else 0.0
    return _chance_of_deal(position) * (1 - ended)


def _chance_of_deal(position: Position) -> float:
    dealt = (position.up, *position.cards)
    return prod(_chance_next(position.rules, dealt[:index], card) for index, card in enumerate(dealt))


def _hand_odds(position: Position) -> tuple[dict[Move, float], dict[Move, WinDrawLose]]:
    rules, cards, up = position.rules, position.cards, position.up.value
    if rules.naturals and is_natural(cards, position.hands):
        return {Move.STAND: _gain(rules, Outcome.BLACKJACK)}, {Move.STAND: (1.0, 0.0, 0.0)}

    # NumPy costs memory and start-up time, so it waits until somebody asks for odds.
    from rules import chances, draws

    dealer = chances.Dealer(up, rules.decks, rules.hit_soft_17, rules.naturals)
    row = draws.player_hands().row(card.value for card in cards)
    # `chances` leaves out the deals in which the dealer has a natural, so we scale its figures up by this.
    no_natural = sum(chances.of_move(dealer, row, Move.STAND))
    ev: dict[Move, float] = {}
    win_draw_lose: dict[Move, WinDrawLose] = {}
    for move in position.moves:
        if move is Move.SURRENDER:
            ev[move] = _gain(rules, Outcome.SURRENDER)
        elif move is Move.SPLIT:
            resplits = max(0, rules.max_hands - position.hands - 1)
            ev[move] = chances.split(dealer, cards[0].value, resplits, rules.double) / no_natural
        else:
            win, draw, lose = (chance / no_natural for chance in chances.of_move(dealer, row, move))
            win_draw_lose[move] = win, draw, lose
            ev[move] = (win - lose) * (2 if move is Move.DOUBLE else 1)
    return ev, win_draw_lose


def _insurance_odds(position: Position) -> tuple[dict[Move, float], dict[Move, WinDrawLose]]:
    ev = dict.fromkeys(position.moves, 0.0)
    if Move.INSURE not in ev:
        return ev, {}
    chance = _dealer_natural(position.rules, position.cards, position.up)
    bet = 2  # An even bet, so that its half is a whole chip.
    cost = settle.insurance_cost(bet)
    ev[Move.INSURE] = (chance * settle.insurance_payout(cost, (position.up, CARD_OF_VALUE[10])) - cost) / bet
    return ev, {Move.INSURE: (chance, 0.0, 1 - chance)}


def _gain(rules: Rules, outcome: Outcome) -> float:
    bet = 2 * rules.natural_pays[1]  # A bet on which every payout is a whole number of chips.
    return settle.payout(rules, outcome, bet) / bet - 1


def _dealer_natural(rules: Rules, cards: Sequence[Card], up: Card) -> float:
    """The chance that the hole card gives the dealer a natural."""
    return sum(
        _chance_next(rules, (*cards, up), hole) for hole in CARD_OF_VALUE.values() if is_natural((up, hole))
    )


def _chance_next(rules: Rules, seen: Sequence[Card], card: Card) -> float:
    """The chance that the next card has this card's value."""
    left = rules.decks * _IN_A_PACK[card.value] - sum(other.value == card.value for other in seen)
    return left / (rules.decks * len(PACK) - len(seen))


def _check_shoe(position: Position) -> None:
    values = [card.value for card in (*position.cards, position.up)]
    for value in values:
        held = position.rules.decks * _IN_A_PACK[value]
        if values.count(value) > held:
            name = "aces" if value == 1 else f"{value}s"
            raise ValueError(f"That takes {values.count(value)} {name}, and the shoe holds only {held}.")
