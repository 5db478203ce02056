"""The answer to /verify."""

from collections.abc import Iterator, Sequence

from bot.chat.art.cards import BARE, TEXT, Faces
from bot.chat.language.words import _, listing, ngettext
from bot.chat.layout import round_parts as parts
from bot.chat.layout.hands import hand_cards, verdict, winnings
from bot.chat.layout.parts import (
    Message,
    as_typed,
    bold,
    date_and_time,
    fitted,
    heading,
    lines,
    player_name,
    private,
    side_by_side,
    small,
)
from bot.games.clock import DAY, HOUR
from bot.games.rounds import RoundScene, deck_of
from bot.games.verify import MOST_SUGGESTIONS, PastHand, Proof
from bot.store.queries.rounds import SavedRound
from rules import seal
from rules.hand import total
from rules.view import RoundView

_SHORT_NAME = 8
_MOST_IN_ORDER = 40  # A full table that splits again and again deals more cards than would fit twice.


def proof_message(proof: Proof, faces: Faces) -> Message:
    """The hand as it ended, then its proof, and then the seals of the hands to come."""
    saved, round = proof.finished, proof.scene
    if saved is None or round is None:
        return private(lines(_nothing_to_check(proof), _seals(proof)))
    below = lines(_revealed(saved), _seals(proof))
    # Discord's limit is on all the message's text together.
    both = fitted(lambda faces: _as_it_ended(proof, saved, round, faces) + below, faces)
    review = [] if proof.own_seat is None else [parts.review_button(round)]
    return private(both.removesuffix(below), review, below)


def hand_suggestions(past: Sequence[PastHand], typed: int | None) -> dict[int, str]:
    """What to call each hand, by its number. A `typed` number comes first, so that Enter picks no other."""
    named = {typed: parts.hand_number(typed)} if typed else {}
    for hand in past:
        named[hand.number] = side_by_side(_ago(hand.seconds_ago), *_result(hand.view), f"#{hand.number}")
    return dict(list(named.items())[:MOST_SUGGESTIONS])


def _ago(seconds: float) -> str:
    """A suggestion is plain text, in which Discord writes no time for us."""
    if seconds >= 2 * DAY:
        return ngettext("{count} day ago", "{count} days ago", int(seconds // DAY))
    if seconds >= HOUR:
        return ngettext("{count} hour ago", "{count} hours ago", int(seconds // HOUR))
    if seconds >= 60:
        return ngettext("{count} minute ago", "{count} minutes ago", int(seconds // 60))
    return _("Just now")


def _result(view: RoundView) -> tuple[str, str]:
    hands = view.seats[0].hands
    totals = listing([str(total(hand.cards)) for hand in hands])
    # Translators: a player's total and the dealer's, as in "20 against 19".
    against = _("{mine} against {dealer}", mine=totals, dealer=view.dealer_total)
    return listing([parts.hand_result(hand) for hand in hands]), against


def _nothing_to_check(proof: Proof) -> str | None:
    if proof.open_seals:
        return None
    if proof.asked:
        return _(
            "There is no hand {number} that you can check here. "
            "A tournament's are secret until it ends, and old ones are deleted.",
            number=str(proof.asked),
        )
    return _("You have no finished hand to check yet.")


def _as_it_ended(proof: Proof, saved: SavedRound, round: RoundScene, faces: Faces) -> str:
    most = _SHORT_NAME if faces is BARE else None  # The last resort for a message that would be too long.
    view, names = round.view, [player_name(name and name[:most]) for name in proof.names]
    number = small(side_by_side(parts.hand_number(round.number), date_and_time(saved.ended_at or 0)))
    if len(names) == 1:
        chips = winnings(view.seats[0], over=True) if round.casino and not view.cancelled else None
        return lines(verdict(view, names[0]), hand_cards(round, names[0], faces), chips, number)
    result = parts.round_cancelled() if view.cancelled else None
    if proof.own_seat is not None:
        result = verdict(RoundView(view.dealer, (view.seats[proof.own_seat],)), names[proof.own_seat])
    return lines(result, *_table_lines(round, names, faces), number)


def _table_lines(round: RoundScene, names: Sequence[str], faces: Faces) -> Iterator[str]:
    dealer = side_by_side(bold(_("Dealer")), parts.total_label(round.view.dealer))
    yield f"{dealer} {parts.card_line(round.view.dealer, faces)}"
    for number, seat in enumerate(round.view.seats):
        for index, hand in enumerate(seat.hands):
            who = parts.later_hand(index) if index else bold(names[number])
            title = side_by_side(who, parts.hand_label(round, number, hand))
            yield f"{title} {parts.card_line(hand.cards, faces)} {bold(parts.hand_result(hand))}"


def _revealed(saved: SavedRound) -> str:
    assert saved.result
    dealt = deck_of(saved).cards[: saved.result.cards_shown]
    order = parts.card_line(dealt[:_MOST_IN_ORDER], TEXT)  # As text, like the output of the command below.
    return lines(
        heading(_("The proof of its shuffle")),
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
        f"{order} …" if len(dealt) > _MOST_IN_ORDER else order,
        small(_("To redo the shuffle on your own computer: `{command}`", command=_command(saved))),
    )


def _seals(proof: Proof) -> str:
    still_open = [
        lines(heading(_("Hand #{number} is still open", number=str(number))), f"`{open_seal}`")
        for number, open_seal in proof.open_seals.items()
    ]
    if still_open:
        still_open.append(
            _("That is its seal. Note it now, and `/verify` shows the secret once the hand is over.")
        )
    if proof.next_seal is None:
        return lines(*still_open)
    return lines(
        *still_open,
        heading(_("Your next hand")),
        f"`{proof.next_seal}`",
        _("This seals your next `/blackjack`. Add a `cut`, and not even the host can pick the order."),
    )


def _command(saved: SavedRound) -> str:
    cut = f" --cut-hex {saved.cut.encode().hex()}" if saved.cut else ""
    decks = f" --decks {saved.rules.decks}" if saved.rules.decks > 1 else ""
    return f"blackjack verify --secret {saved.secret.hex()}{cut}{decks}"
