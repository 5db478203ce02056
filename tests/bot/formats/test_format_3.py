"""What format 3 stores, and the buttons posted with it. Every later release must play on from them."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tools.loopback.events import MANAGE_SERVER, Member, blank_message, interaction
from tools.loopback.process import Bot, until
from tools.loopback.screen import Screen
from tools.loopback.server import Discord

HERE = Path(__file__).parent
ADA = Member("Ada", id=1, permissions=MANAGE_SERVER)
BEN, CLEO, DEE, EVE = (
    Member(name, id=number) for number, name in enumerate(["Ben", "Cleo", "Dee", "Eve"], 2)
)
DUMPED_AT = 3_471_508_915  # By Discord's clock. It is in 2080, so that the host's is never later.


@pytest.mark.process
async def test_its_game_night_plays_on_from_its_posted_buttons(tmp_path):
    posted = json.loads((HERE / "format_3_buttons.json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as db:
        db.executescript((HERE / "format_3.sql").read_text(encoding="utf-8"))

    async with Discord().serving() as discord:
        discord.ahead = DUMPED_AT - time.time()

        async def press(member, message, label):
            click = {"custom_id": posted[message][label], "component_type": 2}
            clicked = blank_message(str(member.server + 1))
            return (await discord.send(interaction(member, click, clicked, ahead=discord.ahead))).screen

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen.text

        async with Bot(discord, tmp_path).running() as bot:
            assert (await press(ADA, "classic", "Stand")).hands == ["9♦ 6♣ 5♣", "5♦ 6♦"]
            assert "Kathmandu" in await ask(ADA, "settings")
            assert "question 2 of 5\n✅⬜" in (await press(BEN, "puzzle", "Next")).text
            assert "Right!" in (await press(CLEO, "practice", "Hit")).text
            assert "Soft 18: stand against 2 to 8" in (await press(CLEO, "chart", "As text")).text
            assert "Dee (40), Cleo (40)" in (await press(CLEO, "table", "Join")).text

            assert "banned" in (await press(EVE, "tournament", "Play")).text
            assert "Stack 950" in (await press(BEN, "open entry", "Surrender")).text
            assert len((await press(CLEO, "entry", "Bet 10")).hands) == 2
            await press(ADA, "admin", "End now")
            await until(lambda: discord.posts)
            result = Screen(discord.posts[0]["components"]).text
            assert "`1st` Cleo" in result and "`2nd` Ben · **950**" in result
            prizes = "**+300** · won in a tournament\n**+100** · won in a tournament"
            assert prizes in await ask(CLEO, "balance")
            assert "**Ada** changed the chips of **Ben** by +250" in await ask(ADA, "manage log")
            assert "ok    ledger" in (await bot.cli("doctor"))[1]
