"""Questions without end or score, and what the puzzle shares with them."""

from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context
from bot.settings import rules_for
from bot.store import PracticeState, Question
from rules import Card, Move, Position, Rules, practice
from rules.advice import Judgement
from rules.odds import Odds, odds

MISSES_KEPT = 20


class Practice(Struct, frozen=True):
    """What the next question is chosen from."""

    rules: Rules
    missed: Sequence[str]

    def position(self, seed: int) -> Position:
        """Call it off the event loop."""
        return practice.position(
            self.rules, seed, [position_from(self.rules, cards) for cards in self.missed]
        )

    def question(self, cards: str) -> Question:
        """Computes odds, so call it off the event loop."""
        try:
            return question_for(position_from(self.rules, cards))
        except ValueError:
            raise Refusal(Reason.ILLEGAL_MOVE) from None


async def prepare(ctx: Context, caller: Caller) -> Practice:
    """The server's casino rules, and the caller's mistakes."""
    await ctx.unbanned_player(caller)
    state = await ctx.tx.practice.get(caller.user)
    return Practice(rules_for(await ctx.settings(caller.server), casino=True), state.missed)


async def answer(
    ctx: Context, caller: Caller, rules: Rules, number: int, question: Question, move: Move
) -> Judgement:
    """Remembers a mistake. The first answer to the question with this number stands."""
    state = await ctx.tx.practice.get(caller.user)
    if state.question == number and state.answer in question.values:
        return judge(rules, question, state.answer)
    if move not in question.values:
        raise Refusal(Reason.ILLEGAL_MOVE)
    judged = judge(rules, question, move)
    state.question, state.answer = number, move
    if not judged.right:
        _add_miss(state, question)
    ctx.tx.practice.save(caller.user, state)
    return judged


def cards_of(position: Position) -> str:
    """The hand and then the up card, as they are stored and as buttons carry them: "10♠,6♥,K♦"."""
    return ",".join(card.short for card in (*position.cards, position.up))


def position_from(rules: Rules, cards: str) -> Position:
    """The reverse of `cards_of`."""
    *hand, up = map(Card.parse, cards.split(","))
    return Position.of(rules, hand, up)


def question_for(position: Position) -> Question:
    """Computes odds, so call it off the event loop."""
    return Question(cards_of(position), odds(position).ev)


def judge(rules: Rules, question: Question, move: Move) -> Judgement:
    """Goes by the question's own values, so it computes nothing."""
    best = max(question.values, key=question.values.__getitem__)
    return Judgement(position_from(rules, question.cards), move, Odds(question.values, {}, best))


async def note_miss(ctx: Context, user: int, question: Question) -> None:
    """Remembers a wrong answer in the puzzle, so that practice comes back to it."""
    state = await ctx.tx.practice.get(user)
    _add_miss(state, question)
    ctx.tx.practice.save(user, state)


def _add_miss(state: PracticeState, question: Question) -> None:
    state.missed = [*state.missed, question.cards][-MISSES_KEPT:]
