import random
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

import pytest

from rules import CASINO, CLASSIC, Deck, Move, Position, Round
from rules.advice import judge
from rules.cards import PACK
from rules.luck import Account, Verdict, account_of
from rules.odds import best_gain, odds
from tests.hands import dealing, played, stacked
from tests.styles import always_hit, as_the_dealer, by_the_chart

EDGE = best_gain(CLASSIC)


def account(round, bet=0):
    judged = [judge(position, move) for _seat, position, move in round.decisions()]
    return account_of(round.rules, bet, round.view().seats[0], judged)


def casino(held, bet, **how):
    return account(played(held, rules=CASINO, bet=bet, **how), bet)


def test_classic_counts_wins_less_losses():
    won = account(played("KS QS", dealer="10H 9H", moves="stand"))
    assert won == Account(hands=1, result=1, edge=EDGE, mistakes=0, band=2)
    round = played("KS QS", dealer="10H 9H", then="5C", moves="hit")
    (decision,) = round.decisions()
    ev = odds(decision.position).ev
    assert account(round) == Account(1, -1, EDGE, ev[Move.HIT] - ev[Move.STAND], 2)


def test_the_charts_move_is_no_mistake_even_where_it_is_not_the_best():
    assert account(played("10S 2S", dealer="4H KH", then="7C", moves="stand")).mistakes == 0


def test_the_band_goes_by_each_rounds_whole_stake():
    split = casino("8S 8D", 10, dealer="6H KH", then="3C KC 9C KD", moves="split double stand")
    plain = casino("KS QS", 40, dealer="10H 9H", moves="stand")
    both = split + plain
    assert (split.band, plain.band, both.band) == (60, 80, 100)
    assert (both.hands, both.result, both.mistakes) == (2, 70, 0)
    assert both.edge == pytest.approx(50 * best_gain(CASINO))


def test_each_round_has_the_edge_of_its_own_rules():
    with_naturals = replace(CLASSIC, naturals=True)
    both = sum(
        (account(played("KS QS", dealer="10H 9H", moves="stand", rules=r)) for r in (CLASSIC, with_naturals)),
        Account(),
    )
    assert both.edge == EDGE + best_gain(with_naturals) != 2 * EDGE


@pytest.mark.parametrize(("bet", "insurance"), [(10, 5), (3, 1)])
def test_insurance_is_a_mistake_by_what_it_really_staked(bet, insurance):
    insured = casino("KS QS", bet, dealer="AH 9H", moves="insure stand")
    assert insured.mistakes == pytest.approx(insurance * (3 * 94 / 309 - 1))
    assert (insured.result, insured.band) == (-insurance, 2 * (bet + insurance))


@pytest.mark.parametrize(("held", "moves", "exact"), [("AS KS", "", 1.5), ("KS 6S", "surrender", -0.5)])
@pytest.mark.parametrize("bet", [1, 10, 25])
def test_the_half_chip_that_an_odd_bet_drops_is_the_dealers_edge_and_not_luck(held, moves, exact, bet):
    found = casino(held, bet, dealer="10H 9H", moves=moves)
    assert found.result - found.expected == pytest.approx(bet * (exact - best_gain(CASINO)))


def test_having_no_chips_to_double_with_is_no_mistake_and_leaves_the_edge_as_it_is():
    round = Round(CASINO, stacked(dealing("5S 6S", dealer="6H KH", then="KC KD"), 6), [100])
    round.play(Move.HIT, chips=0)
    found = account(round, 100)
    assert (found.mistakes, found.edge) == (0, pytest.approx(100 * best_gain(CASINO)))


def test_a_wrong_split_is_not_charged_for_the_splits_that_may_follow():
    once = casino("KS QS", 100, dealer="6H KH", then="9C 9D KD", moves="split stand stand")
    twice = casino("KS QS", 100, dealer="6H KH", then="JC 9D 9C 9H KD", moves="split split stand stand stand")
    ev = odds(Position.of(replace(CASINO, max_hands=2), "KS QS", "6H")).ev
    assert once.mistakes == pytest.approx(100 * (ev[Move.SPLIT] - ev[Move.STAND]))
    assert twice.mistakes == pytest.approx(2 * once.mistakes)


def test_the_parts_add_up_after_rounding():
    assert Account(100, -23, -4.4, -31.4, 20).parts == (-4, -31, 12)
    assert Account(1, 1, -0.4, 0, 2).parts == (0, 0, 1)
    assert sum(Account(100, 10**17 + 1, -3.3e14, -1.7e16, 2e16).parts) == 10**17 + 1


@pytest.mark.parametrize(
    ("hands", "luck", "verdict"),
    [
        (29, 25, None),
        (30, 11, Verdict.ORDINARY),
        (30, -11, Verdict.ORDINARY),
        (30, 12, Verdict.UNUSUALLY_GOOD),
        (30, -12, Verdict.UNUSUALLY_BAD),
    ],
)
def test_the_verdict_agrees_with_the_figures_that_are_shown(hands, luck, verdict):
    assert Account(hands, luck - 6, -1.2, -5.3, 2 * sqrt(hands)).verdict is verdict


def simulated(rules, style, dice, known):
    """One player's 100 hands: their account, and their result as they counted it themselves."""
    total, result, shoe = Account(), 0, PACK * rules.decks
    usual_bet = dice.choice([10, 25, 100, 333]) if rules.is_casino else 0
    for _hand in range(100):
        bet = usual_bet * dice.choice([1, 1, 1, 2, 3])
        # Shuffling only the cards that a round could use takes a fraction of the time.
        round, judged = Round(rules, Deck(dice.sample(shoe, 36 if rules.is_casino else 20)), [bet]), []
        while not round.over:
            position = round.position()
            key = (
                *sorted(card.value for card in position.cards),
                position.up.value,
                position.moves,
                position.hands,
            )
            if key not in known:
                known[key] = judge(position, style(position))
            judged.append(known[key])
            round.play(judged[-1].move)
        seat = round.view().seats[0]
        outcome = seat.hands[0].outcome
        result += seat.payout - seat.staked if bet else outcome.won - outcome.lost
        total += account_of(rules, bet, seat, judged)
    return total, result


@pytest.mark.slow
@pytest.mark.parametrize("style", [by_the_chart, as_the_dealer, always_hit])
@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=["classic", "casino"])
def test_500_players_of_a_style_have_no_luck_on_average_and_9_in_10_are_ordinary(rules, style):
    dice, known = random.Random(f"{rules.decks} {style.__name__}"), {}
    accounts, results = zip(*(simulated(rules, style, dice, known) for _player in range(500)), strict=True)
    lucks = [one.parts.luck / one.band for one in accounts]
    ordinary = sum(one.verdict is Verdict.ORDINARY for one in accounts)
    error = stdev(lucks) / sqrt(len(lucks))
    print(f"Ordinary: {ordinary} of 500. Mean luck: {fmean(lucks):+.3f} ± {error:.3f} of the band.")
    assert tuple(sum(one.parts) for one in accounts) == results
    assert abs(fmean(lucks)) < 3 * error
    assert ordinary >= 450
    assert any(one.mistakes for one in accounts) == (style is not by_the_chart)
