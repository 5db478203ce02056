import asyncio
import re
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.chat.replies.calls import FIRST_ANSWER_CONNECTIONS
from tools.loopback.events import Member, interaction
from tools.loopback.process import until


async def restart_after_first_answer(bot, clicks):
    """Kills the bot while the other clicks are still under way."""
    sent = [asyncio.create_task(click) for click in clicks]
    await asyncio.wait(sent, return_when=asyncio.FIRST_COMPLETED)
    await bot.stop(signal.SIGKILL)
    for task in sent:
        task.cancel()
    await bot.start()


@pytest.mark.both_databases
async def test_a_kill_in_mid_play_loses_and_doubles_nothing(bot, discord, low_hand, held):
    players = [await low_hand() for _ in range(30)]
    hits = [discord.click_event(member, hand, "Hit") for member, hand in players]
    await restart_after_first_answer(bot, map(discord.send, hits))
    for (member, hand), hit in zip(players, hits, strict=True):
        if not hit.message:
            await discord.click(member, hand, "Hit")
        assert await held(member) == 3
    assert discord.syncs == 1


async def test_a_kill_and_repeated_clicks_count_a_hand_towards_its_badge_once(bot, discord, low_hand):
    players = [await low_hand() for _ in range(30)]
    repeats = [[discord.click_event(member, hand, "Stand") for _ in range(2)] for member, hand in players]
    await restart_after_first_answer(bot, [discord.click(member, hand, "Stand") for member, hand in players])
    for (member, _hand), clicks in zip(players, repeats, strict=True):
        await asyncio.gather(*map(discord.send, clicks))
        badges = await discord.click(member, await discord.slash(member, "stats"), "Badges")
        assert "10 hands played · 1 of 10" in badges.screen.text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_finishes_the_clicks_in_flight(bot, discord, low_hand, how):
    member, hand = await low_hand()
    hit = discord.click_event(member, hand, "Hit")
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        sent = asyncio.create_task(discord.send(hit))
        await until(lambda: hit.deferred)
        stopped = asyncio.create_task(bot.stop(how))
        await until(lambda: "Stopping" in bot.log)
        assert "restarting" in (await discord.slash(member, "blackjack")).screen.text
    assert await stopped == 0
    assert len((await sent).screen.hands[1].split()) == 3


@pytest.mark.shorten(patience=2.5)
async def test_a_locked_database_makes_clicks_wait_and_then_tells_them(bot, discord, low_hand, held):
    players = [await low_hand() for _ in range(3)]
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        told = await asyncio.gather(*(discord.click(member, hand, "Hit") for member, hand in players))
    assert all(answer.screen.private and "hand is safe" in answer.screen.text for answer in told)
    assert bot.log.count("database is locked") == 1
    assert [await held(member) for member, _ in players] == [2, 2, 2]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_disk_that_takes_no_more(bot, discord, low_hand, held):
    member, hand = await low_hand()
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    for _ in range(3):
        assert "hand is safe" in (await discord.click(member, hand, "Hit")).screen.text
    assert "Longest win streaks" in (await discord.slash(member, "highscores")).screen.text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert await held(member) == 2
    await discord.click(member, hand, "Hit")
    assert await held(member) == 3
    assert bot.log.count("Cannot use the database") == 1


@pytest.mark.shorten(call=3)
async def test_whatever_discord_does_with_a_reply_the_move_counts_once(bot, discord, low_hand, held):
    async def suffer(mishaps):
        member, hand = await low_hand()
        hit = discord.click_event(member, hand, "Hit")
        hit.mishaps = list(mishaps)
        if not (await discord.send(hit)).message:
            await discord.click(member, hand, "Hit")
        return bool(hit.message), await held(member)

    retried, lost = [[500], [429], ["drop"]], [[503] * 5, [10062], [10062], [40060], ["drop"] * 2]
    assert await asyncio.gather(*map(suffer, retried + lost)) == [(True, 3)] * 3 + [(False, 3)] * 5
    await until(lambda: "kept failing" in bot.log)
    for cause in ("code 10062", "code 40060", "ServerDisconnectedError", "kept failing"):
        assert bot.log.count(cause) == 1


@pytest.mark.shorten(call=5)
async def test_a_click_that_finds_no_connection_to_show_it_is_not_applied(bot, discord, low_hand, held):
    member, hand = await low_hand()
    hogs = [discord.slash_event(member, "rules") for _ in range(FIRST_ANSWER_CONNECTIONS)]
    for hog in hogs:
        hog.mishaps = [503] * 5
    hogging = asyncio.gather(*map(discord.send, hogs))
    await until(lambda: all(len(hog.mishaps) < 5 for hog in hogs))
    hit = discord.click_event(member, hand, "Hit")
    hit.mishaps = [10062]
    await asyncio.gather(discord.send(hit), hogging)
    await until(lambda: "so it was not applied" in bot.log and "kept failing" in bot.log)
    assert (hit.message, await held(member)) == (None, 2)


async def test_an_event_that_arrives_twice_counts_once(bot, discord, low_hand, held):
    member, hand = await low_hand()
    await discord.send(discord.click_event(member, hand, "Hit"), times=2)
    assert await held(member) == 3


async def test_play_goes_on_after_the_gateway_resumes(bot, discord, low_hand, held):
    member, hand = await low_hand()
    await discord.sockets.pop(0).close(code=4000)
    await until(lambda: discord.sockets)
    await discord.click(member, hand, "Hit")
    assert (discord.resumes, await held(member)) == (1, 3)


async def test_ids_that_are_malformed_or_from_elsewhere_are_refused(bot, discord, low_hand, held):
    member, hand = await low_hand()
    hit = hand.screen.buttons["Hit"]
    bad = [
        "",
        "hit",
        hit.replace("bj1", "bj2"),
        hit + ":1",
        "bj1:fold:1:0",
        "bj1:hit:-1:0",
        f"bj1:hit:{2**63}:0",
    ]
    abroad = Member(member.name, 5 << 22, member.id)
    for who, custom_id in [*((member, custom_id) for custom_id in bad), (abroad, hit)]:
        answer = await discord.send(
            interaction(who, {"custom_id": custom_id, "component_type": 2}, hand.message)
        )
        assert answer.screen.private
        assert "/blackjack" in answer.screen.text
    assert await held(member) == 2
    assert bot.log.count("malformed") == 1
    assert "hand is safe" in (await discord.slash(member, "roulette")).screen.text


@pytest.mark.shorten(pace=0.2, backoff=0.1)
async def test_the_bot_shards_itself_when_discord_says_to(bot, discord, low_hand, held):
    member, hand = await low_hand(server=1 << 22)
    discord.shards = 2
    await discord.sockets.pop(0).close(code=4011)
    await until(lambda: len(discord.sockets) == 2)
    await discord.click(member, hand, "Hit")
    on_the_other_shard, _ = await low_hand(server=2 << 22)
    assert (await held(member), await held(on_the_other_shard)) == (3, 2)


async def test_players_who_are_answered_at_once_each_get_their_own_hand(bot, discord):
    members = [Member(f"Player{number}") for number in range(100)]
    hands = await asyncio.gather(*(discord.slash(member, "blackjack") for member in members))
    for member, hand in zip(members, hands, strict=True):
        assert f"\n{member.name} ·" in hand.screen.text
        (number,) = {id.split(":")[2] for id in hand.screen.buttons.values()}
        assert re.search(rf"Hand #{number}\b", hand.screen.text)
