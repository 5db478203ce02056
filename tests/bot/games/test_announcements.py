import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from bot.games import announcements, posts, puzzle, server_setup
from bot.games.clock import DAY
from bot.games.help import help_scene
from bot.store import open_store
from bot.store.queries.puzzle import Question
from rules import Move
from tests.club import ADA, BEN, SERVER, Club, refused


def at(text):
    return datetime.fromisoformat(text).timestamp()


async def test_one_process_at_a_time_may_post_an_announcement(club):
    await club.run(announcements.announce_in, ADA, 5, None, admin=True)
    await club.play(ADA, "win")
    club.now += 7 * DAY
    first, second = [await club.games.run_without_caller(posts.claim, SERVER) for _ in range(2)]
    assert first.news.streaks[0].name == "Ada"
    assert second == [club.now + posts.CLAIM_SECONDS]
    club.now += posts.CLAIM_SECONDS
    assert await club.games.run_without_caller(posts.claim, SERVER) == first


async def test_a_week_is_posted_on_monday_at_one_and_once_whatever_the_zone_becomes(club):
    club.now = at("2027-01-15T12:00Z")
    await club.settings(timezone="Asia/Tokyo")
    await club.run(announcements.announce_in, ADA, 5, None, admin=True)
    await club.play(ADA, "win")
    monday = at("2027-01-18T01:00+09:00")
    assert await club.games.run_without_caller(posts.claim, SERVER) == [monday]
    club.now = monday
    assert len(await club.posts()) == 1
    await club.settings(timezone="America/Los_Angeles")
    club.now += DAY
    assert await club.posts() == []


async def test_a_days_post_has_those_who_answered_here_and_comes_at_one(club):
    with refused("NEEDS_CHANNEL"):
        await club.run(announcements.announce_in, ADA, None, True, admin=True)
    club.now = at("2027-01-15T23:30+05:45")
    await club.settings(timezone="Asia/Kathmandu")
    await club.run(announcements.announce_in, ADA, 5, True, admin=True)
    questions = [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5
    day, _ = [(await club.puzzle(user, questions)).day for user in (ADA, BEN)]
    club.now = at("2027-01-16T00:59+05:45")
    await club.run(puzzle.answer, ADA, day, 0, Move.HIT)
    assert await club.posts() == []
    club.now += 60
    (post,) = await club.posts()
    assert (post.day, [(row.name, row.score) for row in post.top]) == (day, [("Ada", 1)])
    club.now += DAY
    assert await club.posts() == []


async def test_an_unban_does_not_bring_up_a_week_that_had_no_post(club):
    await club.run(announcements.announce_in, ADA, 5, None, admin=True)
    await club.play(BEN, "win")
    club.now += 7 * DAY
    for banned in (True, False):
        await club.ban(BEN, banned)
        assert await club.posts() == []


@pytest.mark.sqlite_only
async def test_an_upgraded_server_keeps_its_posts_and_gets_no_tournament(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((Path(__file__).parents[1] / "formats" / "format_3.sql").read_text(encoding="utf-8"))
    async with open_store(database) as store:
        club, server = Club(store), 1 << 22
        overview = await club.run(server_setup.overview, ADA, server=server, admin=True)
        assert (overview.posts.channel, overview.weekly) == (77, None)
        assert (await club.run(help_scene, ADA, server=server)).posts_on
