"""Two copies of the bot with one token, each on a database of its own."""

import asyncio

import pytest

from bot.chat import internals
from bot.chat.replies import copies, responder
from bot.chat.replies.copies import Deliveries
from tests.live import live_bot
from tools.loopback.events import Member
from tools.loopback.process import in_this_process, until

WARNING = "Another copy of the bot seems to be using this token"


@pytest.fixture
async def stand_in(database):
    async with in_this_process() as stand_in, live_bot(stand_in, database):
        yield stand_in


@pytest.fixture
def quick_discord(monkeypatch):
    """However busy this machine is, no answer is taken for one that discord.py has repeated."""
    monkeypatch.setattr(internals, "FIRST_RETRY_SECONDS", 60)


@pytest.mark.parametrize("late", [False, True])
async def test_the_log_says_so_and_neither_copy_stops(
    stand_in, quick_discord, tmp_path, caplog, monkeypatch, late
):
    if late:
        monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", -1)
    async with live_bot(stand_in, tmp_path / "laptop.db"):
        await stand_in.slash(Member("Ada"), "rules")
        await until(lambda: WARNING in caplog.text)
        for _ in range(5):
            assert (await stand_in.slash(Member("Ada"), "blackjack")).screen.hands
        assert len(stand_in.sessions) == 2
    assert caplog.text.count(WARNING) <= 2  # Once for each copy.


async def test_an_interaction_that_is_delivered_twice_is_no_sign(stand_in, quick_discord, caplog):
    await stand_in.send(stand_in.slash_event(Member("Ada"), "rules"), times=2)
    await until(lambda: "code 40060" in caplog.text)
    assert WARNING not in caplog.text


@pytest.mark.parametrize("failure", ["drop", pytest.param(500, marks=pytest.mark.slow)])
async def test_a_retry_that_finds_our_own_answer_is_no_sign(stand_in, caplog, failure):
    event = stand_in.slash_event(Member("Ada"), "rules")
    event.mishaps = [failure, 40060]
    sending = asyncio.create_task(stand_in.send(event))
    await until(lambda: "code 40060" in caplog.text)
    sending.cancel()
    assert WARNING not in caplog.text


@pytest.mark.postgres_only
async def test_on_postgresql_two_processes_may_overlap(stand_in, quick_discord, database, caplog):
    async with live_bot(stand_in, database):
        await stand_in.slash(Member("Ada"), "rules")
        await until(lambda: "code 40060" in caplog.text)
    assert WARNING not in caplog.text


def test_a_repeat_of_a_forgotten_interaction_is_not_taken_for_a_new_one(monkeypatch):
    monkeypatch.setattr(copies, "REMEMBERED", 2)
    deliveries = Deliveries()
    for interaction in (1, 2, 3, 1):
        deliveries.note(interaction)
    assert [deliveries.came_only_once(interaction) for interaction in (1, 2, 3)] == [False, False, True]
