import re
from io import BytesIO
from itertools import accumulate

import discord
import pytest
from PIL import Image, ImageColor

from bot.chat.art.luck import Panel, luck_png
from bot.chat.art.style import BAND, GOLD
from bot.chat.cogs.workers import MANY_HANDS
from bot.chat.messages.luck import luck_message
from bot.games import luck, solo, tables
from bot.store.queries.boards import Board
from bot.store.queries.servers import DIRECT_MESSAGES
from rules.luck import Account
from tests.club import ADA, BEN, refused


async def told(club, user=ADA):
    return luck_message(await club.run(luck.luck, ADA, user), with_picture=False).parts[0]


def parts(text):
    """Each game's result, edge, mistakes and luck."""
    figure = r"([+−]?[\d,]+)"
    found = re.findall(
        rf"\*\*{figure}\*\* in .*\nDealer's edge {figure}\nMistakes {figure}\nLuck {figure}", text
    )
    return [[int(one.replace("−", "-").replace(",", "")) for one in game] for game in found]


async def stand(room, stack, **bet):
    stack("KS 6S", dealer="7H QH")
    await room.press(room.ada, await room.slash(room.ada, "blackjack", **bet), "Stand")


async def test_luck_is_private_and_splits_each_games_result_for_whoever_presses(room, stack):
    await stand(room, stack)
    await stand(room, stack, bet=1_000)
    stats = await room.slash(room.ada, "stats")
    assert "luck" not in stats.text
    own, others = await room.press(room.ada, stats, "Luck"), await room.press(room.ben, stats, "Luck")
    assert own.private and others.private
    assert parts(own.text) == [[-1, 0, 0, -1], [-1_000, -3, -68, -929]]
    assert others.text == f"Stats for **Ada**\n{own.text}"
    assert len(own.message.attachments) == len(own.alt_texts) == 1


async def test_without_attach_files_the_text_is_enough(room, stack, monkeypatch):
    await stand(room, stack)
    monkeypatch.setattr(discord.Interaction, "app_permissions", discord.Permissions.none())
    shown = await room.press(room.ada, await room.slash(room.ada, "stats"), "Luck")
    assert (parts(shown.text), shown.alt_texts) == ([[-1, 0, 0, -1]], [])
    assert not re.search("Gold|Casino", shown.text)


async def test_luck_waits_in_the_bounded_queue(room, stack, monkeypatch):
    await stand(room, stack)
    stats = await room.slash(room.ada, "stats")
    monkeypatch.setattr(MANY_HANDS, "_most_waiting", 0)
    assert "Many people are" in (await room.press(room.ada, stats, "Luck")).text


@pytest.mark.parametrize(
    ("endings", "verdict"),
    [("win lose", "ordinary"), ("win win", "unusually good"), ("lose lose", "unusually bad")],
)
async def test_luck_is_judged_from_30_hands_on(club, endings, verdict):
    await club.play(ADA, f"{endings} " * 14 + "draw")
    assert (await told(club)).startswith("### Classic\n")
    await club.play(ADA, "draw")
    text = await told(club)
    assert text.startswith(f"### Classic · {verdict} luck\n")
    assert "Ordinary luck: −11 to +11" in text


async def test_someone_who_hits_until_they_bust_is_not_told_of_bad_luck(club):
    for _ in range(30):
        club.stack("KS QS", dealer="10H 9H", then="5C")
        await club.press(ADA, await club.run(solo.blackjack, ADA), "hit")
    assert "bad luck" not in await told(club)


@pytest.mark.both_databases
async def test_a_seat_for_fun_and_a_cancelled_round_are_left_out(club):
    club.stack("KS QS", "KD QD", dealer="10H 9H")
    table = await club.run(tables.open_table, BEN, 50)
    await club.tap(tables.change_bet, ADA, table, 0)
    table = await club.press(BEN, await club.tap(tables.deal, BEN, table), "stand")
    await club.press(ADA, table, "stand")
    assert parts(await told(club, BEN)) == [[50, 0, 0, 50]]
    await club.play(ADA, "win", bet=10)
    club.stack("KS 6S", dealer="10H 9H")
    await club.run(solo.blackjack, ADA, 500)
    await club.reset(Board.CHIPS)
    text = await told(club)
    assert "\n1 hand: **+10** in chips\n" in text
    assert "for fun" in text


async def test_once_the_hands_are_gone_luck_says_so_and_names_nobody(club):
    await club.play(BEN, "win")
    await club.forget(BEN)
    assert await told(club, BEN) == "Those hands are no longer kept. `/stats` shows what is."


async def test_in_direct_messages_nobody_sees_anothers_luck(club):
    with refused("OWN_STATS_ONLY"):
        await club.run(luck.luck, ADA, BEN, server=DIRECT_MESSAGES)


def panel(each, hands=100):
    return Panel(False, list(accumulate([Account(1, each, 0, 0, 2)] * hands, initial=Account())), "−1")


def rows_of(colour, picture, x):
    return [y for y in range(90, picture.height) if picture.getpixel((x, y)) == ImageColor.getrgb(colour)]


@pytest.mark.parametrize("each", [1, 0, -1])
def test_the_line_is_above_within_or_below_the_band(each):
    picture = Image.open(BytesIO(luck_png([panel(each)])))
    line, band = rows_of(GOLD, picture, 800), rows_of(BAND, picture, 800)
    assert (max(line) < min(band)) - (min(line) > max(band)) == each


def test_each_game_has_a_panel_even_for_one_hand():
    one, two = (Image.open(BytesIO(luck_png([panel(1, hands=1)] * games))) for games in (1, 2))
    assert (two.width, two.height) == (one.width, 2 * one.height)
