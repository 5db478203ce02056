"""A table: its round, and who is in for the next."""

from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle, ui

from bot.chat.art.cards import BARE, Faces
from bot.chat.messages import round_parts as parts
from bot.chat.messages.amounts import bet_form
from bot.chat.messages.buttons import ButtonId, Number
from bot.chat.messages.chips import balance_label
from bot.chat.messages.layout import (
    GREEN,
    GREY,
    Button,
    ButtonRow,
    Message,
    SendAs,
    bold,
    edited,
    facts,
    fitted,
    heading,
    lines,
    player_name,
    small,
    when,
)
from bot.chat.messages.words import N_, _, listing, ngettext, pgettext, speaking
from bot.games.chips import within_limits
from bot.games.rounds import RoundScene
from bot.games.table_rounds import DEAL_SECONDS
from bot.games.table_scene import TableScene
from bot.store import SeatEvent, Table, TableSeat
from rules.round import MAX_SEATS

_FREED = {
    # Translators: {names} is one name or several.
    SeatEvent.TOO_FEW_CHIPS: N_(
        "Unseated for lack of chips: {names}. Press **Change bet** to bet less, or 0 for fun."
    ),
    SeatEvent.OUTSIDE_LIMITS: N_(
        "Unseated: {names}. Bets here now run from {least} to {most}, so press **Change bet**."
    ),
    SeatEvent.CHIPS_OFF: N_(
        "Unseated, because chips are turned off: {names}. Press **Join** to play for fun."
    ),
    SeatEvent.BANNED: N_("Unseated by an admin's ban: {names}."),
}
_SHORT_NAME = 8

Names = dict[int | None, str]


class TableButton(ButtonId):
    """What each of a table's own buttons carries."""

    table: Number
    shown_round: Number  # The round that the message shows, or 0.


class Join(TableButton, tag="join"): ...


class Leave(TableButton, tag="leave"): ...


class Deal(TableButton, tag="deal"): ...


class ChangeTableBet(TableButton, tag="table_bet"): ...


def table_message(scene: TableScene, faces: Faces) -> Message:
    with speaking(scene.locale):
        footer = parts.footer(scene.round) if scene.round else ""
        text = fitted(partial(_text, scene), faces, footer)
        return Message([text, *_rows(scene), footer], SendAs.EDIT, GREEN if scene.table else GREY)


def table_moved(locale: str) -> Message:
    """Replaces an older message of a table."""
    with speaking(locale):
        return edited(_("This table has moved further down the channel."))


def change_bet_form(button: ChangeTableBet) -> ui.Modal:
    return bet_form(button, _("You sit down for this bet from the next deal. 0 is for fun."))


def _rows(scene: TableScene) -> list[ButtonRow]:
    """Join can stake chips, so it never takes the place of the button that was just pressed."""
    table, round = scene.table, scene.round
    if table is None:
        return [[*parts.first_row(round), parts.review_button(round)]] if round else []
    shown_round, playing = table.round or 0, round is not None and not round.view.over
    ready = any(seat.joined for seat in table.seats)
    # Translators: Join and Leave are a table's buttons.
    join = Button(_("Join"), Join(table.id, shown_round), ButtonStyle.primary)
    leave = Button(_("Leave"), Leave(table.id, shown_round), enabled=playing or bool(table.seats))
    deal = Button(_("Deal"), Deal(table.id, shown_round), ButtonStyle.success, ready)
    change = [Button(_("Change bet"), ChangeTableBet(table.id, shown_round))] if scene.settings.chips else []
    if round is None:
        return [[join, leave, deal], change]
    if playing:
        return [parts.first_row(round), parts.casino_row(round), [leave, *change, join]]
    review = parts.review_button(round)
    if table.decided_deals % 2:
        return [[*parts.first_row(round), review, deal, join], [*change, leave]]
    return [[*parts.first_row(round), join, deal], [*change, review, leave]]


def _text(scene: TableScene, faces: Faces) -> str:
    # The last resort for a table that would be too long for Discord is bare cards, and short names.
    most = _SHORT_NAME if faces is BARE else None
    names: Names = {user: player_name(name[:most]) for user, name in scene.names.items()}
    names[None] = player_name(None)
    table, round = scene.table, scene.round
    shown = lines(*_round(scene, round, names, faces)) if round else None
    if table is None:
        return lines(
            heading(_("Blackjack table")), shown, _("This table has closed. `/table` opens a new one.")
        )
    notes = lines(*_notes(scene, table, names))
    if round and round.view.turn:
        return lines(_turn(scene, table, round, names), shown, notes, _waiting(scene, table, names))
    lobby = _lobby(scene, table, names)
    return lines(heading(_("Blackjack table")), shown, notes, f"\n{lobby}" if round else lobby)


def _turn(scene: TableScene, table: Table, round: RoundScene, names: Names) -> str:
    assert round.view.turn
    seat = round.view.turn.seat
    who, staked = _("👉 **{name}** to play", name=names[scene.players[seat]]), round.view.seats[seat].staked
    time = ngettext(
        "{count} second for each move. The turn ends {when}.",
        "{count} seconds for each move. The turn ends {when}.",
        table.seconds,
        when=when(table.deadline),
    )
    if staked:
        who = facts(who, _("Bet {chips}", chips=staked), balance_label(scene.balances[seat] or 0))
    return lines(who, small(time))


def _round(scene: TableScene, round: RoundScene, names: Names, faces: Faces) -> Iterator[str | None]:
    view = round.view
    yield facts(bold(_("Dealer")), parts.total_label(view.dealer))
    yield parts.card_line(parts.dealer_cards(view), faces)
    for number, seat in enumerate(view.seats):
        for index, hand in enumerate(seat.hands):
            who = parts.later_hand(index) if index else bold(names[scene.players[number]])
            yield facts(
                f"👉 {who}" if view.turn == (number, index) else who,
                parts.hand_label(round, number, hand),
                bold(parts.hand_result(hand)) if view.over else None,
                None if index else _about_seat(scene, round, number),
            )
            yield parts.card_line(hand.cards, faces)
        yield parts.insurance_result(seat, view)
    yield parts.round_cancelled() if view.cancelled else parts.insurance_offer(round)


def _about_seat(scene: TableScene, round: RoundScene, seat: int) -> str:
    bet, balance = round.bets[seat], scene.balances[seat]
    if not bet:
        chips = _("for fun") if round.casino else None
    elif not round.view.over:
        # Translators: the size of a player's bet.
        chips = _("bet {chips}", chips=bet)
    else:
        # Translators: a player's balance after a round.
        chips = None if balance is None else _("has {chips}", chips=balance)
    events = (
        [note.event for note in scene.table.notes if note.user == scene.players[seat]] if scene.table else []
    )
    if SeatEvent.TIMED_OUT in events:
        return facts(chips, pgettext("a player at a table", "time ran out"))
    return facts(chips, pgettext("a player at a table", "left") if SeatEvent.LEFT in events else None)


def _notes(scene: TableScene, table: Table, names: Names) -> Iterator[str]:
    def noted(event: SeatEvent) -> list[int]:
        return [note.user for note in table.notes if note.event is event][-MAX_SEATS:]

    def named(users: Sequence[int]) -> str:
        return listing([names[user] for user in users])

    playing = scene.round and not scene.round.view.over
    if playing and (users := noted(SeatEvent.NO_ANSWER)):
        yield _("*Time ran out, so no insurance: {names}.*", names=named(users))
    joined = [seat.user for seat in table.seats if seat.joined]
    if playing and (users := [user for user in noted(SeatEvent.TIMED_OUT) if user not in joined]):
        yield _("*Time ran out for {names}. To come back, press Join after this round.*", names=named(users))
    for event, phrase in _FREED.items():
        if users := noted(event):
            yield _(phrase, names=named(users), least=scene.settings.min_bet, most=scene.settings.max_bet)


def _waiting(scene: TableScene, table: Table, names: Names) -> str:
    """During a round: who waits for the next, and how to be one of them."""
    assert scene.round
    bets = dict(zip(scene.players, scene.round.bets, strict=True))
    waiting = [seat for seat in table.seats if seat.user not in bets]
    staying = [
        seat for seat in table.seats if seat.user in bets and seat.joined and (seat.bet or bets[seat.user])
    ]
    return lines(
        _("**Playing on**: {seats}", seats=_seats(table, staying, names)) if staying else None,
        _("**Waiting**: {seats}", seats=_seats(table, waiting, names)) if waiting else None,
        small(_newcomers(scene, table)),
    )


def _lobby(scene: TableScene, table: Table, names: Names) -> str:
    """Between rounds: who is in, who is awaited, and what each button will do."""
    ready = [seat for seat in table.seats[:MAX_SEATS] if seat.joined]
    held = [seat for seat in table.seats if not seat.joined]
    stuck = [seat.user for seat in held if not _may_repeat(scene, seat)]
    held = [
        seat if scene.settings.chips else TableSeat(seat.user, 0) for seat in held if seat.user not in stuck
    ]
    waiting = [seat for seat in table.seats[MAX_SEATS:] if seat.joined]
    return lines(
        _(
            "**Next round** ({taken} of {most}): {seats}",
            taken=len(ready),
            most=MAX_SEATS,
            seats=_seats(table, ready, names) or _("nobody yet"),
        ),
        _("**Press Join** to play again: {seats}", seats=_seats(table, held, names)) if held else None,
        _("**Press Change bet** to play again: {names}", names=listing([names[user] for user in stuck]))
        if stuck
        else None,
        _("**Waiting**: {seats}", seats=_seats(table, waiting, names)) if waiting else None,
        _next_deal(table),
        small(_newcomers(scene, table)),
        None
        if table.dealing
        else small(_("If nobody plays, the table closes {when}.", when=when(table.deadline))),
    )


def _next_deal(table: Table) -> str | None:
    if table.dealing:
        return ngettext(
            "**The deal comes within {count} second.**",
            "**The deal comes within {count} seconds.**",
            table.seconds,
        )
    if not table.awaited:
        return (
            _("Any seated player can press **Deal** to start.")
            if any(seat.joined for seat in table.seats)
            else None
        )
    last_join = _("The round starts when they have all pressed Join.")
    if not any(seat.joined for seat in table.seats):
        return small(last_join)
    early = ngettext(
        "Press Deal to start in {count} second.", "Press Deal to start in {count} seconds.", DEAL_SECONDS
    )
    return lines(small(last_join), small(early))


def _newcomers(scene: TableScene, table: Table) -> str:
    settings = scene.settings
    if not settings.chips:
        return _("New here? Press Join to play the next round.")
    if not table.bet:
        return _("New here? Press Join to play the next round for fun, or Change bet to play for chips.")
    if within_limits(settings, table.bet):
        return _(
            "New here? Press Join to bet {bet} in the next round, or Change bet to choose your own.",
            bet=table.bet,
        )
    return _(
        "New here? Press Change bet to choose a bet of {least} to {most}.",
        least=settings.min_bet,
        most=settings.max_bet,
    )


def _may_repeat(scene: TableScene, seat: TableSeat) -> bool:
    """Whether Join would seat one of last round's players."""
    balance = dict(zip(scene.players, scene.balances, strict=True)).get(seat.user) or 0
    return not (seat.bet and scene.settings.chips) or (
        within_limits(scene.settings, seat.bet) and seat.bet <= balance
    )


def _seats(table: Table, seats: Sequence[TableSeat], names: Names) -> str:
    return listing([_seat(table, seat, names[seat.user]) for seat in seats])


def _seat(table: Table, seat: TableSeat, name: str) -> str:
    if seat.bet:
        return _("{name} ({bet})", name=name, bet=seat.bet)
    return _("{name} (for fun)", name=name) if table.staked else name
