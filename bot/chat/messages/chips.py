"""/daily and /balance."""

from bot.chat.language.words import _, ngettext, pgettext, signed
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import Button, Message, bold, heading, lines, private, side_by_side, when
from bot.chat.layout.round_parts import hand_number
from bot.games.chips import Balance, Daily, Refill
from bot.store.queries.chips import LedgerEntry


class LeastBet(ButtonId, tag="least_bet"):
    """Deals one casino hand, in a new message."""

    asked: Number  # The interaction that offered it.
    chips: Number


def balance_label(chips: int) -> str:
    # Translators: a player's balance.
    return _("Chips {chips}", chips=chips)


def daily_message(claim: Daily, asked: int) -> Message:
    if claim.given is None:
        news = _("No chips are due yet.")
    else:
        news = bold(
            ngettext("Here is your {count} daily chip.", "Here are your {count} daily chips.", claim.given)
        )
    text = lines(news, balance_label(claim.chips), _("The next are due {when}.", when=when(claim.next_at)))
    # Without this button, a player who came from the lobby would have to type their first bet.
    label = pgettext("a button that stakes this many chips", "Bet {chips}", chips=claim.least_bet)
    bet = Button(label, LeastBet(asked, claim.least_bet))
    return private(text, [bet] if claim.chips >= claim.least_bet else [])


def balance_message(balance: Balance) -> Message:
    if balance.can_bet:
        next_step = _("To play for chips, give `/blackjack` a `bet`.")
    else:
        next_step = _("Plain `/blackjack` needs no chips.")
    return private(
        lines(
            heading(balance_label(balance.chips)),
            refill_line(balance.refill),
            next_step if balance.may_play else None,
            bold(_("Last changes")) if balance.changes else None,
            *map(_change, balance.changes),
        )
    )


def refill_line(refill: Refill | None) -> str | None:
    """Where more chips come from, if anywhere."""
    if refill is None:
        return None
    return (
        _("`/daily` has more for you now.")
        if refill.due
        else _("`/daily` has more {when}.", when=when(refill.at))
    )


def _change(entry: LedgerEntry) -> str:
    return side_by_side(
        bold(signed(entry.amount)),
        _reason(entry.reason),
        hand_number(entry.round) if entry.round else None,
    )


def _reason(reason: str) -> str:
    return {
        "start": pgettext("why a balance changed", "starting chips"),
        "daily": pgettext("why a balance changed", "daily chips"),
        "bet": pgettext("why a balance changed", "bet"),
        "double": pgettext("why a balance changed", "double"),
        "split": pgettext("why a balance changed", "split"),
        "insure": pgettext("why a balance changed", "insurance"),
        "payout": pgettext("why a balance changed", "paid out"),
        "refund": pgettext("why a balance changed", "returned"),
        "prize": pgettext("why a balance changed", "changed by an admin"),
        "tournament": pgettext("why a balance changed", "won in a tournament"),
        "reset": pgettext("why a balance changed", "reset by an admin"),
    }[reason]
