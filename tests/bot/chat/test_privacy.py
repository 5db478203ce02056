import asyncio
import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.chat.cogs import privacy
from bot.games import my_data
from bot.games.clock import DAY
from tests.live import live_bot
from tools.loopback.events import Member
from tools.loopback.process import in_this_process, until


@pytest.mark.sqlite_only
async def test_forgetme_waits_for_its_confirmation(room, database):
    await room.slash(player := room.member("Rumpelstiltskin"), "blackjack")
    for label, kept in [("Cancel", True), ("Forget me", False)]:
        question = await room.slash(player, "forgetme")
        assert question.private
        await room.press(player, question, label)
        files = database.parent.glob("blackjack.db*")
        assert any(b"Rumpelstiltskin" in file.read_bytes() for file in files) == kept


async def test_privacy_says_what_is_kept_and_links_the_hosts_policy(open_room):
    async with open_room(keep_days=30) as room:
        menu = await room.slash(room.ben, "privacy")
        assert menu.private
        assert len(menu.text.splitlines()) == 3
        assert "for 30 days" in menu.text
        assert menu.rows == [["My data", "Forget me"], ["Take a break"]]
        await room.restart(privacy_url="https://example.com/a_b", card_art=False)
        assert (await room.slash(room.ben, "privacy")).text.endswith("(https://example.com/a_b)")


async def test_forget_me_asks_as_forgetme_does_and_not_under_the_finger(room, query):
    await room.slash(room.ben, "blackjack")
    menu = await room.slash(room.ben, "privacy")
    question = await room.press(room.ben, menu, "Forget me")
    assert question.text == (await room.slash(room.ben, "forgetme")).text
    assert question.rows == [["Forget me", "Cancel"]]
    assert "Forget me" not in (menu.rows[0][0], *menu.rows[-1])
    assert query("SELECT name FROM players") == [("Ben",)]
    await room.press(room.ben, question, "Forget me")
    assert query("SELECT name FROM players") == []


async def download(room, member):
    sent = await room.press(member, await room.slash(member, "privacy"), "My data")
    assert sent.private
    (file,) = sent.message.attachments
    assert sent.downloads == [file.filename] == ["my-blackjack-data.json"]
    return sent.text, room.env.backend.cdn.get(file.url)


async def test_my_data_is_a_private_file(room, stack):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    text, content = await download(room, room.ben)
    assert text.startswith("This is all that the bot stores about you")
    here = json.loads(content)[f"server or chat {room.server.id}"]
    assert (here["profile"][0]["name"], here["hands"][0]["you"][0]["cards"]) == ("Ben", "A♠ K♠")


async def test_my_data_stores_nothing_about_a_stranger(room, query):
    _, content = await download(room, room.cleo)
    assert json.loads(content).keys() == {"your Discord id", "made"}
    assert query("SELECT name FROM players") == []


async def test_my_data_says_when_it_leaves_the_oldest_out(room, stack, monkeypatch):
    monkeypatch.setattr(privacy, "MOST_FILE_BYTES", 5_000)
    for _ in range(15):
        stack("AS KS", dealer="10H 9H")
        await room.slash(room.ben, "blackjack")
    text, content = await download(room, room.ben)
    assert re.search(r"oldest hands .* up to <t:\d+:f>, are left out", text)
    assert len(content) <= 5_000


async def test_without_attach_files_my_data_says_where_it_works(database):
    async with in_this_process() as discord, live_bot(discord, database):
        member = Member("Ada", app_permissions=Permissions(send_messages=True).value)
        refused = await discord.click(member, await discord.slash(member, "privacy"), "My data")
        assert (refused.files, refused.screen.private) == ({}, True)
        assert "`/privacy` in a direct message" in refused.screen.text
        alone = replace(member, server=None)
        assert (await discord.click(alone, await discord.slash(alone, "privacy"), "My data")).files


async def test_one_member_cannot_fill_the_queue_for_files_or_hold_up_play(database, monkeypatch):
    go_on, pages = asyncio.Event(), my_data.pages

    async def slow_pages(run):
        await go_on.wait()
        async for page in pages(run):
            yield page

    monkeypatch.setattr(my_data, "pages", slow_pages)
    async with in_this_process() as discord, live_bot(discord, database):
        ada, ben = Member("Ada"), Member("Ben")
        menus = {member.name: await discord.slash(member, "privacy") for member in (ada, ben)}
        taps = [discord.click_event(member, menus[member.name], "My data") for member in [ada] * 12 + [ben]]
        sending = asyncio.gather(*map(discord.send, taps))
        await until(lambda: sum(bool(tap.message) for tap in taps) == 10)
        assert (await discord.slash(ada, "blackjack")).screen.hands
        go_on.set()
        await sending
    assert [tap.payload["member"]["user"]["global_name"] for tap in taps if tap.files] == [
        "Ada",
        "Ada",
        "Ben",
    ]
    assert all("still working" in tap.screen.text for tap in taps if not tap.files)


async def take_break(room, member, length):
    menu = await room.slash(member, "privacy")
    await room.press(member, menu, "Take a break")
    return await room.press(member, menu, length)


async def test_a_second_tap_starts_no_break_whichever_edge_of_the_message_stays_put(room):
    menu = await room.slash(room.ben, "privacy")
    text, rows = menu.text, menu.rows
    await room.press(room.ben, menu, "Take a break")
    assert menu.text.startswith(text)
    assert menu.rows == [*rows, ["1 day", "1 week", "1 month"], ["Cancel"]]
    assert "Take a break" not in menu.buttons
    await room.press(room.ben, menu, "Cancel")
    assert (menu.text, len(menu.buttons)) == (text, 3)
    assert not (await room.slash(room.ben, "blackjack")).private


@pytest.mark.parametrize(("length", "days"), [("1 day", 1), ("1 week", 7), ("1 month", 30)])
async def test_a_break_lasts_as_long_as_its_button_says(room, length, days):
    taken = await take_break(room, room.ben, length)
    ends_at = int(re.match(r"\*\*You are on a break\*\* until <t:(\d+):f>", taken.text)[1])
    assert ends_at == pytest.approx(room.env.now().timestamp() + days * DAY, abs=2)
    assert (taken.private, taken.buttons, room.posts()) == (True, {}, [])
    room.env.backend.advance_clock(days * DAY - 5)
    assert f"<t:{ends_at}:R>" in (await room.slash(room.ben, "blackjack")).text
    room.env.backend.advance_clock(5)
    assert not (await room.slash(room.ben, "blackjack")).private


async def test_only_a_longer_break_is_offered_during_one(room):
    await take_break(room, room.ben, "1 week")
    room.env.backend.advance_clock(DAY)
    menu = await room.slash(room.ben, "privacy")
    assert menu.text.startswith("**You are on a break**")
    await room.press(room.ben, menu, "Take a break")
    assert [label for label in menu.buttons if label.startswith("1 ")] == ["1 week", "1 month"]


async def test_every_way_in_is_refused_in_private_and_invites_nothing(room, stack):
    ben = room.ben
    stack("KS 8S", dealer="10H 9H")
    hand = await room.press(ben, await room.slash(ben, "blackjack", bet=1_000), "Stand")
    stack("AS KS", dealer="10H 9H")
    anothers = await room.slash(room.cleo, "blackjack")
    table = await room.slash(room.ada, "table")
    tournament = await room.slash(room.ada, "manage tournament")
    entry = await room.press(ben, tournament, "Play")
    question = await room.slash(ben, "puzzle")
    answered = await room.slash(ben, "puzzle")
    await room.press(ben, answered, "Hit")
    practice, practised = [await room.slash(ben, "practice") for _ in range(2)]
    await room.press(ben, practised, next(iter(practised.buttons)))
    rules = await room.slash(ben, "rules")
    await room.press(room.ada, await room.slash(room.ada, "manage setup"), "Set up here")
    lobby = SimpleNamespace(message=room.channel.history(viewer=ben)[-1])
    await take_break(room, ben, "1 day")
    public = [post.text for post in room.posts()]

    replies = {}
    for command in ("blackjack", "table", "daily", "puzzle", "practice"):
        replies[command] = await room.slash(ben, command)
    for command in ("blackjack", "table"):
        replies[f"{command} with a bet"] = await room.slash(ben, command, bet=10)
    for name, (message, label) in {
        "own hand": (hand, "Play again"),
        "another's hand": (anothers, "Play again"),
        "rules": (rules, "Deal"),
        **{label: (lobby, label) for label in ("Deal", "Play the puzzle", "Daily chips", "Open a table")},
        "seat": (table, "Join"),
        "table's deal": (table, "Deal"),
        "tournament": (entry, "Bet 10"),
        "puzzle's answer": (question, "Stand"),
        "puzzle's next": (answered, "Next"),
        "practice's answer": (practice, next(iter(practice.buttons))),
        "practice's next": (practised, "Next"),
    }.items():
        replies[name] = await room.press(ben, message, label)
    for name, message in {"hand": hand, "table": table, "tournament": entry}.items():
        for typed in ("10", "half"):
            form = await ben.click(message.message, label="Change bet")
            replies[f"{typed} typed at a {name}"] = await room.submit(ben, form, typed)

    refusal = r"You are on a break, which ends <t:\d+:R>\. Take care until then\."
    wrong = {name: seen.text for name, seen in replies.items() if not re.fullmatch(refusal, seen.text)}
    assert wrong == {}
    assert all(seen.private and not seen.rows for seen in replies.values())
    assert [post.text for post in room.posts()] == public


async def test_no_message_invites_someone_on_a_break_to_play(room):
    await room.press(room.ben, await room.slash(room.ben, "privacy"), "Take a break", "1 day")
    for command in ("balance", "verify"):
        assert "/blackjack" not in (await room.slash(room.ben, command)).text
        assert "/blackjack" in (await room.slash(room.ada, command)).text
    assert not (await room.slash(room.ben, "help")).buttons
