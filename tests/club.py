"""Plays through `bot.games` on a real database, with no Discord and a clock that tests move."""

import itertools
from contextlib import contextmanager

import pytest

from bot.errors import Reason, Refusal
from bot.games import (
    Caller,
    Clock,
    Games,
    boards,
    clicks,
    manage,
    posts,
    privacy,
    puzzle,
    resets,
    solo,
    table_rounds,
    tables,
    tournaments,
    upkeep,
)
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import ChatKind
from bot.games.settings import change_settings
from bot.settings import Settings
from rules import Move

SERVER, CHANNEL = 100, 200
ADA, BEN, CLEO = 1, 2, 3
NAMES = {ADA: "Ada", BEN: "Ben", CLEO: "Cleo"}
ENDINGS = {"win": "KS QS", "draw": "KS 9S", "lose": "KS 8S"}


@contextmanager
def refused(reason, **values):
    """Expects a refusal for this reason, with at least these values."""
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason is Reason[reason]
    assert values.items() <= caught.value.values.items()


class Club:
    def __init__(self, store, stack=None):
        self.now = 1_800_000_000.0
        self.stack = stack
        self.interactions = itertools.count(1)
        self.use(store)

    def use(self, store):
        self.games = Games(store, Settings(), Clock(lambda: self.now))

    def caller(self, user, server=SERVER, admin=False, chat=ChatKind.SERVER, roles=()):
        name = NAMES.get(user, f"Player {user}")
        return Caller(
            server, user, name, next(self.interactions), self.now, CHANNEL, admin, chat=chat, roles=roles
        )

    def question(self):
        return Asked(next(self.interactions), self.now)

    async def run(self, action, user, *args, server=SERVER, admin=False):
        return await self.games.run(action, self.caller(user, server, admin), *args)

    async def press(self, user, scene, moves, server=SERVER):
        for move in moves.split():
            round = scene.round
            scene = await self.run(clicks.move, user, round.number, round.revision, Move(move), server=server)
        return scene

    async def play(self, user, endings, bet=None, server=SERVER):
        """Plays whole hands that end as told, such as "win win draw"."""
        for ending in endings.split():
            self.stack(ENDINGS[ending], dealer="10H 9H")
            scene = await self.run(solo.blackjack, user, bet, server=server)
            scene = await self.press(user, scene, "stand", server)
        return scene

    async def table(self, *users, bet=None):
        """Seats the users and deals."""
        scene = await self.run(tables.open_table, users[0], bet)
        for user in users:
            await self.tap(tables.join, user, scene)
        return await self.tap(tables.deal, users[0], scene)

    async def tap(self, action, user, scene, *arguments):
        """Presses one of the buttons of the table as this scene shows it."""
        if action is tables.join:
            arguments = arguments or (scene.stake,)
        return await self.run(action, user, scene.table.id, scene.table.round or 0, *arguments)

    async def tables(self):
        return await self.games.store.transact(lambda tx: tx.tables.in_server(SERVER))

    async def wait(self, seconds):
        """Returns the scenes of the tables whose time ran out."""
        self.now += seconds
        return [await self.time_is_up(table) for table in await self.tables() if table.deadline <= self.now]

    async def time_is_up(self, table):
        await self.games.run_without_caller(table_rounds.time_is_up, table, server=SERVER)
        return await self.look(table)

    async def look(self, table):
        return await self.games.run_without_caller(
            table_rounds.look, table.id, SERVER, table.locale, table.round
        )

    async def puzzle(self, user, questions, server=SERVER):
        """Opens the user's try. A day that has no questions yet gets these."""
        while isinstance(found := await self.run(puzzle.open_try, user, server=server), int):
            await self.run(puzzle.store_questions, user, found, questions)
        return found

    async def settle(self, server=SERVER):
        """Settles the tournaments that are over. Returns how many steps it took."""
        steps = 0
        while await self.games.run_without_caller(tournaments.settle_step, server, server=server):
            steps += 1
        return steps

    async def posts(self, server=SERVER):
        """Claims and finishes all that is due, as the sender does."""
        sent = []
        await self.settle(server)
        while isinstance(
            post := await self.games.run_without_caller(posts.claim, server, server=server), posts.Post
        ):
            await self.games.run_without_caller(posts.finish, post, next(self.interactions), server=server)
            sent.append(post.news)
        return sent

    async def settings(self, **changes):
        return (await self.run(change_settings, ADA, changes, admin=True)).settings

    async def reset(self, board, user=None):
        await self.run(resets.begin, ADA, board, user, self.question(), admin=True)
        while await self.games.run_without_caller(resets.step, SERVER, server=SERVER):
            pass

    async def ban(self, user, banned=True):
        return await self.run(manage.set_banned, ADA, user, banned, admin=True)

    async def forget(self, user):
        """Returns how many steps it took."""
        click, asked, steps = self.caller(user), self.question(), 1
        while await self.games.run(privacy.forget, click, asked, everywhere=True) is Confirmation.WAITING:
            steps += 1
        return steps

    async def prune(self, keep_days=90, confirmed=True):
        """Returns how many steps it took."""
        now, steps = await self.games.run_without_caller(upkeep.pruning_time, confirmed), 1
        while await self.games.run_without_caller(upkeep.prune, now, keep_days):
            steps += 1
        return steps

    async def board(self, board, server=SERVER):
        scores = await self.run(boards.highscores, ADA, board, server=server)
        return [(row.name, row.score) for row in scores.top]

    async def player(self, user, server=SERVER):
        return await self.games.store.transact(lambda tx: tx.players.get(server, user))

    async def chips(self, *users):
        return [(await self.player(user)).chips for user in users]

    async def unbalanced(self):
        return await self.games.store.transact(lambda tx: tx.chips.unbalanced())
