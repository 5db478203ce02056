"""The daily puzzle: one try a day for each user, across all servers."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games.clock import DAY, day_of, week_of
from bot.games.context import Caller, Context
from bot.games.practice import judge, note_miss, question_for
from bot.store import DIRECT_MESSAGES, Board, Question, Student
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
    alone: bool  # In direct messages with the bot, where nobody would see a share.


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
        await ctx.tx.students.add_puzzle(day, computed)
    questions, student = await ctx.tx.students.puzzle(day), await ctx.tx.students.get(caller.user)
    if questions is None:
        return None
    if student.day == day + 1:
        raise Refusal(Reason.TRY_ENDED)  # A command from before midnight has been overtaken.
    if student.day != day:
        student.day, student.answers, student.servers, student.shared_by = day, [], [], None
        student.ranked = await ctx.tx.upkeep.forgotten_until(caller.user) <= ctx.now
    if student.ranked and caller.server not in student.servers:
        student.servers.append(caller.server)
        ctx.tx.save_player(player)
        await ctx.tx.boards.enter_week(player, Board.PUZZLE, week_of(ctx.now))
        await _add_to_board(ctx, student, caller.server, _judged(questions, student))
    ctx.tx.students.save(student)
    return _scene(caller, student, questions)


async def answer(ctx: Context, caller: Caller, day: int, index: int, move: Move) -> PuzzleScene:
    """The first answer to a question stands, so a later one only shows it."""
    student, questions = await _todays_try(ctx, caller, day)
    if index < len(student.answers):
        return _scene(caller, student, questions, index)
    if index != len(student.answers) or index >= len(questions) or move not in questions[index].values:
        raise Refusal(Reason.ILLEGAL_MOVE)
    judged = judge(CASINO, questions[index], move)
    student.answers.append(move)
    if not judged.right:
        note_miss(student, questions[index])
    if len(student.answers) == len(questions):
        student.run = student.run + 1 if student.finished_day == day - 1 else 1
        student.finished_day = day
    for server in student.servers:
        await _add_to_board(ctx, student, server, [judged])
    ctx.tx.students.save(student)
    return _scene(caller, student, questions, index)


async def next_question(ctx: Context, caller: Caller, day: int) -> PuzzleScene:
    """The first question that has no answer, or the result."""
    student, questions = await _todays_try(ctx, caller, day)
    return _scene(caller, student, questions)


async def share(ctx: Context, caller: Caller, day: int) -> Shared:
    """A finished try can be shared once."""
    await ctx.unbanned_player(caller)
    student, questions = await ctx.tx.students.get(caller.user), await ctx.tx.students.puzzle(day)
    if questions is None or not student.day == student.finished_day == day:
        raise Refusal(Reason.TRY_ENDED)
    if student.shared_by not in (None, caller.interaction):
        raise Refusal(Reason.SHARED_BEFORE)
    student.shared_by = caller.interaction
    ctx.tx.students.save(student)
    marks = [judged.right for judged in _judged(questions, student)]
    return Shared(day, caller.name, marks, student.run, await ctx.public_locale(caller.server, caller.locale))


def current_run(student: Student, now: float) -> int:
    """A run lasts until a whole day has passed without a finished puzzle."""
    return student.run if student.finished_day >= day_of(now) - 1 else 0


async def _todays_try(ctx: Context, caller: Caller, day: int) -> tuple[Student, list[Question]]:
    student, questions = await ctx.tx.students.get(caller.user), await ctx.tx.students.puzzle(day)
    if questions is None or not student.day == day == day_of(ctx.now):
        raise Refusal(Reason.TRY_ENDED)
    return student, questions


def _judged(questions: Sequence[Question], student: Student) -> list[Judgement]:
    return [judge(CASINO, question, move) for question, move in zip(questions, student.answers, strict=False)]


def _scene(
    caller: Caller, student: Student, questions: Sequence[Question], index: int | None = None
) -> PuzzleScene:
    if index is None:
        index = min(len(student.answers), len(questions) - 1)
    answers, shared = _judged(questions, student), student.shared_by is not None
    alone = caller.server == DIRECT_MESSAGES
    return PuzzleScene(
        student.day, index, questions[index], answers, student.run, student.ranked, shared, alone
    )


async def _add_to_board(ctx: Context, student: Student, server: int, answers: Sequence[Judgement]) -> None:
    right = sum(judged.right for judged in answers)
    given_up = sum(round(judged.cost * TIEBREAKS_IN_A_BET) for judged in answers)
    await ctx.tx.boards.add_to_week(
        server, student.user, Board.PUZZLE, week_of(student.day * DAY), right, given_up
    )
