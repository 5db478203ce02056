"""Rate limits, refusals and broken connections. The bot outlasts each, and loses no post."""

import asyncio

import pytest
from discord.backoff import ExponentialBackoff

from bot import faults
from bot.chat.art.cards import pictures
from bot.chat.gateway import identifies
from bot.chat.replies import calls
from tests.live import end_a_tournament, live_bot
from tools.loopback.events import MANAGE_SERVER, TYPING, Member, command_data, interaction
from tools.loopback.process import in_this_process, until

ADA = Member("Ada", permissions=MANAGE_SERVER)
LIMIT_SECONDS = 1.0


@pytest.fixture
async def stand_in(monkeypatch):
    monkeypatch.setattr(identifies, "PACE_SECONDS", 0.05)
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda _: 0.05)
    async with in_this_process() as stand_in:
        yield stand_in


@pytest.fixture
async def playing(stand_in, database):
    async with live_bot(stand_in, database):
        yield


@pytest.fixture
def impatient(monkeypatch):
    """From this call on, a rate limit of `LIMIT_SECONDS` outlasts the bot's timeout."""
    return lambda: monkeypatch.setattr(calls, "CALL_SECONDS", LIMIT_SECONDS / 2)


async def identify_afresh(stand_in):
    """Ends the session, and waits for the next one, before which the bot makes a call with its token."""
    socket = stand_in.sockets.pop(0)
    await socket.send_json({"op": 9, "d": False})
    await until(lambda: stand_in.sockets, 20)


async def redraw_with_the_bots_token(stand_in):
    """Opens a table whose interaction can no longer edit it, and has Ben join from a private copy."""
    table, ben = await stand_in.slash(ADA, "table"), Member("Ben", forced_private=True)
    stand_in.refuse("PATCH", f"webhooks/*/{table.payload['token']}/*", 401, 50027)
    await stand_in.click(ben, await stand_in.slash(ben, "table"), "Join")
    await until(lambda: "Ada, Ben" in table.screen.text, 20)
    return table


@pytest.mark.slow
async def test_a_result_is_posted_once_after_a_global_rate_limit(stand_in, playing, impatient):
    limit = stand_in.limit_globally("POST", "channels/*/messages", LIMIT_SECONDS)
    await end_a_tournament(stand_in, ADA)
    impatient()
    await until(lambda: stand_in.posts, 20)
    await identify_afresh(stand_in)
    assert limit.ends_at
    assert [post.pinged for post in stand_in.posts] == [[ADA.id]]


@pytest.mark.slow
async def test_a_table_is_redrawn_after_a_global_rate_limit(stand_in, playing, impatient):
    limit = stand_in.limit_globally("PATCH", "channels/*/messages/*", LIMIT_SECONDS)
    impatient()
    await redraw_with_the_bots_token(stand_in)
    assert limit.ends_at


async def test_an_edit_with_the_bots_token_allows_no_mention(stand_in, playing):
    table = await redraw_with_the_bots_token(stand_in)
    assert table.message.allowed_mentions == {"parse": []}


@pytest.mark.slow
async def test_a_global_rate_limit_holds_up_no_reconnection_and_then_passes(stand_in, playing, impatient):
    impatient()
    await asyncio.sleep(identifies.PACE_SECONDS)
    limit = stand_in.limit_globally("GET", "gateway/bot", 2 * LIMIT_SECONDS)
    await identify_afresh(stand_in)
    assert limit.ends_at
    await redraw_with_the_bots_token(stand_in)


async def test_even_an_hours_limit_holds_up_neither_a_reconnection_nor_a_stop(stand_in, playing, impatient):
    impatient()
    await asyncio.sleep(identifies.PACE_SECONDS)
    limit = stand_in.limit_globally("GET", "gateway/bot", 3_600)
    await identify_afresh(stand_in)
    assert limit.ends_at
    assert (await stand_in.slash(ADA, "blackjack")).screen.hands


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "users/@me"), ("GET", "gateway/bot"), ("PUT", "*/commands"), ("POST", "*/emojis")],
)
async def test_a_start_outlasts_a_global_rate_limit_at_each_step(stand_in, database, impatient, method, path):
    impatient()
    limit = stand_in.limit_globally(method, path, LIMIT_SECONDS)
    async with live_bot(stand_in, database, card_art=True):
        await until(lambda: len(stand_in.emojis) == len(pictures()), 20)
    assert (bool(limit.ends_at), stand_in.syncs) == (True, 1)


@pytest.mark.parametrize(("status", "times"), [(429, 5), (403, 1)])
async def test_a_login_that_is_turned_away_is_tried_again(stand_in, database, caplog, status, times):
    stand_in.refuse("GET", "users/@me", status, times=times)
    async with live_bot(stand_in, database):
        assert (await stand_in.slash(ADA, "blackjack")).screen.hands
    assert caplog.text.count("It will try again") == 1


async def test_a_frame_that_breaks_discord_py_gets_a_new_connection(stand_in, playing, caplog):
    await stand_in.sockets.pop(0).send_str("not JSON")
    await until(lambda: stand_in.sockets, 20)
    assert (await stand_in.slash(ADA, "blackjack")).screen.hands
    assert caplog.messages.count("The connection to Discord failed. Connecting again.") == 1


async def test_a_network_that_fails_between_two_clients_is_waited_for(stand_in, playing, caplog):
    stand_in.hangs_up = True
    await stand_in.sockets.pop(0).close(code=4011)
    await until(lambda: "out of reach" in caplog.text, 20)
    stand_in.hangs_up = False
    await until(lambda: stand_in.sockets, 20)
    assert (await stand_in.slash(ADA, "blackjack")).screen.hands


async def test_late_suggestions_get_one_line_that_names_nobody(stand_in, playing, caplog):
    events = [
        interaction(ADA, command_data(ADA, name, {option: "1"}, focused=option), kind=TYPING)
        for name, option in [("blackjack", "bet"), ("settings", "timezone"), ("table", "bet")]
    ]
    caplog.clear()
    counted = faults.counts.copy()
    for event in events:
        event.mishaps = [10062]
    sending = asyncio.gather(*map(stand_in.send, events))
    await until(lambda: faults.counts["outside"] >= counted["outside"] + len(events), 20)
    sending.cancel()
    await asyncio.wait([sending])
    (line,) = caplog.text.splitlines()
    assert "Suggestions for an option were not shown" in line
    assert str(ADA.id) not in line
    assert str(ADA.server) not in line


@pytest.mark.slow
async def test_what_fell_due_while_the_machine_slept_is_posted_with_no_click(stand_in, playing):
    public = await stand_in.slash(ADA, "manage tournament")
    await stand_in.click(ADA, await stand_in.click(ADA, public, "Play"), "Bet 10")
    stand_in.ahead += 2 * 3_600
    await identify_afresh(stand_in)
    await until(lambda: stand_in.posts, 20)
    assert [post.pinged for post in stand_in.posts] == [[ADA.id]]
