"""The sealed deck: a secret fixes the order, and its seal can be shown beforehand."""

import hashlib
import struct

from rules.cards import PACK, Deck

SECRET_BYTES = 32
_KEY_BYTES = 16


def seal(secret: bytes) -> str:
    """The secret's SHA-256, in hex. Showing it proves later that the secret was not changed."""
    return hashlib.sha256(secret).hexdigest()


def sealed_deck(secret: bytes, cut: str | bytes = "", decks: int = 1) -> Deck:
    """The shuffled shoe. The same secret and cut always give the same order."""
    if len(secret) != SECRET_BYTES:
        raise ValueError(f"A secret has {SECRET_BYTES} bytes, not {len(secret)}.")
    cards = PACK * decks
    seed = secret + (cut.encode() if isinstance(cut, str) else cut)
    # Each card gets a key from the hash, and the cards are sorted by their keys.
    stream = hashlib.shake_256(seed).digest(_KEY_BYTES * len(cards))
    keys = list(struct.unpack(f"{_KEY_BYTES}s" * len(cards), stream))
    return Deck([cards[index] for index in sorted(range(len(cards)), key=keys.__getitem__)])
