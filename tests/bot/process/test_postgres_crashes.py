"""Two real processes get every event, as when both hold the same shard, and PostgreSQL crashes under them."""

import asyncio
import random
from collections import Counter

from tools.loopback.events import Member
from tools.loopback.postgres import query
from tools.loopback.process import Bot, until

PLAYERS, CRASHES, ANSWERS_BETWEEN_CRASHES = 24, 2, 150


async def test_each_move_is_stored_once_and_every_ledger_balances(own_postgres, discord, tmp_path):
    url = own_postgres.new_database()
    (tmp_path / "config.toml").write_text("card_art = false\nstarting_chips = 100000")
    bots = [Bot(discord, tmp_path) for _ in range(2)]
    for bot in bots:
        bot.environment["BLACKJACK_DATABASE"] = url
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

    async with bots[0].running(), bots[1].running(), asyncio.TaskGroup() as players:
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
    for bot in bots:
        assert "Traceback" not in bot.log
        assert "sleeve" not in bot.log
