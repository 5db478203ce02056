import re

import pytest

from bot.games.clock import DAY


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
        return [post.text for post in room.posts(news)]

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


async def test_a_lasting_refusal_turns_posts_off_says_why_and_loses_no_week(room, news, posts_on_day):
    assert "will be posted in" in (await room.slash(room.ada, "settings")).text
    room.env.inject_error("POST", "/channels/*", status=403, code=50013)
    assert await posts_on_day(7) == await posts_on_day(8) == []
    assert "The bot may not post" in (await room.slash(room.ada, "settings")).text
    await room.slash(room.ada, "manage announce", channel=news)
    assert len(await posts_on_day(8)) == 1


async def test_a_refusal_that_is_not_discords_own_turns_nothing_off(room, posts_on_day):
    room.env.inject_error("POST", "/channels/*", status=403, code=0)
    assert len(await posts_on_day(7)) == 1


async def test_the_puzzles_best_are_posted_at_one_and_not_after_a_day_without_players(
    room, news, posts_on_day
):
    await room.slash(room.ada, "manage announce", puzzle=True)
    puzzle = await room.slash(room.cleo, "puzzle")
    await room.press(room.cleo, puzzle, next(iter(puzzle.buttons)))
    assert await posts_on_day(1.03) == []
    (post,) = await posts_on_day(1.05)
    assert re.fullmatch(r"### 🧩 The best at puzzle 1\n`1st` Cleo · \*\*[01]\*\*/5", post)
    assert list(room.posts(news)[0].buttons) == ["Play the puzzle"]
    assert await posts_on_day(2.05) == [post]


async def test_the_sender_leaves_the_database_alone_until_a_post_is_due(room, news, monkeypatch):
    await room.env.advance_time(70)
    actions, run = [], room.env.bot.games._transact
    monkeypatch.setattr(room.env.bot.games, "_transact", lambda *work: actions.append(work) or run(*work))
    await room.env.advance_time(300)
    assert actions == []


async def test_with_no_option_it_shows_the_overview_and_turns_nothing_off(room, posts_on_day):
    overview = await room.slash(room.ada, "manage announce")
    assert list(overview.buttons) == ["Stop the posts", "Set up here"]
    assert len(await posts_on_day(7)) == 1


async def test_the_overviews_button_turns_them_off(room, posts_on_day):
    await room.press(room.ada, await room.slash(room.ada, "manage announce"), "Stop the posts")
    assert await posts_on_day(7) == []


async def test_the_log_says_when_the_puzzles_post_is_turned_off_and_leaves_out_what_changed_nothing(
    room, news
):
    for puzzle in (True, False, False):
        await room.slash(room.ada, "manage announce", puzzle=puzzle)
    log = (await room.slash(room.ada, "manage log")).text
    assert re.findall(r"`puzzle` \*\*(\w+)", log) == ["off", "on", "off"]


async def test_a_server_that_added_only_the_commands_is_given_the_invite_link(room, monkeypatch, query):
    monkeypatch.setattr(room.env.bot, "_add_app_permissions", lambda *_: None)
    told = await room.slash(room.ada, "manage announce", channel=room.channel)
    assert room.env.bot.invite_link in told.text
    assert query("SELECT server FROM announcements") == []


async def test_manage_is_registered_for_servers_only(room):
    tree = room.env.bot.tree
    registered = tree.get_command("manage").to_dict(tree)
    assert (registered["contexts"], registered["integration_types"]) == ([0], [0])
