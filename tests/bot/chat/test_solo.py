import gc
import re
import weakref

import pytest

from bot.chat.layout.parts import Message
from bot.games import solo
from tests.club import ENDINGS


async def test_a_hand_from_the_deal_to_the_board(room, stack):
    assert "No streak yet" in (await room.slash(room.ada, "highscores")).text
    stack("9S 2H", dealer="KD 8C", then="AC 8S")
    hand = await room.slash(room.ada, "blackjack")
    assert not hand.private
    assert hand.rows == [["Hit", "Stand", "Hint"]]
    after = await room.press(room.ada, hand, "Hit")
    assert after.message.id == hand.message.id
    assert hand.hands == ["K♦", "9♠ 2♥ A♣"]
    assert "Dealer · 10\n" in hand.text
    await room.press(room.ada, hand, "Hit", "Stand")
    assert hand.hands == ["K♦ 8♣", "9♠ 2♥ A♣ 8♠"]
    assert hand.text.startswith("**Ada wins!** 20 beats 18.\nGet closer to 21")
    assert "🏆" not in hand.text
    assert (hand.figure("Streak"), list(hand.buttons)) == (1, ["Play again", "Review"])
    assert hand.rows[0][:2] == ["Hit", "Stand"]
    room.server.remove_member(room.ada)
    assert "`1st` Ada · **1**" in (await room.slash(room.ben, "highscores")).text


@pytest.mark.parametrize(
    ("player", "dealer", "then", "bet", "presses", "says"),
    [
        ("KS 8S", "10H 9H", "", None, ["Stand"], "**The dealer wins.** 19 beats 18."),
        ("KS 2S", "10H 6H", "8D", None, ["Stand"], "**Ada wins!** The dealer went over 21."),
        ("KS 6S", "10H 5H", "KD", None, ["Hit"], "**The dealer wins.** Ada went over 21.\n"),
        ("KS 9S", "10H 9H", "", None, ["Stand"], "**A draw.** Both have 19."),
        ("AS KS", "10H 9H", "", None, [], "**Blackjack! Ada wins** with 21 on two cards."),
        ("AS KS", "10H 6H", "5D", None, [], "no better than any other 21"),
        ("AS KS", "10H 6H", "", 15, [], "Won 22 · Chips 1,022\n-# Play again bets 15.\n-# Hand #1"),
        ("KS 6S", "10H 9H", "", 15, ["Surrender"], "Lost 8 · Chips 992"),
        ("5S 6S", "10H 9H", "KD", 100, ["Double"], "Won 200 · Chips 1,200"),
        ("KS 9S", "AH KH", "", 100, ["Insure"], "Insurance won 100.\nEven · Chips 1,000"),
        ("KS 9S", "AH 7H", "", 100, ["Insure", "Stand"], "insurance lost 50"),
        ("9S 9D", "10H 9H", "AS 2D", 100, ["Split", "Stand", "Stand"], "1 hand won, 1 hand lost"),
    ],
)
async def test_a_finished_hand_says_who_won_and_why(room, stack, player, dealer, then, bet, presses, says):
    stack(player, dealer=dealer, then=then)
    hand = await room.slash(room.ada, "blackjack", **{"bet": bet} if bet else {})
    assert says in (await room.press(room.ada, hand, *presses)).text


async def test_the_casinos_moves_have_a_row_of_their_own(room, stack):
    stack("8S 8H", dealer="AH 7H")
    hand = await room.slash(room.ada, "blackjack", bet=100)
    assert hand.rows == [["Hit", "Stand", "Hint"], ["Insure", "No insurance"]]
    assert "Hit" not in hand.buttons
    assert "Best move: No insurance" in (await room.press(room.ada, hand, "Hint")).text
    await room.press(room.ada, hand, "No insurance")
    assert hand.rows[1] == ["Insure", "No insurance", "Double", "Split", "Surrender"]
    assert list(hand.buttons) == ["Hit", "Stand", "Hint", "Double", "Split", "Surrender"]
    assert "Best move: Split" in (await room.press(room.ada, hand, "Hint")).text
    again = await room.slash(room.ada, "blackjack", bet=50, cut="x")
    assert "nothing was staked and your cut was not used" in again.text
    assert again.figure("Chips") == 900


async def test_someone_elses_buttons(room, stack):
    stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    before = hand.text
    for label in ("Hit", "Stand", "Hint"):
        refusal = await room.press(room.ben, hand, label)
        assert refusal.private
        assert "/blackjack" in refusal.text
    assert hand.text == before
    finished = (await room.press(room.ada, hand, "Stand")).text
    assert "own player" in (await room.press(room.ben, hand, "Review")).text
    own = await room.press(room.ben, hand, "Play again")
    assert not own.private
    assert "Ben" in own.text
    assert hand.text == finished
    assert (await room.press(room.ada, hand, "Play again")).message.id == hand.message.id


async def test_a_button_works_after_twenty_minutes_and_a_restart(room, stack):
    stack("2S 3S", dealer="10H 9H", then="4D 5D")
    hand = await room.slash(room.ada, "blackjack")
    await room.env.advance_time(20 * 60)
    await room.press(room.ada, hand, "Hit")
    await room.restart(card_art=False)
    assert (await room.press(room.ada, hand, "Hit")).hands[1] == "2♠ 3♠ 4♦ 5♦"


async def test_a_failed_reply_or_a_deleted_message_loses_no_hand(room, stack):
    stack("2S 3S", dealer="10H 9H", then="4D")
    hand = await room.slash(room.ada, "blackjack")
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.ada.click(hand.message, label="Hit")
    assert hand.hands[1] == "2♠ 3♠"
    await hand.message.message.delete()
    assert (await room.slash(room.ada, "blackjack")).hands[1] == "2♠ 3♠ 4♦"


async def test_threads_and_direct_messages(room, stack, seen):
    hand = await room.slash(room.ada, "highscores")
    await room.env.bot.http.start_thread_with_message(
        room.channel.id, hand.message.id, name="side game", auto_archive_duration=60
    )
    loner = room.env.create_user("Dee")
    for player, place in [(room.ada, room.channel.threads), (loner, [])]:
        stack("KS QS", dealer="10H 9H")
        hand = seen(await player.slash(*place, "blackjack"))
        assert (await room.press(player, hand, "Stand")).figure("Streak") == 1
    assert "You · **1**" in seen(await loner.slash("highscores")).text
    assert {"table", "settings"} & set(loner.available_commands()) == set()


async def test_names_neither_ping_nor_format(room, stack):
    stack("AS KS", dealer="10H 9H")
    player = room.member("_a_ @everyone")
    for command in ("blackjack", "highscores", "stats", "verify", "table"):
        assert r"\_a\_ \@everyone" in (await room.slash(player, command)).text
        assert room.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_no_view_is_kept_in_memory(room, stack, monkeypatch):
    sent, view_of = [], Message.view

    def watched_view(message, links):
        view = view_of(message, links)
        sent.append(weakref.ref(view))
        return view

    monkeypatch.setattr(Message, "view", watched_view)
    stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    await room.press(room.ada, hand, "Hint")
    await room.press(room.ada, hand, "Stand", "Review")
    gc.collect()
    assert [view() for view in sent] == [None] * 4


async def test_an_unexpected_error_is_logged_and_the_hand_is_safe(room, stack, monkeypatch, caplog):
    stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    with monkeypatch.context() as broken:
        broken.setattr(solo, "_scene", lambda *_: 1 / 0)
        told = await room.press(room.ada, hand, "Stand")
    assert told.private
    assert "hand is safe" in told.text
    assert "ZeroDivisionError" in caplog.text
    assert (await room.press(room.ada, hand, "Stand")).figure("Streak") == 1


async def test_hint_review_and_stats(room, stack):
    stack("10S 2S", dealer="7H KH")
    hand = await room.slash(room.ada, "blackjack")
    before, hint = hand.text, await room.press(room.ada, hand, "Hint")
    assert hint.private
    assert hand.text == before
    assert "Best move: Hit" in hint.text
    review = await room.press(room.ada, hand, "Stand", "Review")
    assert review.private
    assert "In 100 hands, Hit wins 9 more than Stand." in review.text
    stack("KS 9S", dealer="KH QH")
    assert "Bad luck" in (await room.press(room.ada, hand, "Play again", "Stand", "Review")).text
    stack("AS KS", dealer="KH QH")
    assert "All luck" in (await room.press(room.ada, hand, "Play again", "Review")).text
    stats = (await room.slash(room.ben, "stats", player=room.ada)).text
    for fact in ["**3 hands**: 1 win, 0 draws, 2 losses", "Streak 1 · best 1", "Best moves 50%"]:
        assert fact in stats
    assert "not finished a hand" in (await room.slash(room.ben, "stats")).text


@pytest.fixture
def play(room, stack):
    """Plays whole hands that end as told, and returns the text of each."""

    async def play(member, endings):
        texts = []
        for ending in endings.split():
            stack(ENDINGS[ending], dealer="10H 9H")
            texts.append((await room.press(member, await room.slash(member, "blackjack"), "Stand")).text)
        return texts

    return play


async def test_a_first_hand_says_the_goal_and_what_soft_means_and_later_ones_do_not(room, stack, play):
    stack("AD 6C", dealer="KS 9H")
    hand = await room.slash(room.ada, "blackjack")
    assert hand.text.replace("\ufe0e", "").splitlines() == [
        "Get closer to 21 than the dealer, without going over.",
        "Dealer · 10",
        "# `K♠` `??`",
        "Ada · soft 17",
        "# `A♦` `6♣`",
        "-# Soft means that an ace counts 11. It drops to 1 if the hand would go over 21.",
        "Streak 0 · best 0",
        "-# **Hit** takes another card, and **Stand** stops.",
        "-# Hand #1",
    ]
    await room.press(room.ada, hand, "Stand")
    assert ["Get closer" in text for text in await play(room.ada, "lose lose lose")] == [True, True, False]
    stack("AD 6C", dealer="KS 9H")
    assert "Soft means" not in (await room.slash(room.ada, "blackjack")).text


async def test_news_starts_at_a_streak_of_three_and_takes_one_line(room, play):
    def news(texts):
        return [re.findall("^[🏆🔥💔].*", text, re.MULTILINE) for text in texts]

    assert news(await play(room.ada, "win win lose win win win draw lose")) == [
        *[[]] * 5,
        ["🏆 Your best streak yet, and **1st** on the all-time board!"],
        [],
        ["💔 That ends a streak of **3**."],
    ]
    room.env.backend.advance_clock(7 * 86_400)
    assert news(await play(room.ada, "win win win"))[-1] == ["🏆 That makes you **1st** this week!"]


async def test_a_tip_is_the_last_line_and_links_its_command(room, play):
    assert (await play(room.ada, "lose " * 4))[-1].endswith(
        "\n-# See who has the longest streak: `/highscores`"
    )
    assert re.search(r"</highscores:\d+>$", room.posts()[-1].markup)


@pytest.mark.parametrize(
    ("change", "says", "next_deal"),
    [
        ({"chips": False}, "next hand has no bet", "Streak 0"),
        ({"max_bet": 100}, "Press Change bet", "Bets here run"),
    ],
)
async def test_a_bet_that_the_settings_no_longer_allow_is_not_promised(room, stack, change, says, next_deal):
    for _ in range(2):
        stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack", bet=250)
    await room.slash(room.ada, "settings", **change)
    await room.press(room.ada, hand, "Stand")
    assert says in hand.text
    assert "Play again bets" not in hand.text
    assert ("Change bet" in hand.buttons) == ("max_bet" in change)
    assert next_deal in (await room.press(room.ada, hand, "Play again")).text


def explained(screen):
    return re.findall(r"^-# \*\*(\w+)\*\* ", screen.text, re.MULTILINE)


async def test_each_move_is_explained_in_the_hand_that_first_offers_it(room, stack):
    deals = [
        ("AS KS", {}, []),
        ("KS 6S", {}, ["Hit"]),
        ("KS 6S", {}, []),
        ("KS 7S", {"bet": 1_000}, ["Surrender"]),
        ("KS 7S", {"bet": 10}, ["Double"]),
        ("8S 8D", {"bet": 10}, ["Split"]),
        ("8S 8D", {"bet": 10}, []),
    ]
    for cards, bet, moves in deals:
        stack(cards, dealer="10H 7H")
        hand = await room.slash(room.ada, "blackjack", **bet)
        assert explained(hand) == moves, cards
        if "Stand" in hand.buttons:
            assert explained(await room.slash(room.ada, "blackjack")) == moves
            assert explained(await room.press(room.ada, hand, "Stand")) == []


async def test_a_move_is_explained_once_wherever_it_is_first_offered(room, stack):
    stack("KS 7S", "KD 7D", dealer="10H 7H")
    table = await room.press(room.ben, await room.slash(room.ada, "table"), "Join", "Deal")
    assert explained(table) == explained(await room.press(room.ada, table, "Stand")) == ["Hit"]
    entry = await room.press(room.ada, await room.slash(room.ada, "manage tournament"), "Play")
    for cards, moves in [("KS 7S", ["Double", "Surrender"]), ("8S 8D", ["Split"])]:
        stack(cards, dealer="AH 6H")
        assert explained(await room.press(room.ada, entry, "Bet 10")) == []
        assert explained(await room.press(room.ada, entry, "No insurance")) == moves
        await room.press(room.ada, entry, "Stand")
    stack("8S 8D", dealer="10H 7H")
    assert explained(await room.slash(room.ada, "blackjack", bet=10)) == []


@pytest.mark.parametrize(
    ("cards", "bet", "missing"),
    [("AS AD", 1_000, ["**Double**, **Split**"]), ("5S 6D", 501, ["**Double**"]), ("AS AD", 500, [])],
)
@pytest.mark.parametrize("command", ["blackjack", "table"])
async def test_a_hand_says_which_moves_cost_too_much(room, stack, command, cards, bet, missing):
    stack(cards, dealer="10H 7H", then="2C")
    hand = await room.slash(room.ada, command, bet=bet)
    await room.press(room.ada, hand, *["Deal"] * (command == "table"))
    assert re.findall(r"too few chips for (.*)\.", hand.text) == missing
    assert "too few chips" not in (await room.press(room.ada, hand, "Hit")).text


async def test_lost_insurance_is_no_part_of_the_bet(room, stack):
    stack("KS 9S", dealer="AH 7H")
    hand = await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=100), "Insure")
    assert "insurance lost 50.\nBet 100 · Chips 850" in hand.text


@pytest.mark.parametrize(("until", "crowns"), [(4e9, 1), (1e9, 0)])
async def test_a_crown_shows_once_on_a_hand_and_at_a_table_until_it_ends(room, play, query, until, crowns):
    await play(room.ada, "win")
    query("UPDATE players SET crown_until = ?", until)
    (hand,) = await play(room.ada, "win")
    table = await room.slash(room.ada, "table")
    assert (hand.count("Ada 👑"), table.text.count("Ada 👑")) == (crowns, crowns)
    await room.press(room.ben, table, "Join", "Deal")
    assert (table.text.count("**Ada** 👑"), table.text.count("👑")) == (crowns, crowns)
