"""One round, from the deal to the payouts. The same rules, deck, bets and moves give the same round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules import settle
from rules.cards import Card, Deck
from rules.hand import BLACKJACK, BlackjackHand, count, is_natural
from rules.moves import INSURANCE_MOVES, MOVES, IllegalMove, Move, Position, objection
from rules.ruleset import Rules
from rules.settle import Outcome
from rules.view import HandView, RoundView, SeatView, Turn

MAX_SEATS = 6
# To check that a deck cannot run out. With aces as 1, a hand uses at most 20 + 10 points, the dealer 16 + 10.
_MOST_HAND_POINTS, _MOST_DEALER_POINTS = 30, 26


class Play(NamedTuple):
    """A move that was made, and the chips that its player had to spare, or None for no limit."""

    move: Move
    chips: int | None = None


class Decision(NamedTuple):
    """A move, the index of the seat that made it, and the position in which it was made."""

    seat: int
    position: Position
    move: Move


class SeatHand(BlackjackHand):
    """A player's hand, with its stake."""

    def __init__(self, bet: int, card: Card) -> None:
        super().__init__("Player", [card])
        self.bet = bet
        self.stood = self.doubled = False
        self.outcome: Outcome | None = None


@dataclass(slots=True)
class Seat:
    """One player's opening bet, hands and insurance."""

    bet: int
    hands: list[SeatHand]
    insurance: int = 0
    owes_insurance_answer: bool = False


class Round:
    """One round, with a seat for each of `bets`. It deals from a copy of the deck, and then makes `moves`.

    The deal may already decide the round.
    """

    def __init__(
        self, rules: Rules, deck: Deck, bets: Sequence[int] = (0,), moves: Iterable[Move] = ()
    ) -> None:
        _check_deal(rules, deck, bets)
        self.rules = rules
        self.plays: list[Play] = []
        self._order = tuple(deck.cards)
        self._shoe = shoe = iter(self._order)
        self._seats = [Seat(bet, [SeatHand(bet, next(shoe))]) for bet in bets]
        self._dealer = BlackjackHand("Dealer", [next(shoe)])
        insurable = rules.insurance and self._dealer.cards[0].rank == "A"
        for seat in self._seats:
            seat.hands[0].add_card(next(shoe))
            seat.owes_insurance_answer = insurable and settle.insurance_cost(seat.bet) > 0
        self._dealer.add_card(next(shoe))
        self.turn: Turn | None = None
        self._advance()
        for move in moves:
            self.play(move)

    def __repr__(self) -> str:
        bets, moves = [seat.bet for seat in self._seats], [play.move for play in self.plays]
        return f"Round({self.rules!r}, {Deck(self._order)!r}, bets={bets}, moves={moves})"

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def insuring(self) -> bool:
        """Whether the seat in turn is being asked about insurance."""
        return self.turn is not None and self._seats[self.turn.seat].owes_insurance_answer

    @property
    def idle_move(self) -> Move:
        """What a seat does when its player is away."""
        return Move.NO_INSURANCE if self.insuring else Move.STAND

    def cost(self, move: Move) -> int:
        """The chips that this move adds to the stake of the seat in turn."""
        bet = self._in_turn()[0].bet
        if move is Move.INSURE:
            return settle.insurance_cost(bet)
        return bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def legal_moves(self, chips: int | None = None) -> tuple[Move, ...]:
        """The moves open to the seat in turn, if its player has `chips` to spare."""
        if self.over:
            return ()
        return tuple(move for move in MOVES if not self._objection(move, chips))

    def position(self, chips: int | None = None) -> Position:
        """What the seat in turn knows, if its player has `chips` to spare."""
        seat, hand = self._in_turn()
        up = self._dealer.cards[0]
        return Position(self.rules, tuple(hand.cards), up, self.legal_moves(chips), len(seat.hands))

    def play(self, move: Move, chips: int | None = None) -> None:
        """Makes a move for the seat in turn, or raises `IllegalMove` and changes nothing."""
        if move not in MOVES:
            raise IllegalMove(f"{move!r} is not a move.")
        move = Move(move)
        if reason := self._objection(move, chips):
            raise IllegalMove(reason)
        seat, hand = self._in_turn()
        match move:
            case Move.HIT:
                hand.add_card(next(self._shoe))
            case Move.STAND:
                hand.stood = True
            case Move.DOUBLE:
                hand.bet += self.cost(move)
                hand.add_card(next(self._shoe))
                hand.stood = hand.doubled = True
            case Move.SPLIT:
                self._split(seat, hand)
            case Move.SURRENDER:
                hand.outcome, hand.stood = Outcome.SURRENDER, True
            case Move.INSURE | Move.NO_INSURANCE:
                seat.insurance, seat.owes_insurance_answer = self.cost(move), False
        self.plays.append(Play(move, chips))
        self._advance()

    def cancel(self) -> None:
        """Ends an open round with no result. Every stake goes back."""
        self._in_turn()
        self.turn = None
        for seat in self._seats:
            for hand in seat.hands:
                hand.outcome = Outcome.CANCELLED

    def view(self) -> RoundView:
        """What the people at the table can see now."""
        dealer = self._dealer.cards if self.over else self._dealer.cards[:1]
        return RoundView(tuple(dealer), tuple(map(self._seat_view, self._seats)), self.turn, self.insuring)

    def decisions(self) -> Iterator[Decision]:
        """Each move so far, with what its player knew then."""
        replay = Round(self.rules, Deck(self._order), [seat.bet for seat in self._seats])
        for move, chips in self.plays:
            assert replay.turn is not None
            yield Decision(replay.turn.seat, replay.position(chips), move)
            replay.play(move, chips)

    def _in_turn(self) -> tuple[Seat, SeatHand]:
        if self.turn is None:
            raise IllegalMove("The round is over.")
        seat = self._seats[self.turn.seat]
        return seat, seat.hands[self.turn.hand]

    def _objection(self, move: Move, chips: int | None) -> str | None:
        seat, hand = self._in_turn()
        if seat.owes_insurance_answer:
            reason = None if move in INSURANCE_MOVES else "Take or decline insurance first."
        else:
            reason = objection(move, self.rules, hand.cards, len(seat.hands))
        if reason is None and chips is not None and self.cost(move) > chips:
            return f"It costs {self.cost(move):,} chips to {move}, and you have {chips:,}."
        return reason

    def _split(self, seat: Seat, old: SeatHand) -> None:
        new = SeatHand(seat.bet, old.cards.pop())
        seat.hands.insert(seat.hands.index(old) + 1, new)
        for hand in (old, new):
            hand.stood = hand.cards[0].rank == "A"
            hand.add_card(next(self._shoe))

    def _advance(self) -> None:
        self.turn = next(self._turns(), None)
        if self.turn is None:
            self._finish()

    def _turns(self) -> Iterator[Turn]:
        """Every turn still to come, in order."""
        for seat_index, seat in enumerate(self._seats):
            if seat.owes_insurance_answer:
                yield Turn(seat_index, 0)
        if self.rules.naturals and is_natural(self._dealer.cards):
            return
        for seat_index, seat in enumerate(self._seats):
            for hand_index, hand in enumerate(seat.hands):
                if not hand.stood and hand.total() < BLACKJACK:
                    yield Turn(seat_index, hand_index)

    def _finish(self) -> None:
        waiting = []
        for seat in self._seats:
            for hand in seat.hands:
                hand.outcome = hand.outcome or settle.early_outcome(
                    self.rules, hand.cards, len(seat.hands), self._dealer.cards
                )
                if hand.outcome is None:
                    waiting.append(hand)
        while waiting and self.rules.dealer_draws(*count(self._dealer.cards)):
            self._dealer.add_card(next(self._shoe))
        for hand in waiting:
            hand.outcome = settle.showdown(hand.total(), self._dealer.total())

    def _seat_view(self, seat: Seat) -> SeatView:
        hands = []
        for hand in seat.hands:
            outcome = hand.outcome if self.over else None
            paid = settle.payout(self.rules, outcome, hand.bet) if outcome else 0
            hands.append(HandView(tuple(hand.cards), hand.bet, outcome, paid, hand.doubled))
        if hands[0].outcome is Outcome.CANCELLED:
            insurance_paid = seat.insurance
        else:
            insurance_paid = settle.insurance_payout(seat.insurance, self._dealer.cards) if self.over else 0
        return SeatView(tuple(hands), seat.insurance, insurance_paid)


def _check_deal(rules: Rules, deck: Deck, bets: Sequence[int]) -> None:
    if not 1 <= len(bets) <= MAX_SEATS:
        raise ValueError(f"A round has 1 to {MAX_SEATS} seats, not {len(bets)}.")
    if not all(isinstance(bet, int) and bet >= 0 for bet in bets):
        raise ValueError(f"A bet is a whole number of chips, 0 or more: {list(bets)}.")
    most_points = len(bets) * rules.max_hands * _MOST_HAND_POINTS + _MOST_DEALER_POINTS
    if len(deck) < most_points and sum([card.value for card in deck.cards]) < most_points:
        raise ValueError(f"{len(deck)} cards could run out in this round. Use more decks or fewer seats.")
