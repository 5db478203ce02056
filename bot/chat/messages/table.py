"""A table: its round, and its lobby for the next."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle

from bot.chat.buttons import Action, TableButton
from bot.chat.messages import round_parts as parts
from bot.chat.messages.layout import (
    GREEN,
    GREY,
    Button,
    ButtonRow,
    Faces,
    Message,
    Place,
    bold,
    facts,
    fitted,
    heading,
    in_place,
    lines,
    player_name,
    small,
    when,
)
from bot.chat.messages.words import _, listing
from bot.games.rounds import RoundScene
from bot.games.table_scene import TableScene
from rules.round import MAX_SEATS


def table_message(scene: TableScene, faces: Faces) -> Message:
    footer = parts.footer(scene.round) if scene.round else ""
    text = fitted(partial(_text, scene), faces, footer)
    return Message([text, *_rows(scene), footer], Place.CLICKED, GREEN if scene.table else GREY)


def table_moved() -> Message:
    return in_place(_("This table has moved further down the channel."))


def _rows(scene: TableScene) -> list[ButtonRow]:
    table, round = scene.table, scene.round
    if table is None:
        return [[*parts.first_row(round), parts.review_button(round)]] if round else []
    occupied, follows = bool(table.sitters or (round and not round.view.over)), table.round or 0
    join = Button(_("Join"), TableButton(Action.JOIN, table.id, follows), ButtonStyle.primary)
    leave = Button(_("Leave"), TableButton(Action.LEAVE, table.id, follows), enabled=occupied)
    deal = Button(_("Deal"), TableButton(Action.DEAL, table.id, follows), ButtonStyle.success, occupied)
    if round is None:
        return [[join, leave, deal]]
    if round.view.over:
        return [[*parts.first_row(round), deal, join], [parts.review_button(round), leave]]
    return [parts.first_row(round), parts.casino_row(round), [leave]]


def _text(scene: TableScene, faces: Faces) -> str:
    table, round = scene.table, scene.round
    bet = table.bet if table else round.bet if round else 0
    broke = listing([player_name(name) for name in scene.could_not_pay])
    return lines(
        heading(facts(_("Blackjack table"), _("bet {chips}", chips=bet) if bet else _("for fun"))),
        *(_round(scene, round, faces) if round else ()),
        scene.timed_out and _("*{name} ran out of time.*", name=player_name(scene.timed_out)),
        broke and _("*Freed for lack of chips: {names}.*", names=broke),
        _("*This channel already had a table, so your bet was not used.*") if scene.bet_unused else None,
        f"\n{_next(scene)}" if round else _next(scene),
    )


def _round(scene: TableScene, round: RoundScene, faces: Faces) -> Iterator[str | None]:
    view = round.view
    yield facts(bold(_("Dealer")), parts.total_label(view.dealer))
    yield parts.card_line(parts.dealer_cards(view), faces)
    for number, seat in enumerate(view.seats):
        for place, hand in enumerate(seat.hands):
            who = parts.later_hand(place) if place else bold(player_name(scene.names[number]))
            balance = scene.balances[number] if view.over and round.bet and not place else None
            yield facts(
                f"👉 {who}" if view.turn == (number, place) else who,
                parts.hand_label(round, seat, hand),
                _("left") if number in scene.away and not place else None,
                bold(parts.hand_result(hand)) if view.over else None,
                None if balance is None else _("has {chips}", chips=balance),
            )
            yield parts.card_line(hand.cards, faces)
        yield parts.insurance_result(seat, view)
    yield parts.round_cancelled() if view.cancelled else parts.insurance_offer(round)


def _next(scene: TableScene) -> str:
    table, turn = scene.table, scene.round and scene.round.view.turn
    if table is None:
        return _("This table has closed. `/table` opens a new one.")
    ends = when(table.deadline)
    if turn:
        return _(
            "**{name}** to play. The turn ends {when}.", name=player_name(scene.names[turn.seat]), when=ends
        )
    names = listing([player_name(name) for name in scene.sitters]) or _("nobody yet")
    return lines(
        _(
            "**Next round** ({taken} of {seats}): {names}",
            taken=len(scene.sitters),
            seats=MAX_SEATS,
            names=names,
        ),
        small(
            _("Join to stake {chips} at the deal.", chips=table.bet) if table.bet else _("Anyone can Join.")
        ),
        small(_("A seated player presses Deal. If nobody does, the table closes {when}.", when=ends)),
    )
