"""The answer to /verify."""

from collections.abc import Sequence
from functools import partial

from bot.chat.art.cards import Faces
from bot.chat.messages.layout import Message, as_typed, fitted, heading, lines, player_name, private, small
from bot.chat.messages.round_parts import card_line, hand_number
from bot.chat.messages.words import _, listing, ngettext
from bot.games.rounds import deck_of
from bot.games.verify import Proof
from bot.store import SavedRound
from rules import seal


def proof_message(proof: Proof, faces: Faces) -> Message:
    return private(fitted(partial(_text, proof), faces))


def _text(proof: Proof, faces: Faces) -> str:
    asked = str(proof.asked)
    if proof.finished:
        about = _revealed(proof.finished, proof.names, faces)
    elif proof.open_seal:
        about = lines(
            _("Hand {number} is still being played, so its secret stays sealed.", number=asked),
            f"`{proof.open_seal}`",
        )
    elif proof.asked:
        about = _("There is no hand {number} to check here. Old hands are deleted in time.", number=asked)
    else:
        about = _("You have no finished hand to check yet.")
    return lines(
        about,
        heading(_("Your next hand")),
        _("Add a `cut` to `/blackjack`, and not even the house can pick the order. Your next seal:"),
        f"`{proof.next_seal}`",
    )


def _revealed(saved: SavedRound, names: Sequence[str | None], faces: Faces) -> str:
    assert saved.result
    order = deck_of(saved).cards[: saved.result.cards_shown]
    return lines(
        heading(hand_number(saved.id)),
        _("Played by {names}.", names=listing([player_name(name) for name in names])),
        _("This secret fixed the cards before the first move. Compare its seal with the hand's."),
        _("**Secret**"),
        f"`{saved.secret.hex()}`",
        _("**Seal** (the secret's SHA-256)"),
        f"`{seal(saved.secret)}`",
        # Translators: a cut is a text that the player mixes into the shuffle.
        _("**Cut** {cut}", cut=as_typed(saved.cut)) if saved.cut else _("**Cut** none"),
        _("In hex: `{digits}`", digits=saved.cut.encode().hex()) if saved.cut else None,
        ngettext(
            "**Cards in the order dealt** ({count} deck)",
            "**Cards in the order dealt** ({count} decks)",
            saved.rules.decks,
        ),
        card_line(order, faces),
        small(
            _(
                "To redo the shuffle: lay out each deck as clubs, diamonds, hearts, spades, ace to king. "
                "Give each card 16 bytes of SHAKE-256(secret + cut), and sort by them."
            )
        ),
    )
