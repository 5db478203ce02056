import re

import pytest

from bot.games.clock import HOUR


@pytest.fixture
async def public(room):
    return await room.slash(room.ada, "manage tournament", hands=3, minutes=5, prize=300)


def stakes(screen):
    """The row and column of each button that would stake chips."""
    return {
        (row, column)
        for row, buttons in enumerate(screen.button_grid)
        for column, button in enumerate(buttons)
        if re.match(r"Bet|Double|Split|Insure", button["label"]) and not button.get("disabled")
    }


def position(screen, label):
    return next((row, labels.index(label)) for row, labels in enumerate(screen.rows) if label in labels)


async def test_an_evening_for_three_friends(room, public, stack):
    assert (public.private, list(public.buttons)) == (False, ["Play"])
    assert "a stack of 1,000 and 3 hands" in public.text
    ada, ben = [await room.press(member, public, "Play") for member in (room.ada, room.ben)]
    assert (ada.private, ada.figure("Stack")) == (True, 1_000)
    assert list(ada.buttons) == ["Bet 10", "Bet 100", "Bet 500", "Change bet"]
    for _ in range(3):
        stack("KS QS", dealer="10H 9H")
        await room.press(room.ada, ada, "Bet 100", "Stand")
    assert (ada.figure("Stack"), list(ada.buttons)) == (1_300, ["Review"])
    stack("KS QS", dealer="10H 9H")
    await room.press(room.ben, ben, "Bet 500")  # He leaves this hand open.
    await room.env.advance_time(280)
    stack("KS 8S", dealer="10H 9H")
    await room.press(room.cleo, public, "Play", "Bet 10", "Stand")
    await room.env.advance_time(6)
    assert "Entered: **3** · Done: **1**\nAda ✓, Ben, Cleo" in public.text
    assert "1,300" not in public.text
    await room.env.advance_time(25)
    assert room.posts()[-1].text.splitlines()[1:6] == [
        "`1st` Ben · **1,500**",
        "`2nd` Ada · **1,300**",
        "`3rd` Cleo · **990**",
        "The winner gets **300 chips**.",
        f"Congratulations, <@{room.ben.id}>!",
    ]
    (post,) = [r.json for r in room.env.http_requests if r.method == "POST" and "/channels/" in r.path]
    assert post["allowed_mentions"] == {"users": [room.ben.id], "parse": []}
    assert "has ended" in public.text
    assert (await room.press(room.cleo, public, "Play")).text.startswith("You came **3rd**, with 990.")
    assert (await room.press(room.ben, ben, "Hit")).text.startswith("You came **1st**")
    assert (await room.slash(room.ada, "tournament")).text.startswith("You came **2nd**")
    assert "**+300** · won in a tournament" in (await room.slash(room.ben, "balance")).text
    assert "Ben · Stack 1,500" in (await room.slash(room.ada, "highscores", board="winners")).text
    assert "1 tournament won" in (await room.slash(room.ben, "stats")).text


async def test_a_stake_never_lands_under_the_thumb_that_has_just_staked(room, stack):
    entry = await room.press(room.ada, await room.slash(room.ada, "manage tournament"), "Play")
    for cards, presses in [
        ("5S 6S", ["Bet 10", "Double"]),
        ("AS KS", ["Bet 100"]),
        ("5S 6S", ["Bet 10", "Double"]),
        ("AS KS", ["Bet 10"]),
        ("AS KS", ["Bet 10"]),
        ("KS 9S", ["Bet 100", "Stand"]),
        ("KS 6S", ["Bet 10", "Surrender"]),
    ]:
        stack(cards, dealer="10H 9H")
        for label in presses:
            thumb = position(entry, label)
            await room.press(room.ada, entry, label)
            assert thumb not in stakes(entry), (cards, label)
            assert len(entry.rows) == 3


async def test_a_bet_that_the_stack_cannot_pay_is_not_offered_or_taken(room, public, stack):
    entry = await room.press(room.ada, public, "Play")
    for typed in ("all", "450"):
        stack("KS 8S", dealer="10H 9H")
        await room.submit(room.ada, await room.ada.click(entry.message, label="Change bet"), typed)
        await room.press(room.ada, entry, "Stand")
    assert (entry.figure("Stack"), entry.rows[1]) == (50, ["Bet 10"])
    told = await room.submit(room.ada, await room.ada.click(entry.message, label="Change bet"), "100")
    assert "You can bet 10 to 50 now, not 100." in told.text


async def test_the_public_message_gets_at_most_one_edit_in_five_seconds(room, public):
    for number in range(12):
        await room.press(room.member(f"Player{number}"), public, "Play")
        await room.env.advance_time(1)
    await room.env.advance_time(2.5)
    assert len([request for request in room.env.http_requests if request.method == "PATCH"]) == 3
    await room.env.advance_time(5)
    assert "Entered: **12**" in public.text
    assert "Player" not in public.text


@pytest.mark.parametrize(("label", "posts"), [("End now", 2), ("Call off", 1)])
async def test_an_admin_ends_it_early_or_calls_it_off(room, public, stack, label, posts):
    stack("KS QS", dealer="10H 9H")
    await room.slash(room.ada, "daily")
    await room.press(room.ben, public, "Play", "Bet 10")
    view = await room.slash(room.ada, "manage tournament")
    assert (view.private, list(view.buttons)) == (True, ["End now", "Call off"])
    assert "Stack" not in view.text
    await room.press(room.ada, view, label)
    await room.env.advance_time(12)
    assert len(room.posts()) == posts
    assert re.search("Ada (ended it early|called this tournament off)", room.posts()[-1].text)
    assert (await room.slash(room.ben, "balance")).figure("Chips") == (1_300 if posts == 2 else 1_000)


async def test_an_outage_does_not_move_the_end_and_the_result_is_posted_once(room, public, stack):
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, public, "Play", "Bet 10")
    await room.env.bot.close()
    room.env.backend.advance_clock(HOUR)
    for _ in range(2):
        await room.restart(card_art=False)
        await room.env.advance_time(40)
    assert ["result" in post.text for post in room.posts()] == [False, True]
    assert "has ended" in public.text


async def test_a_step_of_the_hosts_clock_does_not_end_it(room, public):
    room.env.bot.games.clock._host = lambda: room.env.now().timestamp() + HOUR
    await room.env.advance_time(5)
    assert "Bet 10" in (await room.press(room.ben, public, "Play")).buttons


async def test_with_no_entries_there_is_no_post(room, public):
    await room.env.advance_time(305)
    assert [post.text for post in room.posts()] == ["This tournament has ended, with no result to show."]
    assert "No tournament is open" in (await room.slash(room.ben, "tournament")).text


async def test_only_the_role_may_enter(room):
    role = room.server.create_role("Regulars")
    public = await room.slash(room.ada, "manage tournament", role=role)
    assert "may enter this tournament" in (await room.press(room.ben, public, "Play")).text
    dee = room.server.add_member(room.env.create_user("Dee"), roles=[role])
    assert "Bet 10" in (await room.press(dee, public, "Play")).buttons


async def test_play_mends_a_public_message_that_missed_its_last_edit(room, public):
    await room.press(room.ben, public, "Play")
    await room.press(room.ada, await room.slash(room.ada, "manage tournament"), "Call off")
    await room.env.advance_time(2)
    await room.restart(card_art=False)
    assert "Play" in public.buttons
    await room.press(room.ben, public, "Play")
    assert "called this tournament off" in public.text


async def test_a_failing_channel_for_announcements_does_not_delay_the_result(room, stack):
    news = room.server.create_text_channel("news")
    await room.slash(room.ada, "manage announce", channel=news)
    for _ in range(2):
        stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    room.env.inject_error("POST", f"/channels/{news.id}/*", status=503, times=None)
    room.env.backend.advance_clock(7 * 24 * HOUR)
    await room.press(room.ben, await room.slash(room.ada, "manage tournament", minutes=5), "Play", "Bet 10")
    await room.env.advance_time(303)
    assert "`1st` Ben" in room.posts()[-1].text
    tries = [request for request in room.env.http_requests if f"/channels/{news.id}/" in request.path]
    assert 3 <= len(tries) <= 5


async def end(room, label="End now"):
    await room.press(room.ada, await room.slash(room.ada, "manage tournament"), label)
    await room.env.advance_time(6)


async def test_a_result_that_discord_refuses_is_explained_to_admins_and_sent_later(room, public, stack):
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, public, "Play", "Bet 10")
    room.env.inject_error("POST", "/channels/*", status=403, code=50001)
    await end(room)
    for command in ("tournament", "manage setup"):
        assert re.search(
            "could not be posted.*\n.*may not post in", (await room.slash(room.ada, command)).text
        )
    assert "could not" not in (await room.slash(room.ben, "tournament")).text
    room.env.backend.advance_clock(120)
    await room.env.advance_time(2)
    assert "`1st` Ben" in room.posts()[-1].text
    assert "could not" not in (await room.slash(room.ada, "manage setup")).text


@pytest.mark.parametrize("label", ["End now", "Call off"])
async def test_a_hand_that_was_open_at_the_end_is_shown_with_review(room, public, stack, label):
    stack("KS QS", dealer="10H 9H")
    entry = await room.press(room.ben, public, "Play", "Bet 100")
    assert entry.text.startswith("🏆 Tournament hand 1 of 3")
    assert (await room.slash(room.ben, "tournament")).text.startswith("**A hand is waiting")
    await end(room, label)
    result = await room.slash(room.ben, "tournament")
    assert (len(result.hands), "20 beats 19" in result.text) == (2, True)
    assert "Stand" in (await room.press(room.ben, result, "Review")).text


async def test_each_player_with_no_place_is_told_why(room, public, stack):
    for member in (room.ada, room.ben):
        stack("AS KS", dealer="10H 9H")
        await room.press(member, public, "Play", "Bet 10")
    await room.press(room.cleo, public, "Play")
    await room.slash(room.ada, "manage ban", player=room.ben)
    await end(room)
    await room.slash(room.ada, "manage unban", player=room.ben)
    members = (room.ben, room.cleo, room.member("Dee"))
    assert [(await room.press(member, public, "Play")).text.splitlines()[0] for member in members] == [
        "You were banned in this server when it ended, so you have no place.",
        "You made no bet, so you have no place.",
        "You did not enter this tournament.",
    ]


@pytest.mark.parametrize(
    ("label", "told"), [("Call off", "called this tournament off"), ("End now", "no result")]
)
async def test_tournament_tells_what_became_of_the_latest(room, public, stack, label, told):
    stack("AS KS", dealer="10H 9H")
    await room.press(room.ben, public, "Play", "Bet 10")
    await end(room)
    await room.slash(room.ada, "manage tournament")
    await end(room, label)
    text = (await room.slash(room.ben, "tournament")).text
    assert (told in text, "1st" in text) == (True, False)


async def test_when_all_are_done_they_are_told_and_an_admin_may_end_it(room, public, stack):
    ben, ada = [await room.press(member, public, "Play") for member in (room.ben, room.ada)]
    for member, entry in [(room.ben, ben), (room.ada, ada)]:
        for _ in range(3):
            stack("AS KS", dealer="10H 9H")
            await room.press(member, entry, "Bet 10")
    assert ["Everyone who has entered" in entry.text for entry in (ben, ada)] == [False, True]
    assert ada.rows == [["Hit", "Stand", "Review", "End now"]]
    views = [await room.slash(member, "tournament") for member in (room.ben, room.ada)]
    assert all("Everyone who has entered" in view.text for view in views)
    assert [list(view.buttons) for view in views] == [["Play"], ["Play", "End now"]]
    await room.press(room.ada, ada, "End now")
    await room.env.advance_time(6)
    assert "The tournament's result" in room.posts()[-1].text


async def test_an_admin_sees_the_entrants_and_that_new_terms_were_ignored(room, public):
    names = [f"Player{number}" for number in range(9)]
    for name in names:
        await room.press(room.member(name), public, "Play")
    view = await room.slash(room.ada, "manage tournament", prize=9_000)
    assert ", ".join(names) in view.text
    assert "ignored: `prize`" in view.text
    assert "ignored" not in (await room.slash(room.ada, "manage tournament")).text
