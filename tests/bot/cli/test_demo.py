import asyncio
import json

import aiohttp
import pytest

from bot.cli import demo
from bot.errors import Problem
from tools.loopback.process import until
from tools.loopback.screen import Screen


async def test_the_demo_serves_three_players_card_art_and_a_running_clock(stack, monkeypatch):
    async with demo.demo_server() as (env, preview):
        async with aiohttp.ClientSession() as session, session.get(preview.url) as page:
            assert "SimCord" in await page.text()
        ada, *friends = preview.viewers
        assert len(friends) == 2
        stack("KS QS", dealer="10H 9H")
        table = (await ada.slash(preview.channel, "table")).response
        await ada.click(table, label="Deal")
        await preview.show(table)
        assert "king_of_spades" in json.dumps((await preview.snapshot())["assets"])
        monkeypatch.setattr(demo, "SECOND", 0.001)
        clock = asyncio.create_task(demo.keep_time(env, preview))
        await until(lambda: "time ran out" in Screen(table.components).text)
        clock.cancel()
        await asyncio.wait([clock])


async def test_a_port_that_is_taken_is_named():
    async with await asyncio.start_server(print, "127.0.0.1", 0) as taken:
        with pytest.raises(Problem, match="cannot start"):
            async with demo.demo_server(taken.sockets[0].getsockname()[1]):
                pass
