import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from bot.cli import demo
from bot.errors import Problem
from tools.loopback.process import until
from tools.loopback.screen import Screen


class Browser:
    """Asks of the demo's server what its page would."""

    def __init__(self, session):
        self.session, self.sequence = session, 0

    async def call(self, method, path, body=None):
        async with self.session.request(method, path, json=body, raise_for_status=True) as answer:
            return await answer.json()

    async def open(self):
        self.state = await self.call("POST", "/api/pages", {})
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def look(self):
        self.state = await self.call("GET", "/api/state")
        return self.state["messages"][self.state["timeline"][-1]]

    async def press(self, label):
        """Presses a button of the newest message, as the page last saw it."""
        newest = self.state["timeline"][-1]
        row = self.state["messages"][newest]["components"][0]["components"]
        (button,) = [b for part in row for b in part.get("components", []) if b["label"] == label]
        self.sequence += 1
        click = {
            "protocol_version": 3,
            "kind": "click",
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
            "target_id": newest,
            "control_key": button["control_key"],
        }
        assert (await self.call("POST", "/api/action", click))["settlement"] == "settled"
        return json.dumps(await self.look())


@asynccontextmanager
async def visit():
    async with demo.demo_server() as page:
        address, capability = page.url.split("#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability}) as session:
            browser = Browser(session)
            await browser.open()
            yield page, browser


async def test_one_tap_shows_a_hand_even_while_the_clock_moves(stack):
    async with visit() as (page, browser):
        assert abs(page.env.now() - datetime.now(UTC)) < timedelta(minutes=1)
        assert len(page.viewers) == 3
        assert '{"type": "command"' in json.dumps(await browser.look())
        stack("KS QS", dealer="10H 9H")
        _, hand = await asyncio.gather(page.pass_time(60), browser.press("Deal"))
        assert "Stand" in hand
        assert "king_of_spades" in json.dumps(browser.state["assets"])
        assert browser.state["targetId"] == browser.state["timeline"][1]  # The page scrolls to it.


async def test_a_turn_shows_its_true_time_and_runs_out_then(stack, monkeypatch):
    monkeypatch.setattr(demo, "TICK_SECONDS", 0.001)
    async with visit() as (page, browser):
        stack("KS QS", dealer="10H 9H")
        await page.pass_time(2)  # The bot restarts every table's time just after it connects.
        table = (await page.viewers[0].slash(page.channel, "table")).response
        await page.refresh()
        await browser.look()
        await page.pass_time(5)
        (deadline,) = set(re.findall(r"<t:(\d+):R>", await browser.press("Deal")))
        shown_at = datetime.fromisoformat(browser.state["profile"]["presentationTime"])
        assert int(deadline) - shown_at.timestamp() == pytest.approx(30, abs=1.5)

        now = shown_at + timedelta(seconds=28)
        clock = asyncio.create_task(page.keep_time(lambda: now))
        await until(lambda: page.env.now() >= now)
        assert "👉" in Screen(table.components).text
        now += timedelta(seconds=4)
        await until(lambda: page.env.now() >= now)
        await page.pass_time(0)  # Waits for the tick.
        clock.cancel()
        await asyncio.wait([clock])
        assert "time ran out" in json.dumps(await browser.look())


async def test_a_tournament_counts_its_players_and_posts_its_result(stack):
    async with visit() as (page, browser):
        public = (await page.viewers[0].slash(page.channel, "manage tournament", minutes=5)).response
        await page.refresh()
        await browser.look()
        await browser.press("Play")
        stack("AS KS", dealer="10H 9H")
        await browser.press("Bet 100")
        await page.pass_time(295)
        assert "Ada" in Screen(public.components).text
        assert "1,150" in json.dumps(entry := await browser.look())
        await page.pass_time(10)
        assert "1,150" in json.dumps(result := await browser.look())
        assert result["id"] != entry["id"]


async def test_a_port_that_is_taken_is_named():
    async with await asyncio.start_server(print, "127.0.0.1", 0) as taken:
        with pytest.raises(Problem, match="cannot start"):
            async with demo.demo_server(taken.sockets[0].getsockname()[1]):
                pass


async def test_it_opens_with_the_lobby():
    async with visit() as (_, browser):
        assert "daily chips" in await browser.press("Daily chips")


async def test_it_starts_on_a_machine_too_busy_to_do_so_in_five_seconds(monkeypatch):
    loop, upload = asyncio.get_running_loop(), demo.SimulatedBot.create_application_emoji
    real_time, lost = loop.time, []
    monkeypatch.setattr(loop, "time", lambda: real_time() + 6 * bool(lost))

    async def slow_upload(*args, **options):
        await asyncio.to_thread(lost.append, True)
        return await upload(*args, **options)

    monkeypatch.setattr(demo.SimulatedBot, "create_application_emoji", slow_upload)
    async with visit() as (_, browser):
        assert lost
        assert "Deal" in json.dumps(await browser.look())
