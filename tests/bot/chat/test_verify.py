import hashlib
import re
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bot.chat.art.cards import TEXT
from bot.chat.language.words import speaking
from bot.chat.layout.parts import MAX_TEXT, length
from bot.chat.messages.verify import proof_message
from bot.cli import lookups
from bot.games.clock import DAY, HOUR
from bot.games.rounds import RoundScene
from bot.games.verify import Proof
from bot.settings import LANGUAGES, MAX_CHIPS
from bot.store.queries.rounds import SavedRound
from rules import CASINO, Outcome, sealed_deck
from rules.view import HandView, RoundView, SeatView
from tests.hands import cards
from tools.loopback.screen import Screen


async def test_a_hand_is_rebuilt_from_what_verify_reveals(room):
    promised = re.search("[0-9a-f]{64}", (await room.slash(room.ada, "verify")).text)[0]
    hand = await room.slash(room.ada, "blackjack", cut="`№1`")
    assert f"Seal {promised[:32]}" in hand.text
    if "Stand" in hand.buttons:
        await room.press(room.ada, hand, "Stand")
    proof = await room.slash(room.ben, "verify", hand=1)
    secret, seal, *_ = re.findall(r"\b[0-9a-f]{64}\b", proof.text)
    assert proof.private
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal == promised
    assert "**Cut** \\`№1\\`" in proof.text
    dealer, mine = (line.split() for line in hand.hands)
    order = [mine[0], dealer[0], mine[1], *dealer[1:]]
    assert proof.hands == [*hand.hands, " ".join(order)]
    assert order == [card.short for card in sealed_deck(bytes.fromhex(secret), "`№1`").cards[: len(order)]]


async def test_the_seals_of_open_hands_are_in_verify_and_not_on_the_hands(room, stack):
    for _ in range(2):
        stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    table = await room.press(room.ada, await room.slash(room.ada, "table"), "Deal")
    assert not re.search("[0-9a-f]{32}", hand.text + table.text)
    seals = re.findall(r"Hand #(\d) is still open\n`(\w{64})`", (await room.slash(room.ada, "verify")).text)
    assert [number for number, _ in seals] == ["1", "2"]
    assert seals[1][1] in (await room.slash(room.ben, "verify")).text
    for message, (number, seal) in zip((hand, table), seals, strict=True):
        await room.press(room.ada, message, "Stand")
        secret = re.search("[0-9a-f]{64}", (await room.slash(room.ben, "verify", hand=int(number))).text)[0]
        assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal


@pytest.mark.parametrize("options", [{}, {"cut": 'it\'s "$HOME" `№1`'}, {"bet": 10, "cut": "-"}])
async def test_the_printed_command_runs_as_it_is(room, options):
    hand = await room.slash(room.ada, "blackjack", **options)
    while move := next((move for move in ("No insurance", "Stand") if move in hand.buttons), None):
        await room.press(room.ada, hand, move)
    proof = await room.slash(room.ada, "verify")
    arguments = shlex.split(re.search("`blackjack verify (.*?)`", proof.text)[1])
    printed = CliRunner().invoke(lookups.verify, arguments).output
    seal = re.findall(r"`([0-9a-f]{64})`", proof.text)[1]
    assert printed.startswith(f"Seal: {seal}\nOrder: {proof.hands[-1]} ")


async def test_it_opens_with_the_hand_as_it_ended_which_only_its_player_can_review(room, stack):
    stack("KS 6S", dealer="10H 9H", then="4D")
    await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=50), "Hit", "Stand")
    proof = await room.slash(room.ada, "verify")
    assert proof.text.startswith("**Ada wins!** 20 beats 19.\nDealer · 19\n")
    assert proof.hands[:2] == ["10♥ 9♥", "K♠ 6♠ 4♦"]
    assert re.search(r"\nWon 50\n-# Hand #1 · <t:\d+:f>\n### The proof", proof.text)
    assert "Hit" in (await room.press(room.ada, proof, "Review")).text
    assert (await room.slash(room.ben, "verify", hand=1)).buttons == {}


async def test_a_tables_round_says_whose_cards_are_whose(room, stack):
    stack("KS QS", "KD 8D", dealer="10H 9H")
    table = await room.slash(room.ada, "table")
    await room.press(room.ben, table, "Join", "Deal")
    for player in (room.ada, room.ben):
        await room.press(player, table, "Stand")
    await room.press(room.ada, table, "Leave")
    await room.press(room.ada, await room.slash(room.ada, "forgetme"), "Forget me")
    shown = re.sub("[`\ufe0e]", "", (await room.slash(room.ben, "verify")).text).splitlines()
    assert shown[:4] == [
        "**The dealer wins.** 19 beats 18.",
        "**Dealer** · 19 10♥ 9♥",
        "**A former player** · 20 K♠ Q♠ **won**",
        "**Ben** · 18 K♦ 8♦ **lost**",
    ]
    assert (await room.slash(room.cleo, "verify", hand=1)).text.startswith("**Dealer** · 19")


async def test_the_callers_own_finished_hands_are_suggested_by_time_and_result(room, stack):
    async def suggestions(typed=""):
        choices = await room.ada.autocomplete(room.channel, "verify", "hand", typed)
        return [(choice["value"], choice["name"]) for choice in choices]

    assert await suggestions() == []
    for player, dealt, options, wait in [
        (room.ada, "KS 8S", {}, 2 * DAY),
        (room.ada, "KS QS", {"bet": 50}, 3 * HOUR),
        (room.ben, "KS QS", {}, 0),
        (room.ada, "KS 9S", {}, 0),
    ]:
        stack(dealt, dealer="10H 9H")
        await room.press(player, await room.slash(player, "blackjack", **options), "Stand")
        room.env.backend.advance_clock(wait)
    stack("KS 9S", dealer="10H 9H")
    await room.slash(room.ada, "blackjack")
    latest = [
        (4, "Just now · draw · 19 against 19 · #4"),
        (2, "3 hours ago · won 50 · 20 against 19 · #2"),
        (1, "2 days ago · lost · 18 against 19 · #1"),
    ]
    assert await suggestions() == await suggestions("what?") == await suggestions("9" * 30) == latest
    assert await suggestions("2") == latest[1:]
    assert await suggestions("3") == [(3, "Hand #3"), *latest[1:]]


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_fullest_table_fits_with_its_proof(locale):
    rules, bet = replace(CASINO, decks=8), MAX_CHIPS // 10
    hand = HandView(tuple(cards("KS 2S") + cards("AS") * 9), bet, Outcome.HIGHER, 2 * bet)
    view = RoundView(tuple(cards("KS QS")), (SeatView((hand,) * 4, 0, 0),) * 6)
    saved = SavedRound(10**12, 1, 1, True, rules, True, bytes(32), "", [bet] * 6, range(6), [], view, 1.8e9)
    scene = RoundScene(saved.id, 0, None, rules, True, saved.bets, True, view, ())
    open_seals = dict.fromkeys(range(10**12 + 1, 10**12 + 5), "0" * 64)
    proof = Proof(
        "0" * 64, finished=saved, scene=scene, names=["*" * 32] * 6, own_seat=0, open_seals=open_seals
    )
    with speaking(locale):
        screen = Screen(proof_message(proof, TEXT).view({}).to_components())
    assert length(screen.text) <= MAX_TEXT
    assert len(screen.hands) == 1 + 24 + 1
