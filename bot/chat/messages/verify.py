"""The answer to /verify."""

from collections.abc import Sequence
from functools import partial

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, listing, ngettext
from bot.chat.layout.parts import Message, as_typed, fitted, heading, lines, player_name, private, small
from bot.chat.layout.round_parts import card_line, hand_number
from bot.games.rounds import deck_of
from bot.games.verify import Proof
from bot.store.queries.rounds import SavedRound
from rules import seal


def proof_message(proof: Proof, faces: Faces) -> Message:
    return private(fitted(partial(_text, proof), faces))


def _text(proof: Proof, faces: Faces) -> str:
    still_open = [
        lines(heading(_("Hand {number} is still open", number=str(number))), f"`{open_seal}`")
        for number, open_seal in proof.open_seals.items()
    ]
    if still_open:
        still_open.append(
            _("That is its seal. Note it now, and `/verify` shows the secret once the hand is over.")
        )
    finished: str | None
    if proof.finished:
        finished = _revealed(proof.finished, proof.names, faces)
    elif still_open:
        finished = None
    elif proof.asked:
        finished = _(
            "There is no hand {number} that you can check here. "
            "A tournament's are secret until it ends, and old ones are deleted.",
            number=str(proof.asked),
        )
    else:
        finished = _("You have no finished hand to check yet.")
    return lines(
        *still_open,
        finished,
        heading(_("Your next hand")),
        f"`{proof.next_seal}`",
        _("This seals your next `/blackjack`. Add a `cut`, and not even the host can pick the order."),
    )


def _revealed(saved: SavedRound, names: Sequence[str | None], faces: Faces) -> str:
    assert saved.result
    order = deck_of(saved).cards[: saved.result.cards_shown]
    return lines(
        heading(hand_number(saved.id)),
        _("Played by {names}.", names=listing([player_name(name) for name in names])),
        _("This secret fixed the cards before the first move. Compare its seal with one that you noted."),
        _("**Secret**"),
        f"`{saved.secret.hex()}`",
        _("**Seal** (the secret's SHA-256)"),
        f"`{seal(saved.secret)}`",
        # Translators: a cut is a text that the player mixes into the shuffle.
        _("**Cut** {cut}", cut=as_typed(saved.cut)) if saved.cut else None,
        ngettext(
            "**Cards in the order dealt** ({count} deck)",
            "**Cards in the order dealt** ({count} decks)",
            saved.rules.decks,
        ),
        card_line(order, faces),
        small(_("To redo the shuffle on your own computer: `{command}`", command=_command(saved))),
    )


def _command(saved: SavedRound) -> str:
    cut = f" --cut-hex {saved.cut.encode().hex()}" if saved.cut else ""
    decks = f" --decks {saved.rules.decks}" if saved.rules.decks > 1 else ""
    return f"blackjack verify --secret …{cut}{decks}"
