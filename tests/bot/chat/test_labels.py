import discord
import pytest

from bot.chat.language.words import _, speaking


@pytest.fixture
async def french(room):
    """The server is set to French, and its players use Discord in Portuguese."""
    await room.slash(room.ada, "settings", language="fr")
    room.env.bot.locale = discord.Locale.brazil_portuguese
    with speaking("fr"):
        return {english: _(english) for english in ("Hit", "Stand", "Join", "Deal", "Change bet")}


async def test_a_hint_and_a_refusal_name_the_labels_that_are_on_the_screen(room, stack, french):
    stack("KS 6S", dealer="10H 9H")
    table = await room.press(room.ada, await room.slash(room.ada, "table"), french["Deal"])
    hint = await room.press(room.ada, table, table.rows[0][2])
    assert f"**{french['Hit']}**" in hint.text
    assert f"**{french['Stand']}**" in hint.text
    assert french["Join"] in (await room.press(room.ben, table, french["Hit"])).text


async def test_the_servers_word_for_all_is_read_too(room, french):
    table = await room.slash(room.ada, "table")
    await room.submit(room.ada, await room.ada.click(table.message, label=french["Change bet"]), "tout")
    assert "Ada (1\u202f000)" in table.text.replace("\xa0", "\u202f")
