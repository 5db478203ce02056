"""A round's deal, moves and settlement, whether it is solo, at a table or in a tournament."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import activity, badges, chips
from bot.games.context import Context
from bot.settings import rules_for
from bot.store.queries.players import SavedPlayer, Tally
from bot.store.queries.rounds import SavedRound
from bot.store.queries.tournaments import Entry, Tournament
from rules import Card, Deck, IllegalMove, Move, Outcome, Round, Rules, Session, seal, sealed_deck
from rules.badges import feats_of
from rules.hand import BLACKJACK, is_natural
from rules.view import RoundView, SeatView


class RoundScene(Struct, frozen=True):
    """All that a message may know of a round."""

    number: int
    revision: int
    seal: str | None  # Shown only for a round with a cut, since few other players care about it.
    rules: Rules
    casino: bool
    bets: Sequence[int]
    hints: bool
    view: RoundView
    moves: tuple[Move, ...]
    # The doubles, splits and insurance answer that the current seat has made since its last Hit or Stand.
    last_stakes: Sequence[Move] = ()
    new_moves: Sequence[Move] = ()  # Those of `moves` that no earlier round has offered the player in turn.
    too_dear: Sequence[Move] = ()  # The moves that would be open to them, if they had the chips.
    explain_soft: bool = False  # One of its players meets the word "soft" for the first time.
    crowned: Collection[int] = ()  # The seats whose players wear a crown.


def deck_of(saved: SavedRound) -> Deck:
    """The round's shoe, before any card is dealt."""
    return Deck(_order(saved.secret, saved.cut, saved.rules.decks))


@lru_cache(maxsize=512)
def _order(secret: bytes, cut: str, decks: int) -> tuple[Card, ...]:
    # Every move replays its round, and the shuffle is the slowest part of that.
    return tuple(sealed_deck(secret, cut, decks).cards)


def replay(saved: SavedRound) -> Round:
    """The engine's round, after all the stored moves."""
    round = Round(saved.rules, deck_of(saved), saved.bets)
    for move, spare in saved.plays:
        round.play(move, spare)
    return round


async def spare_chips(ctx: Context, saved: SavedRound, player: SavedPlayer) -> int | None:
    """What the player can add to their stake. None is no limit, for a seat that plays for fun."""
    if saved.tournament:
        return (await _entry(ctx, saved, player)).stack
    return await chips.balance(ctx, player) if saved.bet_of(player.user) else None


async def scene(
    ctx: Context, saved: SavedRound, players: Sequence[SavedPlayer], round: Round | None = None
) -> RoundScene:
    """A finished round is shown from its stored result. An open one is replayed, unless `round` is given."""
    view, moves = saved.result, tuple[Move, ...]()
    last_stakes, new_moves, too_dear = list[Move](), list[Move](), list[Move]()
    if view is None:
        round = round or replay(saved)
        assert round.turn
        in_turn = next(player for player in players if player.user == saved.users[round.turn.seat])
        spare = await spare_chips(ctx, saved, in_turn)
        view, moves = round.view(), round.legal_moves(spare)
        new_moves = [move for move in moves if in_turn.explained_moves.get(move, saved.id) == saved.id]
        if spare is not None and spare < saved.bets[round.turn.seat]:
            too_dear = [move for move in round.legal_moves() if move not in moves]
        if saved.casino and saved.plays:
            last_stakes = _last_stakes(saved, round, round.turn.seat)
    crowned = crowned_users(ctx, players)
    return RoundScene(
        number=saved.id,
        revision=len(saved.plays),
        seal=seal(saved.secret) if saved.cut else None,
        rules=saved.rules,
        casino=saved.casino,
        bets=saved.bets,
        hints=saved.hints,
        view=view,
        moves=moves,
        last_stakes=last_stakes,
        new_moves=new_moves,
        too_dear=too_dear,
        explain_soft=any(player.soft_round == saved.id for player in players)
        and any(map(_shows_soft, view.seats)),
        crowned=[seat for seat, user in enumerate(saved.users) if user in crowned],
    )


def crowned_users(ctx: Context, players: Iterable[SavedPlayer]) -> set[int]:
    """Those of the players who wear a crown now."""
    return {player.user for player in players if player.crown_until > ctx.now}


def _shows_soft(seat: SeatView) -> bool:
    """Whether a message calls one of the seat's totals soft, as it does only while the round is open."""
    return any(hand.outcome is None and hand.soft and hand.total < BLACKJACK for hand in seat.hands)


def _last_stakes(saved: SavedRound, round: Round, seat: int) -> list[Move]:
    if saved.table_id:  # A stored move does not name its seat, so only a replay can tell.
        own = [decision.move for decision in round.decisions() if decision.seat == seat]
    else:
        own = [play.move for play in saved.plays]
    return list(takewhile(lambda move: move not in (Move.HIT, Move.STAND), reversed(own)))[::-1]


async def start(
    ctx: Context,
    players: Sequence[SavedPlayer],
    bets: list[int],
    secret: bytes,
    cut: str = "",
    table: int | None = None,
    tournament: Tournament | None = None,
) -> SavedRound:
    """Numbers a round and takes its stakes. It is a casino round if anybody stakes. `record` saves it."""
    server, casino = players[0].server, any(bets)
    settings, number = await ctx.settings(server), await ctx.tx.next_number("round")
    rules, users = rules_for(settings, casino), list[int | None](player.user for player in players)
    saved = SavedRound(number, server, table, casino, rules, settings.hints, secret, cut, bets, users)
    if tournament:
        saved.rules, saved.tournament = tournament.rules, tournament.id
    ctx.tx.rounds.add_seats(saved)
    for player, bet in zip(players, bets, strict=True):
        if bet:
            await _pay(ctx, saved, player, -bet, "bet")
            if not tournament:
                player.on_chips_board, player.last_bet = True, bet
    return saved


async def play(
    ctx: Context,
    saved: SavedRound,
    round: Round,
    player: SavedPlayer,
    move: Move,
    session: Session | None = None,
) -> None:
    """Makes the move and takes its stake. A solo round is played through its session."""
    cost, spare = round.cost(move), await spare_chips(ctx, saved, player)
    try:
        (session or round).play(move, spare)
    except IllegalMove:
        if move in round.legal_moves():
            raise Refusal(Reason.MOVE_TOO_DEAR, cost=cost, chips=spare) from None
        raise Refusal(Reason.ILLEGAL_MOVE) from None
    if cost:
        await _pay(ctx, saved, player, -cost, move.value)


async def play_for_absent(ctx: Context, saved: SavedRound, round: Round, player: SavedPlayer) -> None:
    """Stands or declines insurance for someone who is away, and notes that the move was not their choice."""
    saved.idle_moves = [*saved.idle_moves, len(round.plays)]
    await play(ctx, saved, round, player, round.idle_move)


async def record(ctx: Context, saved: SavedRound, round: Round, players: Sequence[SavedPlayer]) -> None:
    """Saves the round, and settles it if it is over. The caller saves the players, one for each seat."""
    saved.plays = list(round.plays)
    view = round.view()
    for player, seat in zip(players, view.seats, strict=True):
        if player.soft_round is None and _shows_soft(seat):
            player.soft_round = saved.id
    if round.turn:
        await _note_new_moves(ctx, saved, round, players[round.turn.seat])
    else:
        seats = [
            await _settle(ctx, saved, player, seat) for player, seat in zip(players, view.seats, strict=True)
        ]
        saved.result, saved.ended_at = RoundView(view.dealer, tuple(seats)), ctx.now
        if not view.cancelled:
            await activity.note_play(ctx, saved.server)
    ctx.tx.rounds.save(saved)


async def cancel(ctx: Context, saved: SavedRound) -> None:
    """Ends an open round, and returns its stakes. For a table that plays on, use `table_rounds.cancel`."""
    round, players = replay(saved), await players_of(ctx, saved)
    round.cancel()
    await record(ctx, saved, round, players)
    for player in players:
        ctx.tx.players.save(player)


async def players_of(ctx: Context, saved: SavedRound) -> list[SavedPlayer]:
    """The records of an open round's players, by seat."""
    return [await ctx.seated(saved.server, user) for user in saved.users]


def was_last_move(saved: SavedRound, revision: int, move: Move | None) -> bool:
    """Whether an out-of-date button made the round's last move itself, so that this is a double tap."""
    return [play.move for play in saved.plays[revision:]] == [move]


async def _note_new_moves(ctx: Context, saved: SavedRound, round: Round, player: SavedPlayer) -> None:
    """Notes which moves this round is the first to offer the player, so that no later one explains them."""
    if saved.casino or Move.HIT not in player.explained_moves:  # The classic game has no other moves to meet.
        for move in round.legal_moves(await spare_chips(ctx, saved, player)):
            player.explained_moves.setdefault(move, saved.id)


async def _pay(ctx: Context, saved: SavedRound, player: SavedPlayer, amount: int, reason: str) -> int:
    """Pays into the player's balance or, in a tournament, their stack. Returns what was really paid."""
    if not saved.tournament:
        return await chips.pay(ctx, player, amount, reason, saved.id)
    entry = await _entry(ctx, saved, player)
    entry.stack += amount
    ctx.tx.tournaments.save_entry(entry)
    return amount


async def _entry(ctx: Context, saved: SavedRound, player: SavedPlayer) -> Entry:
    entry = await ctx.tx.tournaments.entry(saved.tournament or 0, saved.server, player.user)
    assert entry, "An open round is deleted with its player's entry."
    return entry


async def _settle(ctx: Context, saved: SavedRound, player: SavedPlayer, seat: SeatView) -> SeatView:
    """Pays a seat and counts its hands. Returns the seat with what was really paid."""
    player.last_finished = saved.id
    cancelled = seat.hands[0].outcome is Outcome.CANCELLED
    if seat.staked:
        paid = await _pay(ctx, saved, player, seat.payout, "refund" if cancelled else "payout")
        if paid < seat.payout:
            seat = _capped(seat, paid)
    if not cancelled:
        await _count(ctx, saved, player, seat)
    return seat


async def _count(ctx: Context, saved: SavedRound, player: SavedPlayer, seat: SeatView) -> None:
    """Adds a finished seat to the player's totals and feats."""
    ctx.hands_played.append("casino" if saved.casino else "classic")
    today = await ctx.today(saved.server)
    if saved.tournament:
        entry = await _entry(ctx, saved, player)
        badges.hold_back(entry, feats_of(seat))
        ctx.tx.tournaments.save_entry(entry)
        badges.count_day(player, today, None)  # Counted at once, since it gives no hint of the stack.
    else:
        ctx.tx.players.add_tally(player, saved.casino, _tally(seat))
        badges.count_round(player, saved.id, today, feats_of(seat))


def _capped(seat: SeatView, paid: int) -> SeatView:
    """The seat with its payouts cut to `paid`, because the balance is at its limit."""
    hands = []
    for hand in seat.hands:
        hands.append(replace(hand, payout=min(hand.payout, paid)))
        paid -= hands[-1].payout
    return replace(seat, hands=tuple(hands), insurance_payout=paid)


def _tally(seat: SeatView) -> Tally:
    """A round counts as one hand. After a split, it is a win if more hands were won than lost."""
    lead = seat.wins_less_losses
    return Tally(
        wins=int(lead > 0),
        draws=int(lead == 0),
        losses=int(lead < 0),
        blackjacks=is_natural(seat.hands[0].cards, len(seat.hands)),
        busts=int(any(hand.outcome is Outcome.BUST for hand in seat.hands)),
        net=seat.payout - seat.staked,
    )
