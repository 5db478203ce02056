"""Bad players, simulated: Practice first asks the habit that /stats names."""

import random

import pytest

from bot.chat.layout.moves import cell_title, game_label, game_of, move_label
from bot.chat.messages.stats import stats_message
from bot.games.advice import PlayedRound
from bot.games.practice import Practice, Unread
from bot.games.rounds import deck_of
from bot.games.stats import Stats
from bot.settings import Settings
from bot.store.queries.players import Tally
from bot.store.queries.rounds import SavedRound
from rules import CASINO, CLASSIC, Round
from rules.chart import chart_move
from rules.practice import Progress
from tests.styles import always_hit, as_the_dealer, never_bust


def play(rules, style, dice, hands=30):
    rounds, bets = [], [10 if rules.is_casino else 0]
    for number in range(hands):
        saved = SavedRound(number, 1, None, rules.is_casino, rules, True, dice.randbytes(32), "", bets, [1])
        round = Round(rules, deck_of(saved), bets)
        while not round.over:
            round.play(style(round.position()))
        saved.plays, saved.result = round.plays, round.view()
        rounds.append(PlayedRound(saved, 0))
    return rounds


@pytest.mark.slow
@pytest.mark.parametrize("style", [always_hit, as_the_dealer, never_bust])
def test_practice_first_asks_each_of_100_players_the_habit_that_stats_name(style):
    dice = random.Random(style.__name__)
    for player in range(100):
        # A third play only classic, a third only casino, and the rest both.
        classic = play(CLASSIC, style, dice) if player % 3 != 1 else []
        casino = play(CASINO, style, dice) if player % 3 != 0 else []
        stats = Stats(
            user=1, name="Ada", locale="en-US", classic=Tally(1), recent_classic=classic, recent_casino=casino
        )
        text, (button, _chart), _more = stats_message(stats).parts
        topic = button.id.read(button.id.custom_id).topic
        progress = Progress()
        progress.add_mistakes(Unread([classic, casino], {}).mistakes())
        session = Practice(Settings(), progress, topic.casino)
        by_button, by_command = session.position(player, topic), session.position(player)
        for asked in (by_button, by_command):
            assert f"\n{game_label(game_of(asked.rules))} · {cell_title(asked)}\n" in text
            assert f"the right move is **{move_label(chart_move(asked))}**" in text
