import sqlite3
from collections import deque
from contextlib import closing

import pytest

from bot.games import rounds
from bot.store import open_store
from tests.club import Club
from tests.hands import dealing, stacked


@pytest.fixture
def database(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
def query(database):
    def query(sql, *values):
        with closing(sqlite3.connect(database)) as db, db:
            return db.execute(sql, values).fetchall()

    return query


@pytest.fixture
def stack(monkeypatch):
    """Stacks the next round's deck. A round that nobody stacked is dealt as usual."""
    waiting, tops, shuffled = deque(), {}, rounds._order

    def order(secret, cut, decks):
        if secret not in tops:
            tops[secret] = waiting.popleft() if waiting else None
        return stacked(tops[secret], decks).cards if tops[secret] else shuffled(secret, cut, decks)

    monkeypatch.setattr(rounds, "_order", order)
    return lambda *seats, dealer, then="": waiting.append(dealing(*seats, dealer=dealer, then=then))


@pytest.fixture
async def club(database, stack):
    async with open_store(database) as store:
        yield Club(store, stack)
