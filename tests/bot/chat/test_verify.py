import hashlib
import re

from rules import sealed_deck


async def test_a_hand_is_rebuilt_from_what_verify_reveals(room):
    promised = re.search("[0-9a-f]{64}", (await room.slash(room.ada, "verify")).text)[0]
    hand = await room.slash(room.ada, "blackjack", cut="`№1`")
    assert f"Seal {promised[:32]}" in hand.text
    if "Stand" in hand.buttons:
        await room.press(room.ada, hand, "Stand")
    proof = await room.slash(room.ben, "verify", hand=1)
    secret, seal, _ = re.findall(r"\b[0-9a-f]{64}\b", proof.text)
    assert proof.private
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal == promised
    assert "**Cut** \\`№1\\`" in proof.text
    assert "`blackjack verify --secret … --cut-hex 60e284963160`" in proof.text
    dealer, mine = (line.split() for line in hand.hands)
    order = [mine[0], dealer[0], mine[1], *dealer[1:]]
    assert proof.hands == [" ".join(order)]
    assert order == [card.short for card in sealed_deck(bytes.fromhex(secret), "`№1`").cards[: len(order)]]


async def test_the_seals_of_open_hands_are_in_verify_and_not_on_the_hands(room, stack):
    for _ in range(2):
        stack("KS QS", dealer="10H 9H")
    hand = await room.slash(room.ada, "blackjack")
    table = await room.press(room.ada, await room.slash(room.ada, "table"), "Deal")
    assert not re.search("[0-9a-f]{32}", hand.text + table.text)
    seals = re.findall(r"Hand (\d) is still open\n`(\w{64})`", (await room.slash(room.ada, "verify")).text)
    assert [number for number, _ in seals] == ["1", "2"]
    assert seals[1][1] in (await room.slash(room.ben, "verify")).text
    for message, (number, seal) in zip((hand, table), seals, strict=True):
        await room.press(room.ada, message, "Stand")
        secret = re.search("[0-9a-f]{64}", (await room.slash(room.ben, "verify", hand=int(number))).text)[0]
        assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal
