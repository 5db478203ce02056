import re

import pytest

from tests.club import ENDINGS


def match_lines(table):
    return re.findall("^(?:Score:|🏆).*", table.text, re.MULTILINE)


def last_reply(room):
    return next(sent.json["data"] for sent in reversed(room.env.http_requests) if "callback" in sent.path)


@pytest.mark.parametrize("bet", [{}, {"bet": 10}])
async def test_two_friends_play_a_match(room, stack, bet):
    table = await room.press(room.ben, await room.slash(room.ada, "table", **bet), "Join")
    scores = []
    for number, endings in enumerate(["lose draw", "win lose", "win win", "lose win", "win win", "win lose"]):
        adas, bens = endings.split()
        stack(ENDINGS[adas], ENDINGS[bens].replace("S", "D"), dealer="10H 9H")
        dealing = [(room.ada, "Join"), (room.ben, "Join")] if bet and number else [(room.ada, "Deal")]
        for player, label in [*dealing, (room.ada, "Stand"), (room.ben, "Stand")]:
            await room.press(player, table, label)
            assert table.text.count("Join") <= 1
        scores += match_lines(table)
    assert scores == [
        "Score: Ada 1 · Ben 0 · first to 3",
        "Score: Ada 2 · Ben 1 · first to 3",
        "Score: Ada 2 · Ben 2 · first to 3",
        "Score: Ada 3 · Ben 3 · next lead wins",
        "🏆 Ada wins the match, **4\N{EN DASH}3**!",
    ]
    assert table.text.startswith("🏆 Ada wins the match")
    await room.env.advance_time(302)
    assert table.text.splitlines()[:2] == ["This table has closed. `/table` opens a new one.", scores[-1]]


async def test_an_invitation_pings_its_friend_and_stays_until_they_sit_down(room):
    table = await room.slash(room.ada, "table", invite=room.ben)
    invitation = f"<@{room.ben.id}>, you are invited to a match."
    assert [int(user) for user in last_reply(room)["allowed_mentions"]["users"]] == [room.ben.id]
    assert invitation in (await room.press(room.cleo, table, "Join")).text
    assert last_reply(room)["allowed_mentions"] == {"parse": []}
    assert "invited" not in (await room.press(room.ben, table, "Join")).text
    again = await room.slash(room.ada, "table", invite=room.member("Dee"))
    assert "nobody was pinged" in again.text
    assert last_reply(room)["allowed_mentions"] == {"parse": []}


async def test_an_invitation_to_someone_banned_reads_the_same_and_pings_nobody(room):
    await room.slash(room.ada, "manage ban", player=room.ben)
    table = await room.slash(room.ada, "table", invite=room.ben)
    assert f"<@{room.ben.id}>, you are invited to a match." in table.text
    assert last_reply(room)["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("who", ["a bot", "the caller"])
async def test_nobody_invites_a_bot_or_themselves(room, who):
    invited = room.server.add_member(room.env.create_user("Robot", bot=True)) if who == "a bot" else room.ada
    table = await room.slash(room.ada, "table", invite=invited)
    assert ("(1 of 6 seats): Ada" in table.text, "<@" in table.text) == (True, False)
    assert last_reply(room)["allowed_mentions"] == {"parse": []}
