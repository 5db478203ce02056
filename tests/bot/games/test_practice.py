import json

import pytest

from bot.games import practice, solo
from rules import CASINO, Move, Position
from rules.chart import Cell, Holding
from rules.practice import Topic
from tests.club import ADA, SERVER, refused

SIXTEEN = Cell(Holding.HARD, 16, 7)


async def start(club, server=SERVER):
    unread = await club.run(practice.unread, ADA, server=server)
    return await club.run(practice.start, ADA, unread, unread.mistakes(), server=server)


async def answer(club, number, move, cards="10♠,6♥,7♦", casino=False):
    session = await club.run(practice.prepare, ADA)
    return await club.run(practice.answer, ADA, number, *session.judge(casino, cards, move))


async def stand_on_16(club, bet=None, server=SERVER):
    club.stack("KS 6S", dealer="7H QH")
    await club.press(ADA, await club.run(solo.blackjack, ADA, bet, server=server), "stand", server)


def lessons(session):
    return [(lesson.topic.casino, lesson.topic.cell) for lesson in session.progress.lessons]


async def test_real_mistakes_are_found_once_when_practice_starts(club, query):
    await stand_on_16(club)
    assert query("SELECT * FROM practice") == []
    assert lessons(await start(club)) == [(False, SIXTEEN)]
    for number in (1, 2, 3):
        await answer(club, number, Move.HIT)
    assert lessons(await start(club)) == []
    await stand_on_16(club)
    assert lessons(await start(club)) == [(False, SIXTEEN)]


async def test_each_servers_hands_are_read_and_no_server_is_named(club, query):
    await stand_on_16(club, bet=10, server=987_654)
    await stand_on_16(club)
    assert lessons(await start(club)) == [(False, SIXTEEN)]
    assert lessons(await start(club, 987_654)) == [(True, SIXTEEN), (False, SIXTEEN)]
    assert not any((await club.run(practice.unread, ADA)).games)
    assert "987654" not in query("SELECT state FROM practice")[0][0]


async def test_the_first_answer_stands_and_counts_once(club):
    for move in (Move.STAND, Move.HIT, Move.STAND):
        judged, progress = await answer(club, 77, move)
        assert (judged.move, progress.answered, len(progress.lessons)) == (Move.STAND, 1, 1)


async def test_the_puzzles_misses_count_unless_they_follow_the_chart(club):
    async def miss(ctx, caller, hand, up, move):
        await practice.note_miss(ctx, caller.user, practice.question_for(Position.of(CASINO, hand, up)), move)

    await club.run(miss, ADA, "4S 5S 7S", "KD", Move.HIT)
    await club.run(miss, ADA, "10S 6S", "7D", Move.STAND)
    assert lessons(await start(club)) == [(True, SIXTEEN)]
    assert (await club.run(practice.unread, ADA)).missed == {}


async def test_format_2s_misses_are_kept(club, query):
    old = {"missed": ["10♠,6♥,7♦", "3♣,3♥,3♦"], "question": 77, "answer": "stand"}
    query("INSERT INTO practice VALUES (?, ?)", ADA, json.dumps(old))
    assert lessons(await start(club)) == [(True, SIXTEEN), (True, Cell(Holding.PAIR, 3, 3))]


async def test_questions_have_the_servers_rules(club):
    await club.settings(surrender=False)
    await club.play(ADA, "win", bet=10)
    assert (await start(club)).position(1).rules.surrender is False
    assert (await start(club)).position(1).rules.is_casino
    await club.settings(chips=False)
    assert not (await start(club)).position(1).rules.is_casino


async def test_a_bet_in_another_server_brings_no_casino_questions(club):
    await stand_on_16(club, bet=10, server=987_654)
    assert (await start(club, 987_654)).position(1).rules.is_casino
    assert not (await start(club)).position(1).rules.is_casino


async def test_a_player_of_both_games_starts_with_their_worst_mistake(club):
    await club.play(ADA, "win", bet=10)
    await stand_on_16(club)
    assert Topic.of((await start(club)).position(1)) == Topic(False, SIXTEEN)


async def test_progress_with_fixed_gaps_and_no_terms_plays_on(club, query):
    stored = [
        {"topic": [False, ["hard", total, 7], False], "run": 0, "due": total - 8} for total in range(12, 16)
    ]
    progress = {"lessons": stored, "answered": 4, "run": 0, "place": 4}
    query("INSERT INTO practice VALUES (?, ?)", ADA, json.dumps({"progress": progress}))
    assert Cell.of((await start(club)).position(1)) == Cell(Holding.HARD, 12, 7)
    _judged, progress = await answer(club, 1, Move.HIT, "10♠,2♥,7♦")
    assert (progress.answered, [lesson.run for lesson in progress.lessons]) == (5, [0, 0, 0, 1])


async def test_a_button_with_an_impossible_topic_gets_the_next_question(club):
    session = await start(club)
    assert session.position(1, Topic(False, Cell(Holding.PAIR, 99, 0))) == session.position(1)


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("", "hit"),
        ("K♠,Q♠,5♠,2♦", "hit"),
        ("A♠,K♠,2♦", "stand"),
        ("9♠,7♠,2♦", "split"),
        ("9♠,7♠,2♦", "insure"),
    ],
)
async def test_an_impossible_answer_is_refused(club, cards, move):
    with refused("ILLEGAL_MOVE"):
        await answer(club, 1, Move(move), cards, casino=True)


async def test_an_answer_that_is_delivered_again_after_the_next_one_counts_once(club):
    for number in (1, 2, 1):
        _judged, progress = await answer(club, number, Move.HIT)
    assert progress.run == 2
