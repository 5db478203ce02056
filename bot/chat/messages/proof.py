"""The answer to /verify."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.chat.messages.felt import card_line
from bot.chat.messages.layout import Faces, as_typed, counted, fitted, lines
from bot.games.history import Proof
from bot.games.rounds import deck_of
from bot.store import SavedRound
from rules import seal


def proof_text(proof: Proof, faces: Faces) -> str:
    return fitted(partial(_text, proof), faces)


def _text(proof: Proof, faces: Faces) -> str:
    if proof.finished:
        about = lines(*_revealed(proof.finished, proof.names, faces))
    elif proof.open_seal:
        about = f"Hand {proof.asked} is still being played, so its secret stays sealed.\n`{proof.open_seal}`"
    elif proof.asked:
        about = f"There is no hand {proof.asked} to check here. Old hands are deleted in time."
    else:
        about = "You have no finished hand to check yet."
    return lines(
        about,
        "### Your next hand",
        "Add a `cut` to `/blackjack`, and not even the house can pick the order. Your next seal:",
        f"`{proof.next_seal}`",
    )


def _revealed(saved: SavedRound, names: Sequence[str], faces: Faces) -> Iterator[str]:
    assert saved.result
    order = deck_of(saved).cards[: saved.result.cards_shown]
    yield f"### Hand {saved.id} · {', '.join(map(as_typed, names))}"
    yield "This secret fixed the cards before the first move. Compare its seal with the hand's."
    yield f"**Secret**\n`{saved.secret.hex()}`"
    yield f"**Seal** (the secret's SHA-256)\n`{seal(saved.secret)}`"
    yield (
        f"**Cut** {as_typed(saved.cut)}\nIn hex: `{saved.cut.encode().hex()}`"
        if saved.cut
        else "**Cut** none"
    )
    yield f"**Cards in the order dealt** ({counted(saved.rules.decks, 'deck')})"
    yield card_line(order, faces)
    yield (
        "-# To redo the shuffle: lay out each deck as clubs, diamonds, hearts, spades, ace to king. "
        "Give each card 16 bytes of SHAKE-256(secret + cut), and sort by them."
    )
