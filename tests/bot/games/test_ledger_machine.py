"""Anything, in any order: the chips always add up."""

import asyncio
import itertools
import random
from contextlib import AsyncExitStack, suppress
from fractions import Fraction
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec import json

from bot.chat.art.cards import TEXT
from bot.chat.layout.parts import SendAs
from bot.chat.messages.solo import solo_message
from bot.chat.messages.tables import table_message
from bot.chat.messages.tournament_hands import entry_message
from bot.chat.messages.tournaments import public_message
from bot.errors import Refusal
from bot.games import (
    chips,
    clicks,
    manage,
    posts,
    privacy,
    server_setup,
    solo,
    table_rounds,
    tables,
    tournament_hands,
    tournaments,
)
from bot.games.clock import monday_of
from bot.games.context import Context
from bot.games.rounds import replay
from bot.games.table_scene import TableScene
from bot.games.tournament_hands import EntryScene
from bot.games.tournament_scene import TournamentScene
from bot.store import open_store
from bot.store.queries.boards import Board
from rules import Move
from tests.club import SERVER, Club

users = st.integers(1, 3)
crowd = st.integers(1, 9)  # More than a table seats.
bets = st.sampled_from([15, 100, 400, 1_000, None, 0])
MESSAGES = {
    solo.SoloScene: solo_message,
    TableScene: table_message,
    EntryScene: partial(entry_message, send_as=SendAs.EDIT),
    TournamentScene: lambda scene, faces: (
        entry_message(scene, faces, SendAs.EDIT) if scene.viewer else public_message(scene)
    ),
}


class Casino(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        self.runner, self.open = asyncio.Runner(), AsyncExitStack()
        self.database = database
        self.seeded = patch("bot.games.context.secrets.token_bytes", random.Random(0).randbytes)
        self.seeded.start()
        self.club = Club(self.runner.run(self.open.enter_async_context(open_store(self.database))))
        self.club.interactions = itertools.count(10**15)  # As high as Discord's.
        self.scenes, self.last_call, self.weeks_opened = [], None, {}

    def teardown(self):
        self.runner.run(self.open.aclose())
        self.runner.close()
        self.seeded.stop()

    def query(self, sql):
        rows = self.runner.run(self.club.games.store.transact(lambda tx: tx._sql.read(sql)))
        return [tuple(row.values()) for row in rows]

    def do(self, action, user, *arguments):
        self.last_call = action, self.club.caller(user, admin=True), *arguments
        return self.runner.run(self.call())

    async def call(self):
        with suppress(Refusal):
            scene = await self.club.games.run(*self.last_call)
            if draw := MESSAGES.get(type(scene)):
                draw(scene, TEXT)
                if getattr(scene, "round", None):
                    self.scenes.append(scene)
            return scene

    @rule(user=users, bet=bets, moves=st.integers(0, 3), data=st.data())
    def play_solo(self, user, bet, moves, data):
        self.play_on(self.do(solo.blackjack, user, bet), moves, data)

    @rule(
        seats=st.lists(st.tuples(crowd, bets), min_size=1, max_size=8),
        moves=st.integers(0, 9),
        data=st.data(),
    )
    def play_at_a_table(self, seats, moves, data):
        for user, bet in seats:
            self.do(tables.open_table, user, bet)
        for table in self.runner.run(self.club.tables()):
            self.play_on(self.do(tables.deal, seats[0][0], table.id, table.round or 0), moves, data)

    @precondition(lambda self: self.scenes)
    @rule(user=crowd, action=st.sampled_from([tables.join, tables.deal]), data=st.data())
    def press_a_tables_old_button(self, user, action, data):
        scene = data.draw(st.sampled_from(self.scenes))
        if table := getattr(scene, "table", None):
            self.do(action, user, table.id, scene.round.number, *[scene.stake] * (action is tables.join))

    @rule(user=crowd, amount=st.sampled_from([0, 25, Fraction(1, 2), "most"]))
    def change_bet(self, user, amount):
        for table in self.runner.run(self.club.tables()):
            self.do(tables.change_bet, user, table.id, table.round or 0, amount)

    @rule(user=crowd, amount=st.sampled_from([300, -300, -5_000]))
    def prize(self, user, amount):
        self.do(manage.give, 1, user, "Winner", amount)

    @rule(user=users, banned=st.booleans())
    def ban(self, user, banned):
        self.do(manage.set_banned, 1, user, banned)

    @rule(user=users, amounts=st.lists(st.sampled_from([10, 25, 500, "most"]), max_size=4), data=st.data())
    def play_in_a_tournament(self, user, amounts, data):
        started = self.do(tournaments.start, 1, tournaments.Terms(hands=3, minutes=5, prize=75), True)
        scene = started and self.do(tournament_hands.play, user, started.tournament.id)
        for amount in amounts:
            if isinstance(scene, EntryScene):
                scene = self.do(tournament_hands.bet, user, scene.tournament.id, scene.entry.hands, amount)
                scene = self.play_on(scene, data.draw(st.integers(0, 4)), data)

    @rule(call_off=st.booleans(), steps=st.integers(0, 4))
    def stop_a_tournament(self, call_off, steps):
        for (number,) in self.query("SELECT id FROM tournaments WHERE state = 'open'"):
            self.do(tournaments.stop, 1, number, call_off)
        for _ in range(steps):
            self.runner.run(self.club.games.run_without_caller(tournaments.settle_step, SERVER))

    @rule(action=st.sampled_from([None, None, server_setup.stop_weekly_tournament, server_setup.stop_posts]))
    def use_the_overview(self, action):
        if action:
            self.do(action, 1)
        else:
            self.do(server_setup.set_up_here, 1, self.club.question().interaction)

    @rule(
        hour=st.sampled_from([0, 11, 13]),
        looks=st.lists(
            st.tuples(st.booleans(), st.sampled_from(["sent", "ended", "refused", "lost"])),
            min_size=1,
            max_size=3,
        ),
    )
    def reach_sunday(self, hour, looks):
        """The sender looks a few times. An admin may set up before each, and each post has its fate."""
        run = partial(self.club.games.run_without_caller, server=SERVER)
        calendar = self.runner.run(run(Context.calendar, SERVER))
        sunday = calendar.start(monday_of(calendar.week(self.club.now) + 1) - 1, hour)
        self.runner.run(self.club.wait(max(0, sunday - self.club.now)))
        for set_up, fate in looks:
            if set_up:
                self.use_the_overview(None)
            self.runner.run(self.club.settle())
            if fate in ("sent", "ended"):
                self.runner.run(self.club.posts())
            elif (
                isinstance(post := self.runner.run(run(posts.claim, SERVER)), posts.Post)
                and fate == "refused"
            ):
                self.runner.run(run(posts.note_refusal, post, 50001, True))
            self.a_week_has_one_weekly_tournament_and_a_server_has_one_under_way()
            if fate == "ended":
                self.stop_a_tournament(call_off=False, steps=0)

    @rule(zone=st.sampled_from(["Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin"]))
    def move(self, zone):
        self.runner.run(self.club.settings(timezone=zone))

    def play_on(self, scene, moves, data):
        while moves and getattr(scene, "round", None) and (turn := scene.round.view.turn):
            round, moves = scene.round, moves - 1
            ((user,),) = self.query(
                f'SELECT "user" FROM seats WHERE round = {round.number} AND position = {turn.seat}'
            )
            move = data.draw(st.sampled_from(round.moves[::-1]))
            scene = self.do(clicks.move, user, round.number, round.revision, move)
            assert scene, "A move that was offered was refused."
        return scene

    @precondition(lambda self: self.scenes)
    @rule(user=users, move=st.sampled_from([*Move, None]), data=st.data())
    def press_any_old_button(self, user, move, data):
        round = data.draw(st.sampled_from(self.scenes)).round
        if move:
            self.do(clicks.move, user, round.number, round.revision, move)
        else:
            self.do(solo.play_again, user, round.number)

    @rule(user=users)
    def leave(self, user):
        for (table,) in self.query("SELECT id FROM tables"):
            self.do(tables.leave, user, table, 0)

    @rule(user=users)
    def daily(self, user):
        self.do(chips.daily, user)

    @precondition(lambda self: self.last_call)
    @rule()
    def deliver_twice(self):
        first = self.runner.run(self.call())
        queries = [f"SELECT * FROM {table}" for table in ("ledger", "rounds", "entries", "tournaments")]
        before = [self.query(query) for query in queries]
        assert self.runner.run(self.call()) == first
        assert [self.query(query) for query in queries] == before

    @rule(seconds=st.sampled_from([10, 30, 300, 2 * 86_400]))
    def wait(self, seconds):
        self.runner.run(self.club.wait(seconds))
        self.runner.run(self.club.posts())
        self.runner.run(self.club.prune(1))

    @rule(
        change=st.sampled_from(
            [
                {"decks": 4},
                {"surrender": False},
                {"hit_soft_17": True},
                {"naturals": True},
                {"min_bet": 10, "max_bet": 100},
                {"min_bet": 50, "max_bet": 900},
            ]
        ),
        chips_on=st.sampled_from([True, True, False]),
    )
    def change_settings(self, change, chips_on):
        self.runner.run(self.club.settings(chips=chips_on, **change))

    @rule(board=st.sampled_from([Board.STREAKS, Board.CHIPS]), user=st.none() | users)
    def reset(self, board, user):
        self.runner.run(self.club.reset(board, user))

    @rule(user=users)
    def forget(self, user):
        self.do(privacy.forget, user, self.club.question())

    @rule()
    def restart(self):
        self.runner.run(self.open.aclose())
        self.club.use(self.runner.run(self.open.enter_async_context(open_store(self.database))))
        for table in self.runner.run(self.club.tables()):
            self.runner.run(self.club.games.run_without_caller(table_rounds.restart_time, table.id))

    @invariant()
    def each_balance_is_the_sum_of_its_ledger(self):
        sums = dict(self.query('SELECT "user", sum(amount) FROM ledger GROUP BY "user"'))
        assert dict(self.query('SELECT "user", chips FROM players WHERE chips IS NOT NULL')) == sums
        assert all(balance >= 0 for balance in sums.values())

    @invariant()
    def each_round_moved_the_chips_that_its_result_says(self):
        for result, position, moved in self.query(
            """SELECT result, position, sum(amount) FROM rounds
            JOIN seats ON seats.round = id JOIN ledger USING (round, "user") WHERE result IS NOT NULL
            GROUP BY id, position HAVING count(*) FILTER (WHERE reason = 'bet') > 0"""
        ):
            seat = json.decode(result)["seats"][position]
            cost, cover = seat["insurance"]
            assert moved == cover - cost + sum(payout - bet for _, bet, _, payout, _ in seat["hands"])

    @invariant()
    def each_stack_is_a_thousand_plus_its_hands_results(self):
        for number, user, stack, hands in self.query('SELECT tournament, "user", stack, hands FROM entries'):
            found = self.query(
                f"""SELECT id FROM rounds JOIN seats ON round = id
                WHERE tournament = {number} AND "user" = {user}"""
            )
            if len(found) == hands:  # Otherwise some have been pruned.
                saved = [
                    self.runner.run(self.club.games.store.transact(lambda tx, n=n: tx.rounds.get(n)))
                    for (n,) in found
                ]
                seats = [(each.result or replay(each).view()).seats[0] for each in saved]
                assert stack == 1_000 + sum(seat.payout - seat.staked for seat in seats)

    @invariant()
    def a_week_has_one_weekly_tournament_and_a_server_has_one_under_way(self):
        assert len(self.query("SELECT id FROM tournaments WHERE state IN ('open', 'counting')")) <= 1
        for number, week in self.query(
            """SELECT id, started_week FROM tournaments JOIN weekly_tournaments USING (server)
            WHERE weekly AND message IS NOT NULL AND state = 'open'"""
        ):
            assert self.weeks_opened.setdefault(week, number) == number

    @invariant()
    def no_winner_is_paid_more_than_their_shares(self):
        shares = dict(
            self.query(
                """SELECT "user", sum(share) FROM entries JOIN tournaments ON id = tournament
                WHERE place = 1 GROUP BY "user" """
            )
        )
        paid = self.query(
            """SELECT "user", sum(amount) FROM ledger WHERE reason = 'tournament' GROUP BY "user" """
        )
        assert all(amount <= shares[user] for user, amount in paid)

    @invariant()
    def a_table_seats_each_user_once_and_at_most_twelve(self):
        for table in self.runner.run(self.club.tables()):
            assert len({seat.user for seat in table.seats}) == len(table.seats) <= 12


@pytest.mark.parametrize("runs", [10, pytest.param(40, marks=pytest.mark.slow)])
def test_on_sqlite(tmp_path, runs):
    files = (tmp_path / f"{number}.db" for number in itertools.count())
    run_state_machine_as_test(
        lambda: Casino(next(files)), settings=settings(max_examples=runs, stateful_step_count=40)
    )


def test_on_postgres(postgres, template):
    run_state_machine_as_test(
        lambda: Casino(postgres.new_database(like=template)),
        settings=settings(max_examples=10, stateful_step_count=40),
    )
