"""The players use Discord in Portuguese, but some of the messages that they see are in French."""

import discord
import pytest

from bot.chat.language.words import _, speaking
from bot.games import screens
from bot.store import DatabaseUnavailable

BUTTONS = [
    "Hit",
    "Stand",
    "Double",
    "Split",
    "Surrender",
    "Insure",
    "Hint",
    "Review",
    "Join",
    "Deal",
    "Change bet",
    "Play",
]


def labels(locale):
    with speaking(locale):
        return {english: _(english) for english in BUTTONS}


FRENCH, PORTUGUESE = labels("fr"), labels("pt-BR")


@pytest.fixture
async def french_server(room):
    await room.slash(room.ada, "settings", language="fr")
    room.env.bot.locale = discord.Locale.brazil_portuguese


@pytest.fixture(params=["by the setting", "by its opener"])
async def french_table(request, room):
    if request.param == "by the setting":
        await room.slash(room.ada, "settings", language="fr")
    else:
        room.env.bot.locale = discord.Locale.french
    table = await room.slash(room.ada, "table")
    room.env.bot.locale = discord.Locale.brazil_portuguese
    return table


def check_names(seen, on_screen, *buttons):
    other = PORTUGUESE if on_screen is FRENCH else FRENCH
    for button in buttons:
        assert on_screen[button] in seen.text
        assert other[button] not in seen.text


async def type_bet(room, seen, on_screen, typed):
    return await room.submit(
        room.ada, await room.ada.click(seen.message, label=on_screen["Change bet"]), typed
    )


async def test_a_solo_hands_buttons_are_named_in_the_servers_language(room, stack, french_server):
    check_names(await room.slash(room.ada, "blackjack", bet=1), FRENCH, "Change bet")
    stack("5S 6S", dealer="6H 9H")
    hand = await room.slash(room.ada, "blackjack", bet=10)
    check_names(await room.press(room.ada, hand, FRENCH["Hint"]), FRENCH, "Hit", "Stand", "Double")
    # The finished hand no longer has a Double button.
    review = await room.press(room.ada, hand, FRENCH["Stand"], FRENCH["Review"])
    check_names(review, FRENCH, "Stand", "Double")
    assert "você" in review.text
    check_names(await type_bet(room, hand, FRENCH, "?"), FRENCH, "Change bet")


async def test_the_rules_and_the_chart_name_a_solo_hands_buttons(room, french_server):
    moves = "Hit", "Stand", "Double", "Split", "Surrender"
    check_names(await room.slash(room.ada, "rules"), FRENCH, *moves, "Insure", "Hint")
    check_names(await room.slash(room.ada, "chart", game="casino"), FRENCH, *moves)


async def test_a_tables_buttons_are_named_in_its_language(room, stack, french_table):
    check_names(await room.slash(room.ada, "table", bet=1), FRENCH, "Change bet")
    for typed in ("?", "1"):
        check_names(await type_bet(room, french_table, FRENCH, typed), FRENCH, "Change bet")
    check_names(await room.press(room.ben, french_table, FRENCH["Deal"]), FRENCH, "Join")
    stack("KS 6S", dealer="10H 9H")
    await room.press(room.ada, french_table, FRENCH["Deal"])
    check_names(await room.press(room.ada, french_table, FRENCH["Hint"]), FRENCH, "Hit", "Stand")
    check_names(await room.press(room.ben, french_table, FRENCH["Hit"]), FRENCH, "Join")
    review = await room.press(room.ada, french_table, FRENCH["Stand"], FRENCH["Review"])
    check_names(review, FRENCH, "Hit", "Stand")


async def test_private_messages_buttons_are_named_in_the_players_language(room, stack, french_server):
    entry = await room.press(room.ada, await room.slash(room.ada, "manage tournament"), FRENCH["Play"])
    check_names(await type_bet(room, entry, PORTUGUESE, "?"), PORTUGUESE, "Change bet")
    stack("5S 6S", dealer="6H 9H")
    await type_bet(room, entry, PORTUGUESE, "100")
    review = await room.press(room.ada, entry, PORTUGUESE["Stand"], PORTUGUESE["Review"])
    check_names(review, PORTUGUESE, "Stand", "Double")
    verdict = await room.press(room.ada, await room.slash(room.ada, "practice"), PORTUGUESE["Hit"])
    check_names(verdict, PORTUGUESE, "Hit", "Stand")


async def test_a_refusal_is_sent_even_if_its_buttons_language_cannot_be_read(
    room, french_server, monkeypatch
):
    async def fail(ctx, caller, screen):
        raise DatabaseUnavailable

    monkeypatch.setattr(screens, "locale_of", fail)
    check_names(await room.slash(room.ada, "blackjack", bet=1), PORTUGUESE, "Change bet")


async def test_the_servers_word_for_all_is_read_too(room, french_server):
    table = await room.slash(room.ada, "table")
    await type_bet(room, table, FRENCH, "tout")
    assert "Ada (1\u202f000)" in table.text.replace("\xa0", "\u202f")
