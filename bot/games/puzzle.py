"""The daily puzzle: one try a day for each user, across all servers."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games.clock import DAY, day_of, week_of
from bot.games.context import Caller, Context
from bot.games.practice import judge, note_miss, question_for
from bot.store import DIRECT_MESSAGES, Board, Learning, Question
from rules import CASINO, Move, puzzle
from rules.advice import Judgement

FIRST_DAY = 20_454  # Puzzle 1 is that of 1 January 2026.
# The board keeps the value given up in millionths of a bet, so that equal results are exactly equal.
TIEBREAKS_IN_A_BET = 1_000_000


class PuzzleScene(Struct, frozen=True):
    """A try, showing one of its questions."""

    day: int
    index: int  # Of the question shown.
    question: Question
    answers: Sequence[Judgement]  # So far. The question shown has been answered if `index` is among them.
    run: int
    ranked: bool
    shared: bool
    in_direct_messages: bool  # Where nobody would see a share.


class Shared(Struct, frozen=True):
    """What others may see of a try."""

    day: int
    name: str
    marks: Sequence[bool]
    run: int
    locale: str


@lru_cache(maxsize=2)
def questions_for(day: int) -> list[Question]:
    """Computes odds, so call it off the event loop."""
    return [question_for(position) for position in puzzle.positions(day)]


async def open_try(ctx: Context, caller: Caller, computed: list[Question] | None) -> PuzzleScene | None:
    """Starts today's try, or brings it back. None if the day is not stored yet: pass its `questions_for`."""
    day, player = day_of(ctx.now), await ctx.unbanned_player(caller)
    if computed:
        await ctx.tx.learning.add_puzzle(day, computed)
    questions, learning = await ctx.tx.learning.puzzle(day), await ctx.tx.learning.get(caller.user)
    if questions is None:
        return None
    if learning.day == day + 1:
        raise Refusal(Reason.TRY_ENDED)  # A command from before midnight has been overtaken.
    if learning.day != day:
        learning.day, learning.answers, learning.servers, learning.shared_by = day, [], [], None
        learning.ranked = await ctx.tx.privacy.forgotten_until(caller.user) <= ctx.now
    if learning.ranked and caller.server not in learning.servers:
        learning.servers.append(caller.server)
        ctx.tx.save_player(player)
        ctx.tx.boards.enter_week(player, Board.PUZZLE, week_of(ctx.now))
        await _add_to_board(ctx, learning, caller.server, _judged(questions, learning))
    ctx.tx.learning.save(learning)
    return _scene(caller, learning, questions)


async def answer(ctx: Context, caller: Caller, day: int, index: int, move: Move) -> PuzzleScene:
    """The first answer to a question stands, so a later one only shows it."""
    learning, questions = await _todays_try(ctx, caller, day)
    if index < len(learning.answers):
        return _scene(caller, learning, questions, index)
    if index != len(learning.answers) or index >= len(questions) or move not in questions[index].values:
        raise Refusal(Reason.ILLEGAL_MOVE)
    judged = judge(CASINO, questions[index], move)
    learning.answers.append(move)
    if not judged.right:
        note_miss(learning, questions[index])
    if len(learning.answers) == len(questions):
        learning.run = learning.run + 1 if learning.finished_day == day - 1 else 1
        learning.finished_day = day
    for server in learning.servers:
        await _add_to_board(ctx, learning, server, [judged])
    ctx.tx.learning.save(learning)
    return _scene(caller, learning, questions, index)


async def next_question(ctx: Context, caller: Caller, day: int) -> PuzzleScene:
    """The first question that has no answer, or the result."""
    learning, questions = await _todays_try(ctx, caller, day)
    return _scene(caller, learning, questions)


async def share(ctx: Context, caller: Caller, day: int) -> Shared:
    """A finished try can be shared once."""
    await ctx.unbanned_player(caller)
    learning, questions = await ctx.tx.learning.get(caller.user), await ctx.tx.learning.puzzle(day)
    if questions is None or not learning.day == learning.finished_day == day:
        raise Refusal(Reason.TRY_ENDED)
    if learning.shared_by not in (None, caller.interaction):
        raise Refusal(Reason.SHARED_BEFORE)
    learning.shared_by = caller.interaction
    ctx.tx.learning.save(learning)
    marks = [judged.right for judged in _judged(questions, learning)]
    return Shared(
        day, caller.name, marks, learning.run, await ctx.public_locale(caller.server, caller.locale)
    )


def current_run(learning: Learning, now: float) -> int:
    """A run lasts until a whole day has passed without a finished puzzle."""
    return learning.run if learning.finished_day >= day_of(now) - 1 else 0


async def _todays_try(ctx: Context, caller: Caller, day: int) -> tuple[Learning, list[Question]]:
    learning, questions = await ctx.tx.learning.get(caller.user), await ctx.tx.learning.puzzle(day)
    if questions is None or not learning.day == day == day_of(ctx.now):
        raise Refusal(Reason.TRY_ENDED)
    return learning, questions


def _judged(questions: Sequence[Question], learning: Learning) -> list[Judgement]:
    return [
        judge(CASINO, question, move) for question, move in zip(questions, learning.answers, strict=False)
    ]


def _scene(
    caller: Caller, learning: Learning, questions: Sequence[Question], index: int | None = None
) -> PuzzleScene:
    if index is None:
        index = min(len(learning.answers), len(questions) - 1)
    answers, shared = _judged(questions, learning), learning.shared_by is not None
    direct = caller.server == DIRECT_MESSAGES
    return PuzzleScene(
        learning.day, index, questions[index], answers, learning.run, learning.ranked, shared, direct
    )


async def _add_to_board(ctx: Context, learning: Learning, server: int, answers: Sequence[Judgement]) -> None:
    right = sum(judged.right for judged in answers)
    given_up = sum(round(judged.cost * TIEBREAKS_IN_A_BET) for judged in answers)
    await ctx.tx.boards.add_to_week(
        server, learning.user, Board.PUZZLE, week_of(learning.day * DAY), right, given_up
    )
