import asyncio
import re

import discord
import pytest

from bot.games.clock import DAY, HOUR, Calendar
from tests.live import live_bot
from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import in_this_process

LOBBY = ["Deal", "Play the puzzle", "Daily chips", "Open a table", "Tournament", "High scores"]


@pytest.fixture
async def overview(room):
    return await room.slash(room.ada, "manage setup")


async def until_sunday(room, hour=0):
    now = room.env.now().timestamp()
    room.env.backend.advance_clock(Calendar().week_end(Calendar().week(now)) - DAY + hour * HOUR - now)
    await room.env.advance_time(2)


def sent(room):
    return [r.json for r in room.env.http_requests if r.method == "POST" and "/channels/" in r.path]


async def test_two_taps_post_a_lobby_and_turn_everything_on(room, overview):
    assert (overview.private, list(overview.buttons)) == (True, ["Set up here"])
    assert overview.text.count(": off") == 3
    assert re.search(r"start at <t:\d+:t>.*UTC.*</settings:\d+>", overview.markup)
    await room.press(room.ada, overview, "Set up here")
    assert overview.text.startswith("**All set.**")
    assert overview.text.count(f"<#{room.channel.id}>") == 3
    assert list(overview.buttons) == ["Stop the posts", "Stop the weekly tournament", "Set up here"]
    assert [list(post.buttons) for post in room.posts()] == [LOBBY]
    assert "next weekly tournament starts" in (await room.slash(room.ben, "tournament")).text


async def test_each_overview_posts_one_lobby_and_moves_everything(room, overview):
    await room.press(room.ada, overview, "Set up here")
    await room.restart(card_art=False)
    await room.press(room.ada, overview, "Set up here")
    first, room.channel = room.channel, room.server.create_text_channel("games")
    moved = await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    assert (len(room.posts(first)), len(room.posts())) == (1, 1)
    assert moved.text.count(f"<#{room.channel.id}>") == 3
    assert (await room.slash(room.ada, "manage log")).text.count("set the game up") == 2


async def test_two_taps_on_set_up_here_at_once_send_one_lobby(database, monkeypatch):
    async with in_this_process() as stand_in, live_bot(stand_in, database):
        sent, post = [], stand_in._post
        monkeypatch.setattr(stand_in, "_post", lambda *request: sent.append(request) or post(*request))
        ada = Member("Ada", permissions=MANAGE_SERVER)
        overview = await stand_in.slash(ada, "manage setup")
        taps = await asyncio.gather(*(stand_in.click(ada, overview, "Set up here") for _ in range(2)))
    assert len(sent) == 1
    assert all(tap.screen.text.startswith("**All set.**") for tap in taps)


async def test_no_button_moves_under_a_second_tap(room, overview):
    assert overview.rows[-1] == ["Set up here"]
    await room.press(room.ada, overview, "Set up here")
    rows = overview.rows
    assert rows[-1] == ["Set up here"]
    await room.press(room.ada, overview, "Stop the weekly tournament")
    assert (overview.rows, list(overview.buttons)) == (rows, ["Stop the posts", "Set up here"])
    await room.press(room.ada, overview, "Stop the posts")
    assert (overview.rows, list(overview.buttons), overview.text.count(": off")) == (rows, ["Set up here"], 3)


async def test_only_an_admin_or_a_moderator_may_set_up(room, query):
    role = room.server.create_role("Dealers")
    dee = room.server.add_member(room.env.create_user("Dee"), roles=[role])
    await room.slash(room.ada, "manage moderators", role=role)
    (manage,) = [command for command in await room.env.bot.tree.fetch_commands() if command.name == "manage"]
    room.server.set_command_permissions(manage, {dee: True})
    overview = await room.slash(dee, "manage setup")
    await room.slash(room.ada, "manage ban", player=dee)
    assert "banned" in (await room.press(dee, overview, "Set up here")).text
    assert room.posts() == query("SELECT server FROM weekly_tournaments") == []
    await room.slash(room.ada, "manage unban", player=dee)
    assert "All set" in (await room.press(dee, overview, "Set up here")).text


async def test_where_the_bot_may_not_post_nothing_changes(room, overview, monkeypatch, query):
    monkeypatch.setattr(discord.Interaction, "app_permissions", discord.Permissions(view_channel=True))
    told = await room.press(room.ada, overview, "Set up here")
    assert "Give it View Channel and Send Messages" in told.text
    assert sent(room) == query("SELECT server FROM announcements") == []


@pytest.mark.parametrize(("status", "code", "advice"), [(403, 50001, "oauth2/authorize"), (503, 0, "again")])
async def test_if_discord_does_not_take_the_lobby_nothing_changes(
    room, overview, query, status, code, advice
):
    room.env.inject_error("POST", "/channels/*", status=status, code=code)
    assert advice in (await room.press(room.ada, overview, "Set up here")).text
    assert query("SELECT server FROM announcements") == query("SELECT server FROM weekly_tournaments") == []
    await room.press(room.ada, overview, "Set up here")
    assert len(room.posts()) == 1


async def test_a_sunday_from_the_opening_post_to_the_crown(room, overview, stack):
    await room.press(room.ada, overview, "Set up here")
    await until_sunday(room)
    opening = room.latest_post()
    assert "10 hands" in opening.text
    assert "**1,000 chips**" in opening.text
    assert not [request for request in room.env.http_requests if request.method == "PATCH"]
    for _ in range(2):
        stack("AS KS", dealer="10H 9H")
    assert "tournament is open" in (await room.slash(room.cleo, "blackjack")).text
    await room.press(room.ben, opening, "Play", "Bet 100")
    stopped = await room.press(
        room.ada, await room.slash(room.ada, "manage setup"), "Stop the weekly tournament"
    )
    assert "tournament is open" in stopped.text
    assert "Entered: **1**" in opening.text
    room.env.backend.advance_clock(DAY + HOUR)
    await room.env.advance_time(12)
    assert "has ended" in opening.text
    week = room.posts()[-1].text
    assert re.search(r"(?s)week's winners.*`1st` Cleo · \*\*1\*\*.*Tournament winners\*\*\nBen\n", week)
    pinged = [post["allowed_mentions"].get("users", []) for post in sent(room)]
    assert pinged == [[], [], [room.ben.id], [room.cleo.id]]
    hands = [await room.slash(member, "blackjack") for member in (room.ada, room.ben, room.cleo)]
    assert ["👑" in hand.text for hand in hands] == [False, True, True]


@pytest.mark.parametrize(("code", "why"), [(50013, "Send Messages"), (10003, "has been deleted")])
async def test_the_overview_says_that_the_channel_is_lost_and_how_to_mend_it(room, overview, code, why):
    await room.press(room.ada, overview, "Set up here")
    room.env.inject_error("POST", "/channels/*", status=403, code=code)
    await until_sunday(room)
    assert "No tournament is open" in (await room.slash(room.ben, "tournament")).text
    overview = await room.slash(room.ada, "manage setup")
    assert re.match(f"(?s)..⚠️ The bot has stopped posting.*{why}.*press ..Set up here", overview.text)
    await room.press(room.ada, overview, "Set up here")
    await room.env.advance_time(2)
    assert "⚠️" not in overview.text
    assert "The weekly tournament" in room.posts()[-1].text


async def test_the_result_of_an_open_weekly_tournament_follows_a_move(room, overview, stack):
    await room.press(room.ada, overview, "Set up here")
    await until_sunday(room)
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, room.latest_post(), "Play", "Bet 10")
    room.channel = room.server.create_text_channel("games")
    await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    room.env.backend.advance_clock(DAY)
    await room.env.advance_time(12)
    assert ["`1st` Ben" in post.text for post in room.posts()] == [False, True]


async def test_an_admin_with_no_posts_on_gets_one_tip_and_a_line_in_help(room, stack):
    async def has_tip(member):
        stack("AS KS", dealer="10H 9H")
        return "/manage setup" in (await room.slash(member, "blackjack")).text

    assert [await has_tip(member) for member in (room.ben, room.ada, room.ada)] == [False, True, False]
    assert "game**\nStart with `/manage setup`" in (await room.slash(room.ada, "help")).text
    await room.slash(room.ada, "manage announce", channel=room.channel)
    assert "Start with" not in (await room.slash(room.ada, "help")).text
    admins = room.server.create_role("Owners", permissions=discord.Permissions(manage_guild=True))
    assert not await has_tip(room.server.add_member(room.env.create_user("Dee"), roles=[admins]))


@pytest.fixture
async def lobby(room, overview):
    await room.press(room.ada, overview, "Set up here")
    return room.latest_post()


async def test_each_of_the_lobbys_buttons_runs_its_command_in_a_new_message(room, lobby, stack):
    before = lobby.text
    await room.restart(card_art=False)
    stack("KS QS", dealer="10H 9H")
    seen = {label: await room.press(room.ben, lobby, label) for label in LOBBY}
    assert [label for label in LOBBY if not seen[label].private] == ["Deal", "Open a table", "High scores"]
    assert "Stand" in seen["Deal"].buttons
    assert seen["Daily chips"].figure("Chips") > 1_000
    assert "Ben" in seen["Open a table"].text
    for label, command in [
        ("Play the puzzle", "puzzle"),
        ("Tournament", "tournament"),
        ("High scores", "highscores"),
    ]:
        assert seen[label].text == (await room.slash(room.ben, command)).text
    await room.env.advance_time(600)  # The table closes, and its message is redrawn.
    assert (lobby.text, list(lobby.buttons)) == (before, LOBBY)


async def test_a_slow_answer_from_the_lobby_leaves_the_lobby_alone(room, lobby, monkeypatch):
    monkeypatch.setattr("bot.chat.replies.responder.DEFER_AFTER_SECONDS", -1)
    table = await room.press(room.ben, lobby, "Open a table")
    monkeypatch.undo()
    await room.press(room.cleo, lobby, "Open a table")
    assert "Cleo" in room.posts()[-1].text
    assert not table.buttons
    assert list(lobby.buttons) == LOBBY


async def test_the_lobby_is_in_the_servers_language(room):
    await room.slash(room.ada, "settings", language="de")
    await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    assert "Deal" not in room.latest_post().buttons


async def test_chips_are_bet_from_the_lobby_without_typing_and_a_second_tap_stakes_nothing(
    room, overview, stack
):
    await room.press(room.ada, overview, "Set up here")
    daily = await room.press(room.ben, room.latest_post(), "Daily chips")
    stack("AS KS", dealer="10H 9H")
    for _tap in range(2):
        hand = await room.press(room.ben, daily, "Bet 10")
        assert (hand.private, hand.figure("Chips")) == (False, 1_515)


async def test_a_refused_result_follows_set_up_here_to_another_channel(room, stack):
    public = await room.slash(room.ada, "manage tournament", minutes=5)
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, public, "Play", "Bet 10")
    room.env.inject_error("POST", f"/channels/{room.channel.id}/*", status=404, code=10003, times=100)
    room.env.backend.advance_clock(300)
    await room.env.advance_time(12)
    room.channel = room.server.create_text_channel("games")
    overview = await room.slash(room.ada, "manage setup")
    assert "To go on, press **Set up here**" in overview.text
    await room.press(room.ada, overview, "Set up here")
    await room.env.advance_time(40)
    assert "The tournament's result" in room.posts()[-1].text


async def test_the_overview_says_truly_when_the_next_one_starts(room, overview):
    def next_start(seen):
        return int(re.search(r"next weekly tournament starts <t:(\d+)", seen.markup)[1])

    usual = next_start(await room.press(room.ada, overview, "Set up here"))
    await room.slash(room.ada, "manage tournament", minutes=10_080)
    assert next_start(await room.slash(room.ada, "manage setup")) == usual + 7 * DAY


async def test_set_up_on_a_sunday_says_that_it_starts_in_a_moment(room):
    await until_sunday(room, 3)
    overview = await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    assert "starts in a moment" in overview.text


async def test_end_now_names_the_channel_to_which_the_weekly_one_has_moved(room, overview):
    await room.press(room.ada, overview, "Set up here")
    await until_sunday(room)
    room.channel = room.server.create_text_channel("games")
    await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    ended = await room.press(room.ada, await room.slash(room.ada, "manage tournament"), "End now")
    assert f"<#{room.channel.id}>" in ended.text
