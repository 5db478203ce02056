"""What the first release stored and posted. Every later release must play on from them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tools.loopback.events import Member, blank_message, interaction
from tools.loopback.process import Bot
from tools.loopback.server import Discord

HERE = Path(__file__).parent
ADA, BEN, CLEO = (Member(name, id=number) for number, name in enumerate(["Ada", "Ben", "Cleo"], 1))


@pytest.mark.process
async def test_its_rounds_play_on_from_their_posted_buttons(tmp_path):
    posted = json.loads((HERE / "format_1_buttons.json").read_text(encoding="utf-8"))
    (tmp_path / "config.toml").write_text("keep_days = 36500")
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as db:
        db.executescript((HERE / "format_1.sql").read_text(encoding="utf-8"))

    async with Discord().serving() as discord, Bot(discord, tmp_path).running() as bot:

        async def press(member, message, label):
            click = {"custom_id": posted[message][label], "component_type": 2}
            return await discord.send(interaction(member, click, blank_message(str(member.server + 1))))

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen

        assert "Well played" in (await press(ADA, "won", "Review")).screen.text
        assert (await press(ADA, "won", "Play again")).screen.hands == ["Q♥", "2♥ 3♣ 7♥"]
        classic = (await press(ADA, "classic", "Stand")).screen
        assert (classic.hands, classic.figure("Streak")) == (["Q♥ 7♣", "2♥ 3♣ 7♥"], 0)

        casino = (await discord.click(BEN, await press(BEN, "casino", "Stand"), "Stand")).screen
        assert (casino.hands, casino.figure("Chips")) == (["6♥ J♣ Q♦", "8♠ 4♠", "8♦ 2♦"], 1_450)

        assert (await press(CLEO, "table", "Stand")).screen.private
        table = await press(ADA, "table", "Stand")
        assert table.screen.hands == ["9♥ 9♥", "10♦ J♣", "10♣ 9♦"]
        assert "Ben" in (await discord.click(BEN, table, "Join")).screen.text
        assert "(1 of 6 seats): Ben" in (await press(ADA, "table", "Leave")).screen.text

        proof = await ask(BEN, "verify", hand=4)
        assert (proof.hands, "№ lucky" in proof.text) == (["K♠ 10♥", "10♣ K♥", "10♣ K♠ K♥ 10♥"], True)
        assert (await ask(BEN, "highscores")).text.endswith("`1st` Ada · **1**")
        chips = (await ask(BEN, "highscores", board="chips")).text
        assert "Ben · **1,450**\n`2nd` Cleo · **1,050**\n`3rd` Ada · **1,050**" in chips
        assert "1 win, 0 draws, 1 loss" in (await ask(ADA, "stats")).text
        assert "250 daily chips" in (await ask(CLEO, "daily")).text
        assert "ok    ledger" in (await bot.cli("doctor"))[1]
