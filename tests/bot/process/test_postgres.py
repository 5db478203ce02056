"""What only real processes on PostgreSQL can show."""

import asyncio
import random
import signal
import sys
from collections import Counter
from contextlib import nullcontext
from itertools import pairwise

import pytest

from bot.chat.art.cards import pictures
from tools.loopback.events import Member
from tools.loopback.postgres import query
from tools.loopback.process import Bot, until

PLAYERS, CRASHES, ANSWERS_BETWEEN_CRASHES = 24, 2, 150
PACE = 1.0  # Between identifies.
RUN = """
from bot import cli, store
from bot.chat.gateway import identifies
identifies.PACE_SECONDS, store.commits.PATIENCE_SECONDS = {pace}, {patience}
cli.main(["run"])"""


@pytest.fixture
def bot_on(discord, tmp_path):
    """Makes a process for a URL. None may log a traceback or the password."""
    bots = []

    def bot_on(url, patience=10):
        bots.append(Bot(discord, tmp_path, [sys.executable, "-c", RUN.format(pace=PACE, patience=patience)]))
        bots[-1].environment["BLACKJACK_DATABASE"] = url
        return bots[-1]

    yield bot_on
    for bot in bots:
        assert "Traceback" not in bot.log
        assert "sleeve" not in bot.log


@pytest.fixture(params=["direct", "pooled"])
def url(request, own_postgres):
    url = own_postgres.new_database()
    with own_postgres.pooled(url) if request.param == "pooled" else nullcontext(url) as url:
        yield url


async def test_two_processes_get_every_event_through_crashes_and_each_move_is_stored_once(
    own_postgres, url, bot_on, discord, tmp_path
):
    (tmp_path / "config.toml").write_text("card_art = false\nstarting_chips = 100000")
    deals, moves, answers, over = Counter(), Counter(), [], asyncio.Event()

    async def shown(request):
        exchange = await request
        assert exchange.message, "An interaction got no answer."
        assert not exchange.screen.private, exchange.screen.text
        answers.append(exchange)
        return exchange

    async def play(member, bet):
        choices = random.Random(member.name)
        while not over.is_set():
            hand = await shown(discord.slash(member, "blackjack", **bet))
            deals[member.id] += 1
            while offered := [
                move for move in ("Hit", "Stand", "No insurance") if move in hand.screen.buttons
            ]:
                hand = await shown(discord.click(member, hand, choices.choice(offered)))
                moves[member.id] += 1

    async def play_a_while():
        enough = len(answers) + ANSWERS_BETWEEN_CRASHES
        await until(lambda: len(answers) >= enough)

    async with bot_on(url).running(), bot_on(url).running(), asyncio.TaskGroup() as players:
        for number in range(PLAYERS):
            member = Member(f"Player {number}", (1 + number % 3) << 22)
            players.create_task(play(member, {"bet": 10} if number % 2 else {}))
        for _ in range(CRASHES):
            await play_a_while()
            await asyncio.to_thread(own_postgres.crash)
            await asyncio.to_thread(own_postgres.start)
        await play_a_while()
        over.set()

    stored = query(
        url,
        """SELECT "user", count(*), sum(json_array_length(moves::json))
        FROM rounds JOIN seats ON seats.round = rounds.id GROUP BY 1""",
    )
    assert {user: count for user, count, _ in stored} == deals
    assert Counter({user: count for user, _, count in stored}) == moves
    assert dict(query(url, 'SELECT "user", wins + draws + losses FROM tallies')) == deals
    balances = dict(query(url, 'SELECT "user", chips FROM players WHERE chips IS NOT NULL'))
    assert balances == dict(query(url, 'SELECT "user", sum(amount) FROM ledger GROUP BY 1'))
    assert len(balances) == PLAYERS // 2


async def test_in_a_long_outage_players_are_told_that_their_hand_is_safe(
    own_postgres, bot_on, discord, low_hand, held
):
    async with bot_on(own_postgres.new_database(), patience=1).running() as bot:
        member, hand = await low_hand()
        await asyncio.to_thread(own_postgres.crash)
        assert "hand is safe" in (await discord.click(member, hand, "Hit")).screen.text
        assert "FAIL  database: Cannot reach postgresql://127.0.0.1" in (await bot.cli("doctor"))[1]
        await asyncio.to_thread(own_postgres.start)
        assert await held(member) == 2
        await discord.click(member, hand, "Hit")
        assert await held(member) == 3
    assert "Cannot use the database postgresql://127.0.0.1" in bot.log


@pytest.fixture
def pooled_url(postgres, empty_url):
    with postgres.pooled(empty_url) as url:
        yield url


async def test_through_a_pooler_two_processes_set_up_once_and_a_restart_drops_no_command(
    pooled_url, bot_on, discord
):
    old, new, restarted = (bot_on(pooled_url) for _ in range(3))
    assert "ok    database: postgresql://127.0.0.1" in (report := (await old.cli("doctor"))[1])
    assert "may make its tables there\nok    ledger" in report
    answers = []

    async def play():
        while old.process.returncode is None or len(answers) < 50:
            answers.append(await discord.slash(Member("Ada"), "blackjack"))

    try:
        await asyncio.gather(old.launch(), new.launch())
        await until(lambda: len(discord.sessions) == 2 and len(discord.emojis) == len(pictures()))
        playing = asyncio.gather(*(play() for _ in range(5)))
        await until(lambda: len(answers) >= 10)
        assert await old.stop(signal.SIGTERM) == 0
        await playing
        assert await new.stop(signal.SIGTERM) == 0
        assert query(pooled_url, "SELECT name FROM leases") == []
        assert query(pooled_url, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []
        async with restarted.running():
            answers.append(await discord.slash(Member("Ada"), "blackjack"))
    finally:
        await asyncio.gather(old.stop(), new.stop())
    assert all(answer.message and answer.screen.hands for answer in answers)
    assert query(pooled_url, "SELECT count(*) FROM rounds") == [(len(answers),)]
    assert discord.syncs == 1
    assert (old.log + new.log).count("It is new") == 1
    assert all(b.at - a.at > PACE * 0.8 for a, b in pairwise(discord.identifies[:2]))
