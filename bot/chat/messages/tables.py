"""A table: its round, and who is in for the next."""

from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle, ui

from bot.chat.art.cards import BARE, Faces
from bot.chat.language.words import N_, _, listing, ngettext, pgettext, speaking
from bot.chat.layout import round_parts as parts
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.hands import moves_for_a_beginner
from bot.chat.layout.parts import (
    GOLD,
    GREEN,
    GREY,
    Button,
    ButtonRow,
    Message,
    SendAs,
    bold,
    edited,
    fitted,
    heading,
    lines,
    player_name,
    side_by_side,
    small,
    when,
)
from bot.chat.messages.badges import badge_line_for
from bot.chat.messages.bets import bet_form
from bot.chat.messages.matches import score_line, winner_line
from bot.games.chips import within_limits
from bot.games.rounds import RoundScene
from bot.games.table_rounds import DEAL_SECONDS
from bot.games.table_scene import TableScene
from bot.store.queries.tables import SeatEvent, Table, TableSeat
from rules import Outcome
from rules.round import MAX_SEATS
from rules.view import HandView, SeatView

_SAT_OUT = {
    SeatEvent.SAT_OUT: "{name}",
    # Translators: why someone sat a round out.
    SeatEvent.TOO_FEW_CHIPS: N_("{name} (too few chips)"),
    SeatEvent.OUTSIDE_LIMITS: N_("{name} (bet outside the limits)"),
    SeatEvent.CHIPS_OFF: N_("{name} (chips were turned off)"),
}
_MISHAPS = {
    # Translators: these three follow a player's hand at a table.
    SeatEvent.TIMED_OUT: N_("time ran out"),
    SeatEvent.LEFT: N_("left the table"),
    SeatEvent.NO_ANSWER: N_("too late to insure"),
}
_SHORT_NAME = 8

Names = dict[int | None, str]


class TableButton(ButtonId):
    """What each of a table's own buttons carries."""

    table: Number
    shown_round: Number  # The round that the message shows, or 0.


class Join(TableButton, tag="join_for"):
    stake: Number  # What the message named for a newcomer.


class Leave(TableButton, tag="leave"): ...


class Deal(TableButton, tag="deal"): ...


class ChangeTableBet(TableButton, tag="table_bet"): ...


def table_message(scene: TableScene, faces: Faces) -> Message:
    with speaking(scene.locale):
        text = fitted(partial(_text, scene), faces)
        return Message([text, *_rows(scene)], SendAs.EDIT, _colour(scene), scene.pings)


def table_moved(locale: str) -> Message:
    """Replaces an older message of a table."""
    with speaking(locale):
        return edited(_("This table has moved further down the channel."))


def change_bet_form(button: ChangeTableBet) -> ui.Modal:
    return bet_form(button, _("You sit down for this bet from the next deal. 0 is for fun."))


def _colour(scene: TableScene) -> int:
    if scene.table is None:
        return GREY
    return GOLD if scene.match_over else GREEN


def _rows(scene: TableScene) -> list[ButtonRow]:
    """Join can stake chips, so it never takes the place of the button that was just pressed."""
    table, round = scene.table, scene.round
    if table is None:
        return [[*parts.first_row(round), parts.review_button(round)]] if round else []
    shown_round, playing = table.round or 0, round is not None and not round.view.over
    ready = any(_is_in(scene, seat) for seat in table.seats)
    # Translators: Join and Leave are a table's buttons.
    join = Button(_("Join"), Join(table.id, shown_round, scene.stake), ButtonStyle.primary)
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
    shown = _round_and_match(scene, round, names, faces) if round else None
    number = parts.hand_number(round.number) if round else None
    if table is None:
        return lines(_("This table has closed. `/table` opens a new one."), shown, number and small(number))
    if round and round.view.turn:
        return lines(
            _turn(scene, table, round, names),
            shown,
            _sat_out(table, names),
            _waiting(scene, table, names),
            moves_for_a_beginner(round),
            small(side_by_side(number, _newcomers_line(scene))),
            _invite_unused(scene),
        )
    closes = (
        None if table.dealing else _("If nobody plays, the table closes {when}.", when=when(table.deadline))
    )
    return lines(
        f"{shown}\n" if shown else heading(_("Blackjack table")),
        _invitation(table),
        _sat_out(table, names),
        _lobby(scene, table, names),
        (number or closes) and small(side_by_side(number, closes)),
        _invite_unused(scene),
    )


def _invitation(table: Table) -> str | None:
    invited = next((note.user for note in table.notes if note.event is SeatEvent.INVITED), None)
    mention = f"<@{invited}>"
    return _("{name}, you are invited to a match.", name=mention) if invited else None


def _invite_unused(scene: TableScene) -> str | None:
    if not scene.invite_unused:
        return None
    return _("*This table was already open, so nobody was pinged. Mention your friend in the chat.*")


def _turn(scene: TableScene, table: Table, round: RoundScene, names: Names) -> str:
    assert round.view.turn
    time = ngettext(
        "{count} second a move. Time is up {when}.",
        "{count} seconds a move. Time is up {when}.",
        table.seconds,
        when=when(table.deadline),
    )
    return lines(_("**{name}** to play", name=names[scene.players[round.view.turn.seat]]), small(time))


def _round_and_match(scene: TableScene, round: RoundScene, names: Names, faces: Faces) -> str:
    """The round, the match's line, and at most one line of news."""
    hands, players = lines(*_round(scene, round, names, faces)), [names[user] for user in scene.players]
    if scene.match_over:
        return lines(winner_line(players, scene.points), hands)
    badge = badge_line_for(names[scene.badge[0]], scene.badge[1]) if scene.badge else None
    return lines(hands, score_line(players, scene.points), badge)


def _round(scene: TableScene, round: RoundScene, names: Names, faces: Faces) -> Iterator[str | None]:
    """One line for each hand."""
    view = round.view
    dealer = side_by_side(bold(_("Dealer")), parts.total_label(view.dealer))
    yield f"{dealer} {parts.card_line(parts.dealer_cards(view), faces)}"
    for number, seat in enumerate(view.seats):
        name = parts.with_crown(bold(names[scene.players[number]]), number in round.crowned)
        for index, hand in enumerate(seat.hands):
            who = parts.later_hand(index) if index else name
            title = side_by_side(
                f"👉 {who}" if view.turn == (number, index) else who, parts.hand_label(round, number, hand)
            )
            about = side_by_side(
                bold(parts.hand_result(hand)) if view.over else _stake(round, hand),
                pgettext("a hand", "surrendered") if hand.outcome is Outcome.SURRENDER else None,
                _insurance(seat) if index == 0 else None,
                # The balance counts every hand of the seat, so it follows the last.
                *(_about_seat(scene, round, number) if index == len(seat.hands) - 1 else ()),
            )
            yield f"{title} {parts.card_line(hand.cards, faces)} {about}".rstrip()
    yield parts.soft_line() if round.explain_soft else None
    yield parts.round_cancelled() if view.cancelled else parts.insurance_offer(round)
    yield parts.too_dear_line(round)


def _stake(round: RoundScene, hand: HandView) -> str | None:
    if hand.bet:
        # Translators: the size of a player's bet.
        return _("bet {chips}", chips=hand.bet)
    return _("for fun") if round.casino else None


def _insurance(seat: SeatView) -> str | None:
    if not seat.insurance:
        return None
    if seat.hands[0].outcome in (None, Outcome.CANCELLED):
        return _("insured for {chips}", chips=seat.insurance)
    if seat.insurance_payout:
        return _("insurance won {chips}", chips=seat.insurance_payout - seat.insurance)
    return _("insurance lost {chips}", chips=seat.insurance)


def _about_seat(scene: TableScene, round: RoundScene, seat: int) -> Iterator[str]:
    if round.view.over and round.bets[seat] and (balance := scene.balances[seat]) is not None:
        # Translators: a player's balance after a round.
        yield _("has {chips}", chips=balance)
    events = (
        [note.event for note in scene.table.notes if note.user == scene.players[seat]] if scene.table else []
    )
    if mishap := next((event for event in _MISHAPS if event in events), None):
        yield _(_MISHAPS[mishap])


def _sat_out(table: Table, names: Names) -> str | None:
    people = [
        _(_SAT_OUT[note.event], name=names[note.user]) for note in table.notes if note.event in _SAT_OUT
    ]
    return _("**Sat out**: {names}", names=listing(people[-MAX_SEATS:])) if people else None


def _waiting(scene: TableScene, table: Table, names: Names) -> str:
    """During a round: who is in for the next, except its players who simply go on for fun."""
    assert scene.round
    bets = dict(zip(scene.players, scene.round.bets, strict=True))
    waiting = [seat for seat in table.seats if seat.user not in bets]
    staying = [
        seat for seat in table.seats if seat.user in bets and seat.joined and (seat.bet or bets[seat.user])
    ]
    return lines(
        _("**Playing on**: {seats}", seats=_seats(scene, staying, names)) if staying else None,
        _("**Waiting**: {seats}", seats=_seats(scene, waiting, names)) if waiting else None,
    )


def _lobby(scene: TableScene, table: Table, names: Names) -> str:
    """Between rounds: who is in, who is awaited, and what starts the next."""
    ready = [seat for seat in table.seats[:MAX_SEATS] if _is_in(scene, seat)]
    waiting = [seat for seat in table.seats[MAX_SEATS:] if _is_in(scene, seat)]
    held = [seat for seat in table.seats if not seat.joined and _may_repeat(scene, seat)]
    stuck = [names[seat.user] for seat in table.seats if seat not in [*ready, *waiting, *held]]
    is_anyone_short = any(note.event is SeatEvent.TOO_FEW_CHIPS for note in table.notes)
    if not held:
        join = _newcomers_line(scene)
    else:
        newcomers = _("A newcomer bets {bet}.", bet=scene.stake) if scene.stake else None
        join = lines(
            _("**Press Join** to play again: {seats}", seats=_seats(scene, held, names)),
            newcomers and small(newcomers),
        )
    return lines(
        _(
            "**Next round** ({taken} of {most} seats): {seats}",
            taken=len(ready),
            most=MAX_SEATS,
            seats=_seats(scene, ready, names),
        )
        if ready
        else None,
        _("**Waiting**: {seats}", seats=_seats(scene, waiting, names)) if waiting else None,
        _("**Press Change bet** to play again: {names}", names=listing(stuck)) if stuck else None,
        small(_("A bet of 0 plays for fun.")) if stuck or is_anyone_short else None,
        join,
        _next_deal(scene, table),
    )


def _next_deal(scene: TableScene, table: Table) -> str | None:
    if table.dealing:
        return ngettext(
            "**The deal comes within {count} second.**",
            "**The deal comes within {count} seconds.**",
            table.seconds,
        )
    if not any(_is_in(scene, seat) for seat in table.seats):
        return None
    if not table.awaited:
        return _("Press **Deal** to start.")
    return ngettext(
        "The round starts once all are in, or {count} second after **Deal**.",
        "The round starts once all are in, or {count} seconds after **Deal**.",
        DEAL_SECONDS,
    )


def _newcomers_line(scene: TableScene) -> str:
    if scene.stake:
        return _("New here? **Join** bets {bet}.", bet=scene.stake)
    return _("New here? **Join** plays for fun.")


def _is_in(scene: TableScene, seat: TableSeat) -> bool:
    """Whether the seat has joined the next round, with no bet that a change of the limits has ruled out."""
    is_ruled_out = seat.bet and scene.settings.chips and not within_limits(scene.settings, seat.bet)
    return seat.joined and not is_ruled_out


def _may_repeat(scene: TableScene, seat: TableSeat) -> bool:
    """Whether Join would seat one of last round's players."""
    balance = dict(zip(scene.players, scene.balances, strict=True)).get(seat.user) or 0
    return not (seat.bet and scene.settings.chips) or (
        within_limits(scene.settings, seat.bet) and seat.bet <= balance
    )


def _seats(scene: TableScene, seats: Sequence[TableSeat], names: Names) -> str:
    return listing([_seat(scene, seat, names[seat.user]) for seat in seats])


def _seat(scene: TableScene, seat: TableSeat, name: str) -> str:
    # A player of the round that is shown wears their crown there already.
    name = parts.with_crown(name, seat.user in scene.crowned and seat.user not in scene.players)
    if seat.bet and scene.settings.chips:
        return _("{name} ({bet})", name=name, bet=seat.bet)
    return _("{name} (for fun)", name=name) if scene.stake else name
