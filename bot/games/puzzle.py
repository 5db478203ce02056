"""The daily puzzle. The server's date decides which puzzle it is, and a person has one try at each."""

from collections.abc import Sequence
from datetime import timedelta, timezone
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Reason, Refusal
from bot.games import activity, badges
from bot.games.clock import Calendar, week_of
from bot.games.context import Caller, Context
from bot.games.practice import judge, note_miss, question_for
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import PuzzleTry, Question
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import CASINO, Move, puzzle
from rules.advice import Judgement
from rules.badges import Badge

FIRST_DAY = 20_454  # Puzzle 1 is that of 1 January 2026.
TRIES_KEPT = 3  # The world is on at most three dates at once.
CLOSING_HOUR = 1  # A try can be finished until this hour of the next day.
# The board keeps the value given up in millionths of a bet, so that equal results are exactly equal.
TIEBREAKS_IN_A_BET = 1_000_000
_FURTHEST_WEST = Calendar(timezone(timedelta(hours=-12)))  # Where each puzzle closes last.


class PuzzleScene(Struct, frozen=True):
    """A try, showing one of its questions."""

    day: int
    index: int  # Of the question shown.
    question: Question
    answers: Sequence[Judgement]  # Those given so far, which may include one to the question shown.
    run: int  # How many puzzles in a row they have finished.
    ranked: bool
    shared: bool
    in_direct_messages: bool  # There Share is off, since nobody else would see it.
    next_at: float
    badge: Badge | None = None  # Only in the reply to the action that earned it.


class Shared(Struct, frozen=True):
    """What others may see of a try."""

    day: int
    name: str
    marks: Sequence[bool]
    run: int
    locale: str


@lru_cache(maxsize=TRIES_KEPT)
def questions_for(day: int) -> list[Question]:
    """The day's questions. It computes odds, so call it off the event loop."""
    return [question_for(position) for position in puzzle.positions(day)]


async def store_questions(ctx: Context, caller: Caller, day: int, questions: list[Question]) -> None:
    """Stores a day's questions, so that everyone gets the same ones, even across an upgrade."""
    await ctx.tx.puzzle.add_questions(day, questions)


async def open_try(ctx: Context, caller: Caller) -> PuzzleScene | int:
    """Starts today's try, or brings it back. If today has no questions yet, returns the day instead."""
    day, player = await ctx.today(caller.server), await ctx.player_who_may_start(caller)
    questions, tries = await ctx.tx.puzzle.questions(day), await ctx.tx.puzzle.tries(caller.user)
    if questions is None:
        return day
    attempt, badge = tries.get(day) or await _new_try(ctx, caller.user, day, tries), None
    if attempt.ranked and caller.server not in await ctx.tx.puzzle.servers_of(attempt):
        ctx.tx.players.save(player)
        ctx.tx.boards.enter_week(player, Board.PUZZLE, week_of(day))
        judged = _judged(questions, attempt)
        await _count(ctx, caller, caller.server, attempt, judged, new=len(judged))
        badge = await _badge(ctx, caller, day)
    return replace(await _scene(ctx, caller, tries | {day: attempt}, day, questions), badge=badge)


async def counts_elsewhere(ctx: Context, caller: Caller, day: int) -> bool:
    """Whether the try counts in another server. If so, run its last `answer` with `everywhere=True`."""
    attempt = (await ctx.tx.puzzle.tries(caller.user)).get(day)
    servers = await ctx.tx.puzzle.servers_of(attempt) if attempt else []
    return any(server != caller.server for server in servers)


async def answer(ctx: Context, caller: Caller, day: int, index: int, move: Move) -> PuzzleScene:
    """Answers a question. The first answer stands, so a later one only shows it."""
    tries, questions = await _open_to_answers(ctx, caller, day)
    attempt = tries[day]
    if index >= len(attempt.answers):
        if index != len(attempt.answers) or index >= len(questions) or move not in questions[index].values:
            raise Refusal(Reason.ILLEGAL_MOVE)
        await activity.note_play(ctx, caller.server)
        attempt.answers.append(move)
        attempt.answer_event = await ctx.tx.next_number("event")
        ctx.tx.puzzle.save_try(attempt)
        judged = _judged(questions, attempt)
        if not judged[index].is_best:
            await note_miss(ctx, caller.user, questions[index], move)
        for server in await ctx.tx.puzzle.servers_of(attempt):
            if await _is_open(ctx, server, day):  # Further east, the day's board may have closed.
                await _count(ctx, caller, server, attempt, judged, new=1)
        _lengthen_later_runs(ctx, tries, day)
    scene = await _scene(ctx, caller, tries, day, questions, index)
    return replace(scene, badge=await _badge(ctx, caller, day))


async def next_question(ctx: Context, caller: Caller, day: int) -> PuzzleScene:
    """The first question that has no answer, or the result."""
    tries, questions = await _open_to_answers(ctx, caller, day)
    return await _scene(ctx, caller, tries, day, questions)


async def share(ctx: Context, caller: Caller, day: int) -> tuple[PuzzleScene, Shared]:
    """Shares a finished try that is ranked, once. Returns the try, and what others may see of it."""
    await ctx.player_who_may_start(caller)
    tries, questions = await ctx.tx.puzzle.tries(caller.user), await ctx.tx.puzzle.questions(day)
    if questions is None or not _finished(tries, day):
        raise Refusal(Reason.TRY_ENDED)
    attempt = tries[day]
    if not attempt.ranked:
        raise Refusal(Reason.TRY_NOT_RANKED)
    receipt = await ctx.receipt(caller.interaction, "share")
    if attempt.shared and not receipt.is_kept:
        raise Refusal(Reason.SHARED_BEFORE)
    attempt.shared = True
    receipt.keep()
    ctx.tx.puzzle.save_try(attempt)
    scene = await _scene(ctx, caller, tries, day, questions)
    locale = await ctx.public_locale(caller.server, caller.locale)
    return scene, Shared(day, caller.name, [judged.is_best for judged in scene.answers], scene.run, locale)


async def current_run(ctx: Context, server: int, user: int) -> int:
    """How many puzzles in a row the user has finished. A run lasts until a whole day is missed."""
    tries, today = await ctx.tx.puzzle.tries(user), await ctx.today(server)
    finished = [attempt.run for day, attempt in tries.items() if day >= today - 1 and _finished(tries, day)]
    unfinished = [attempt.run - 1 for day, attempt in tries.items() if day >= today]
    return max([0, *finished, *unfinished])


async def before_forgetting(ctx: Context, user: int) -> None:
    """Notes the open puzzles that the user has seen, or /forgetme would give them a second ranked try."""
    for day in await ctx.tx.puzzle.tries(user):
        if (closes_at := _FURTHEST_WEST.start(day + 1, CLOSING_HOUR)) > ctx.now:
            ctx.tx.puzzle.note_forgotten(await ctx.tx.privacy.user_hash(user), day, closes_at)


async def _new_try(ctx: Context, user: int, day: int, tries: dict[int, PuzzleTry]) -> PuzzleTry:
    if len(tries) >= TRIES_KEPT:
        if day < min(tries):
            raise Refusal(Reason.TRY_ENDED)  # Their try at that day, if they had one, is no longer stored.
        await ctx.tx.puzzle.delete_try(user, min(tries))
    ranked = not await ctx.tx.puzzle.was_forgotten(await ctx.tx.privacy.user_hash(user), day)
    run = tries[day - 1].run + 1 if _finished(tries, day - 1) else 1
    attempt = PuzzleTry(user, day, ranked=ranked, run=run)
    ctx.tx.puzzle.save_try(attempt)
    return attempt


def _lengthen_later_runs(ctx: Context, tries: dict[int, PuzzleTry], day: int) -> None:
    """Someone who plays in two time zones can finish a puzzle after they have started the next."""
    while _finished(tries, day) and (later := tries.get(day + 1)):
        later.run = tries[day].run + 1
        ctx.tx.puzzle.save_try(later)
        day += 1


def _finished(tries: dict[int, PuzzleTry], day: int) -> bool:
    return day in tries and len(tries[day].answers) == puzzle.QUESTIONS


async def _open_to_answers(
    ctx: Context, caller: Caller, day: int
) -> tuple[dict[int, PuzzleTry], list[Question]]:
    await ctx.player_who_may_start(caller)
    tries, questions = await ctx.tx.puzzle.tries(caller.user), await ctx.tx.puzzle.questions(day)
    if questions is None or day not in tries or not await _is_open(ctx, caller.server, day):
        raise Refusal(Reason.TRY_ENDED)
    return tries, questions


async def _is_open(ctx: Context, server: int, day: int) -> bool:
    """Whether answers to this day's puzzle still count in the server."""
    calendar = await ctx.calendar(server)
    # A change to a time zone further west turns the clock back, so `earliest_day` keeps the puzzle closed.
    return ctx.now < calendar.start(day + 1, CLOSING_HOUR) and day >= calendar.earliest_day


def _judged(questions: Sequence[Question], attempt: PuzzleTry) -> list[Judgement]:
    return [judge(CASINO, question, move) for question, move in zip(questions, attempt.answers, strict=False)]


async def _scene(
    ctx: Context,
    caller: Caller,
    tries: dict[int, PuzzleTry],
    day: int,
    questions: Sequence[Question],
    index: int | None = None,
) -> PuzzleScene:
    attempt, last_of_run = tries[day], day
    while _finished(tries, last_of_run + 1):
        last_of_run += 1
    if index is None:
        index = min(len(attempt.answers), len(questions) - 1)
    return PuzzleScene(
        day=day,
        index=index,
        question=questions[index],
        answers=_judged(questions, attempt),
        run=tries[last_of_run].run,
        ranked=attempt.ranked,
        shared=attempt.shared,
        in_direct_messages=caller.server == DIRECT_MESSAGES,
        next_at=(await ctx.calendar(caller.server)).start(day + 1),
    )


async def _count(
    ctx: Context, caller: Caller, server: int, attempt: PuzzleTry, judged: Sequence[Judgement], new: int
) -> None:
    """Saves the try's score in a server, and adds its last `new` answers to the week's board there."""
    ctx.tx.puzzle.save_score(server, attempt, *_score(judged))
    added = _score(judged[len(judged) - new :])
    week = week_of(attempt.day)
    await ctx.tx.boards.add_to_puzzle_week(server, attempt.user, week, *added, attempt.answer_event)
    if len(judged) == puzzle.QUESTIONS:
        is_perfect = all(answer.is_best for answer in judged)
        await badges.count_puzzle(ctx, server, attempt.user, attempt.day, is_perfect, server == caller.server)


async def _badge(ctx: Context, caller: Caller, day: int) -> Badge | None:
    player = await ctx.tx.players.get(caller.server, caller.user)
    return badges.told(player, badges.in_puzzle(day)) if player else None


def _score(answers: Sequence[Judgement]) -> tuple[int, int]:
    """How many answers are right, and how much the others gave up."""
    given_up = sum(round(judged.cost * TIEBREAKS_IN_A_BET) for judged in answers)
    return sum(judged.is_best for judged in answers), given_up
