import re

import pytest

from bot.chat.language.words import speaking
from bot.chat.layout.parts import MAX_TEXT, length
from bot.chat.messages.badges import badge_name, badges_message
from bot.games.badges import BadgeList
from bot.games.clock import Calendar
from bot.settings import LANGUAGES
from rules import puzzle
from rules.badges import FEATS, earned
from rules.odds import odds

EVERYTHING = dict.fromkeys(FEATS, 10**6)


def news(text):
    return re.findall("^[🏆🔥💔🏅].*", text, re.MULTILINE)


async def test_a_badge_is_its_hands_one_line_of_news_and_anyone_can_list_it(room, stack):
    stack("AS JS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    assert hand.text.startswith("**Blackjack! Ada wins**")
    assert news(hand.text) == ["🏅 New badge: **The ace and jack of spades**"]
    listed = await room.press(room.ben, await room.slash(room.ada, "stats"), "Badges")
    assert listed.private
    assert listed.text.splitlines()[:7] == [
        "**Ada** has 2 badges.",
        "🏅 1 blackjack",
        "🏅 The ace and jack of spades",
        "**Still to earn**",
        "10 hands played · 1 of 10",
        "3 days played · 1 of 3",
        "10 blackjacks · 1 of 10",
    ]


async def test_a_table_names_the_owner_of_its_one_badge(room, stack):
    stack("AH KS", "AD KD", dealer="10H 9H")
    table = await room.press(room.ben, await room.slash(room.member("_a_"), "table"), "Join", "Deal")
    assert news(table.text) == [r"🏅 Badge for \_a\_: **1 blackjack**"]


async def test_a_puzzles_result_tells_its_badge_once_and_does_not_share_it(room):
    screen = await room.slash(room.ada, "puzzle")
    for index, position in enumerate(puzzle.positions(Calendar().day(room.env.now().timestamp()))):
        await room.press(room.ada, screen, *["Next"] * bool(index), odds(position).best.label)
    assert "\n🏅 New badge: **1 perfect puzzle**\n" in screen.text
    assert "🏅" not in (await room.press(room.ada, screen, "Share")).text
    assert "🏅" not in (await room.slash(room.ada, "puzzle")).text


async def test_the_button_of_a_forgotten_player_names_nobody(room, stack):
    stack("AS JS", dealer="10H 9H")
    await room.slash(room.ada, "blackjack")
    stats = await room.slash(room.ada, "stats")
    await room.press(room.ada, await room.slash(room.ada, "forgetme"), "Forget me")
    assert (await room.press(room.ben, stats, "Badges")).text == "That player has no badges here."


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.every_language
def test_every_badge_has_a_name_of_its_own_and_all_fit_one_message(locale):
    with speaking(locale):
        names = [badge_name(badge) for badge in earned(EVERYTHING)]
        text = "".join(badges_message(BadgeList("*" * 32, EVERYTHING)).parts)
    assert len(set(names)) == len(names)
    assert all(name in text for name in names)
    assert length(text) <= MAX_TEXT
