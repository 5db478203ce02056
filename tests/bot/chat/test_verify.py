import hashlib
import re

from rules import sealed_deck


async def test_a_hand_is_rebuilt_from_what_verify_reveals(room):
    promised = (await room.slash(room.ada, "verify")).text[-65:-1]
    hand = await room.slash(room.ada, "blackjack", cut="`№1`")
    assert f"seal {promised[:32]}" in hand.text
    if "Stand" in hand.buttons:
        await room.press(room.ada, hand, "Stand")
    proof = await room.slash(room.ben, "verify", hand=1)
    secret, seal, _ = re.findall(r"\b[0-9a-f]{64}\b", proof.text)
    assert proof.private
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == seal == promised
    assert "\\`№1\\`\nIn hex: `60e284963160`" in proof.text
    dealer, mine = (line.split() for line in hand.hands)
    order = [mine[0], dealer[0], mine[1], *dealer[1:]]
    assert proof.hands == [" ".join(order)]
    assert order == [card.short for card in sealed_deck(bytes.fromhex(secret), "`№1`").cards[: len(order)]]
