import pytest

from bot.games.clock import DAY
from tools.loopback.screen import Screen


@pytest.fixture
async def news(room, stack):
    """A channel with announcements on, in a week in which Ben has a streak."""
    news = room.server.create_text_channel("news")
    assert "will be posted" in (await room.slash(room.ada, "manage announce", channel=news)).text
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    return news


@pytest.fixture
def posts_on_day(room, news):
    """Lets time pass until a day counted from now, and returns what has been posted a minute later."""
    start = room.env.now().timestamp()

    async def posts_on_day(day):
        room.env.backend.advance_clock(max(0, start + day * DAY - room.env.now().timestamp()))
        await room.env.advance_time(59)
        return [Screen([part.to_dict() for part in post.components]).text for post in news.history()]

    return posts_on_day


@pytest.fixture
def be_wrong_by(room):
    """Steps the host's clock, and not Discord's."""

    def be_wrong_by(days):
        room.env.bot.games.clock._host = lambda: room.env.now().timestamp() + days * DAY

    return be_wrong_by


async def test_a_week_is_announced_once_whatever_the_clock_and_the_process_do(
    room, posts_on_day, be_wrong_by
):
    assert await posts_on_day(1) == []
    (post,) = await posts_on_day(7)
    assert "`1st` Ben · **1**" in post
    await room.restart(card_art=False)
    for day, error in [(7, 0), (8, -7), (9, 0), (14, 0)]:
        be_wrong_by(error)
        assert await posts_on_day(day) == [post]


async def test_a_week_that_ended_while_the_bot_was_down_is_announced_at_its_start(room, posts_on_day):
    await room.env.bot.close()
    assert await posts_on_day(21) == []
    await room.restart(card_art=False)
    assert len(await posts_on_day(21)) == 1


@pytest.mark.parametrize("days", [7, 366])
async def test_a_clock_that_steps_ahead_leaves_no_early_post_and_loses_none(
    room, posts_on_day, be_wrong_by, days
):
    be_wrong_by(days)
    assert await posts_on_day(1) == []
    await room.restart(card_art=False)
    assert len(await posts_on_day(7)) == 1


async def test_a_post_that_automod_blocks_leaves_announcements_on(room, posts_on_day, query):
    room.env.inject_error("POST", "/channels/*", status=400, code=200000)
    assert await posts_on_day(7) == []
    assert len(query("SELECT server FROM announcements")) == 1


async def test_a_passing_failure_is_tried_again(room, posts_on_day):
    room.env.inject_error("POST", "/channels/*", status=503)
    assert len(await posts_on_day(7)) == 1


async def test_a_lasting_refusal_turns_announcements_off(room, posts_on_day, query):
    room.env.inject_error("POST", "/channels/*", status=403, code=50013)
    assert await posts_on_day(7) == []
    assert query("SELECT server FROM announcements") == []


async def test_no_channel_turns_them_off(room, posts_on_day):
    assert "are off" in (await room.slash(room.ada, "manage announce")).text
    assert await posts_on_day(7) == []
