"""A table: its round, and its lobby for the next."""

from collections.abc import Iterator
from functools import partial

from discord import ui

from bot.chat.buttons import Action, button
from bot.chat.messages import felt, notices
from bot.chat.messages.layout import (
    FELT,
    GREY,
    Faces,
    Row,
    as_typed,
    fitted,
    lines,
    ordinal,
    panel,
    when,
)
from bot.games.rounds import RoundScene
from bot.games.table_scene import TableScene
from rules.round import MAX_SEATS


def table_message(scene: TableScene, faces: Faces) -> ui.LayoutView:
    footer = felt.footer(scene.round) if scene.round else ""
    text = fitted(partial(_text, scene), faces, footer)
    return panel(text, *_rows(scene), footer, colour=FELT if scene.table else GREY)


def _rows(scene: TableScene) -> list[Row]:
    """A button that starts or ends a round gives its place to a harmless one, in case of a double tap."""
    table, round = scene.table, scene.round

    def lobby(*actions: Action) -> Row:
        if table is None:
            return []
        occupied = bool(table.sitters or (round and not round.view.over))
        return [
            button(action, table.id, table.round or 0, occupied or action is Action.JOIN)
            for action in actions
        ]

    if round is None:
        return [lobby(Action.JOIN, Action.LEAVE, Action.DEAL)]
    if round.view.over:
        return [
            [*felt.first_row(round), *lobby(Action.DEAL, Action.JOIN)],
            [*felt.review_row(round), *lobby(Action.LEAVE)],
        ]
    return [felt.first_row(round), felt.casino_row(round), lobby(Action.LEAVE)]


def _text(scene: TableScene, faces: Faces) -> str:
    table, round = scene.table, scene.round
    bet = table.bet if table else round.bet if round else 0
    broke = ", ".join(map(as_typed, scene.could_not_pay))
    return lines(
        f"### Blackjack table · {f'bet {bet:,}' if bet else 'for fun'}",
        *(_round(scene, round, faces) if round else ()),
        scene.timed_out and f"*{as_typed(scene.timed_out)} ran out of time.*",
        broke and f"*Freed for lack of chips: {broke}.*",
        "*This channel already had a table, so your bet was not used.*" if scene.bet_unused else None,
        "\n" * bool(round) + _next(scene),
    )


def _round(scene: TableScene, round: RoundScene, faces: Faces) -> Iterator[str | None]:
    view = round.view
    yield f"**Dealer** · {felt.total_words(view.dealer)}\n{felt.card_line(felt.dealer_cards(view), faces)}"
    for number, seat in enumerate(view.seats):
        for place, hand in enumerate(seat.hands):
            who = f"{ordinal(place + 1)} hand" if place else f"**{as_typed(scene.names[number])}**"
            heading = [
                f"👉 {who}" if view.turn == (number, place) else who,
                *felt.hand_words(round, seat, hand),
            ]
            if number in scene.away and not place:
                heading.append("left")
            if view.over:
                heading.append(f"**{felt.hand_result(hand)}**")
            if view.over and round.bet and not place and scene.balances[number] is not None:
                heading.append(f"has {scene.balances[number]:,}")
            yield f"{' · '.join(heading)}\n{felt.card_line(hand.cards, faces)}"
        yield felt.insurance_result(seat, view)
    yield notices.ROUND_CANCELLED if view.cancelled else felt.insurance_offer(round)


def _next(scene: TableScene) -> str:
    table, turn = scene.table, scene.round and scene.round.view.turn
    if table is None:
        return "This table has closed. `/table` opens a new one."
    if turn:
        return f"**{as_typed(scene.names[turn.seat])}** to play. The turn ends {when(table.deadline)}."
    seated = ", ".join(map(as_typed, scene.sitters)) or "nobody yet"
    stake = f"Join to stake {table.bet:,} at the deal." if table.bet else "Anyone can Join."
    return lines(
        f"**{'Next round' if scene.round else 'Seated'}** ({len(scene.sitters)} of {MAX_SEATS}): {seated}",
        f"-# {stake} A seated player presses Deal. If nobody does, the table closes {when(table.deadline)}.",
    )
