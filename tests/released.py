"""Plays on from a released format's data, by the buttons that were posted with it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tools.loopback.events import blank_message, interaction

FORMATS = Path(__file__).parent / "bot" / "formats"


def load_dump(format, database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((FORMATS / f"format_{format}.sql").read_text(encoding="utf-8"))


def posted_buttons(format, discord):
    """A function that presses one of them, by the name of its message and its label."""
    posted = json.loads((FORMATS / f"format_{format}_buttons.json").read_text(encoding="utf-8"))

    async def press(member, message, label):
        click = {"custom_id": posted[message][label], "component_type": 2}
        clicked = blank_message(str(member.server + 1))
        return await discord.send(interaction(member, click, clicked, ahead=discord.ahead))

    return press
