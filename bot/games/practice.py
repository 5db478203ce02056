"""/practice: questions that come back until they are learnt. The puzzle shares some of this."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games.advice import PlayedRound, plays_casino, recent_rounds
from bot.games.context import Caller, Context
from bot.settings import Settings, rules_for
from bot.store.queries.puzzle import Question
from rules import CASINO, Card, Move, Position, Rules, advice, practice
from rules.advice import Judgement
from rules.moves import INSURANCE_MOVES
from rules.odds import Odds, odds
from rules.practice import Progress, Topic

MISSES_KEPT = 20
BOOKMARKS_KEPT = 40  # Each start of a practice adds at most two, one for each game.


class Practice(Struct, frozen=True):
    """What the next question is chosen from."""

    settings: Settings
    progress: Progress
    casino: bool  # The game that is being practised.

    def position(self, seed: int, wanted: Topic | None = None) -> Position:
        """The next question. Call it off the event loop."""
        if wanted is None or not wanted.exists:
            wanted = self.progress.next_topic(self.casino)
        return practice.position(rules_for(self.settings, wanted.casino), wanted, seed)

    def judge(self, casino: bool, cards: str, move: Move) -> tuple[Judgement, bool]:
        """Judges a button's answer, and says whether it is right. Call it off the event loop."""
        try:
            position = position_from(rules_for(self.settings, casino), cards)
            if move in INSURANCE_MOVES and casino and position.up.rank == "A":
                position = replace(position, moves=INSURANCE_MOVES)
            judged = advice.judge(position, move)
        except ValueError:
            raise Refusal(Reason.ILLEGAL_MOVE) from None
        if move not in position.moves or len(position.moves) == 1:
            raise Refusal(Reason.ILLEGAL_MOVE)
        return judged, not judged.is_mistake


class Unread(Struct, frozen=True):
    """The hands and the puzzle's misses in which the practice has not yet looked for mistakes."""

    games: Sequence[Sequence[PlayedRound]]  # Each game's rounds, in the order in which they ended.
    missed: dict[str, Move | None]  # The wrong answer, by the question's cards. None if it was not stored.

    def mistakes(self) -> list[Topic]:
        """The worst first. It computes odds, so call it off the event loop."""
        judged = [one for rounds in self.games for played in rounds for one in played.judged()]
        topics = [Topic.of_mistake(habit.latest) for habit in advice.habits(judged)]
        for cards, move in self.missed.items():
            position = position_from(CASINO, cards)
            if move is None or advice.judge(position, move).is_mistake:
                topics.append(Topic.of(position))
        return topics


async def unread(ctx: Context, caller: Caller) -> Unread:
    """What the caller has played here since they last started to practise."""
    await ctx.player_who_may_start(caller)
    state, games = await ctx.tx.practice.get(caller.user), []
    for casino in (False, True):
        rounds = await recent_rounds(ctx, caller.server, caller.user, casino)
        read = [index for index, played in enumerate(rounds) if played.saved.id in state.bookmarks]
        games.append(rounds[max(read, default=-1) + 1 :])
    return Unread(games, {cards: state.missed_with.get(cards) for cards in state.missed})


async def start(
    ctx: Context, caller: Caller, read: Unread, mistakes: Sequence[Topic], casino: bool | None = None
) -> Practice:
    """Adds the `mistakes` that were found in what has now been `read`, and then does as `prepare` does."""
    await ctx.player_who_may_start(caller)
    state = await ctx.tx.practice.get(caller.user)
    bookmarks = [rounds[-1].saved.id for rounds in read.games if rounds]
    if bookmarks or read.missed:
        state.progress.add_mistakes(mistakes)
        state.bookmarks = list(dict.fromkeys([*state.bookmarks, *bookmarks]))[-BOOKMARKS_KEPT:]
        state.keep_misses([cards for cards in state.missed if cards not in read.missed])
        ctx.tx.practice.save(caller.user, state)
    return await _practice(ctx, caller, state.progress, casino)


async def prepare(ctx: Context, caller: Caller, casino: bool | None = None) -> Practice:
    """The caller's practice of one game. With None, it is the game that suits them."""
    await ctx.player_who_may_start(caller)
    return await _practice(ctx, caller, (await ctx.tx.practice.get(caller.user)).progress, casino)


async def _practice(ctx: Context, caller: Caller, progress: Progress, casino: bool | None) -> Practice:
    if casino is None:
        # Someone who plays both games starts in the game of their worst mistake that we have not asked about.
        unasked = (lesson.topic.casino for lesson in progress.lessons if lesson.due is None)
        casino = await plays_casino(ctx, caller) and next(unasked, True)
    return Practice(await ctx.settings(caller.server), progress, casino)


async def answer(
    ctx: Context, caller: Caller, number: int, judged: Judgement, right: bool
) -> tuple[Judgement, Progress]:
    """Counts the answer to the question that the interaction `number` asked. The first answer stands."""
    state = await ctx.tx.practice.get(caller.user)
    receipt, moves = await ctx.receipt(number, "practice_answer"), list(Move)
    if receipt.outcome is not None and moves[receipt.outcome] in judged.position.moves:
        return replace(judged, move=moves[receipt.outcome]), state.progress
    receipt.keep(moves.index(judged.move))
    state.question = number
    state.progress.answer(Topic.of(judged.position), right)
    state.progress.meet_terms(judged.position)
    ctx.tx.practice.save(caller.user, state)
    return judged, state.progress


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
    """Judges a move by the gains that are stored with its question, so it computes no odds."""
    best = max(question.values, key=question.values.__getitem__)
    return Judgement(position_from(rules, question.cards), move, Odds(question.values, {}, best))


async def note_miss(ctx: Context, user: int, question: Question, move: Move) -> None:
    """Remembers a wrong answer in the puzzle. Judging it by the chart is slow, so /practice does that."""
    state = await ctx.tx.practice.get(user)
    state.missed_with[question.cards] = move
    state.keep_misses([*state.missed, question.cards][-MISSES_KEPT:])
    ctx.tx.practice.save(user, state)
