"""Holds My data and /forgetme against every table, by searching the database and not its declarations."""

import json
import re
from functools import partial
from pathlib import Path

import pytest
from msgspec import Struct

from bot.chat.messages.data_file import COLUMN_NAMES, TABLE_NAMES, DataFile
from bot.games import (
    breaks,
    manage,
    my_data,
    practice,
    puzzle,
    resets,
    server_setup,
    solo,
    tables,
    tournament_hands,
    tournaments,
    verify,
)
from bot.games.clock import DAY, HOUR
from bot.store.buffer import Buffer
from bot.store.declarations import DECLARED, OnForget, RecordTable
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import Question
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move
from tests.club import ADA, SERVER

# Ids as long as Discord's, so that a search finds nothing else. `Club` puts each in its user's name.
ME, FRIEND, ADMIN = 811_111_111_111_111_111, 822_222_222_222_222_222, 833_333_333_333_333_333
HERE = f"server or chat {SERVER}"
QUESTIONS = [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5
POLICY = " ".join((Path(__file__).parents[3] / "docs" / "privacy.md").read_text(encoding="utf-8").split())

# Each of these has the words with which docs/privacy.md owns up to it.
KEPT_AFTER_FORGETTING = {
    ("admin_log", "admin"): "What you did as an admin keeps your id",
    ("tournaments", "ended_by"): "What you did as an admin keeps your id",
    ("bans", "user_hash"): "| A ban |",
    ("breaks", "user_hash"): "| A break |",
    ("chip_resets", "user_hash"): "a reset of your chips",
    ("forgotten", "user_hash"): "so that you get no fresh chips",
    ("forgotten_entries", "user_hash"): "A tournament that you had entered",
    ("forgotten_tries", "user_hash"): "A puzzle that you had opened",
}
COLUMNS_LEFT_OUT = {"next_secret": "secrets of unfinished hands", "user_hash": "keyed hashes"}


async def file_of(club, user, most_bytes=10**7):
    file = DataFile(user, club.now, most_bytes)
    async for page in my_data.pages(lambda action, *arguments: club.run(action, user, *arguments)):
        file.add(page)
    return file.content().decode()


async def data_of(club, user):
    return json.loads(await file_of(club, user))


async def start_tournament(club, admin):
    started = await club.run(tournaments.start, admin, tournaments.Terms(prize=50), True, admin=True)
    return started.tournament.id


async def play_in_tournament(club, user, number, moves="stand"):
    await club.run(tournament_hands.play, user, number)
    club.stack("KS QS", dealer="10H 9H")
    await club.press(user, await club.run(tournament_hands.bet, user, number, 0, 100), moves)


@pytest.fixture
async def full(club, monkeypatch):
    """Every table has a row, and ME is in every column that can name a user. Play your feature here."""
    as_admin = partial(club.run, admin=True)
    await as_admin(server_setup.set_up_here, ADMIN, club.question().interaction)

    # A first life, which leaves hashes behind.
    await club.puzzle(ME, QUESTIONS)
    await club.play(ME, "win")
    other_tournament = await as_admin(tournaments.start, ADMIN, tournaments.Terms(), True, server=998)
    await club.run(tournament_hands.play, ME, other_tournament.tournament.id, server=998)
    await club.forget(ME)
    await club.reset(Board.CHIPS, ME)

    club.now += DAY
    for user in (ME, FRIEND):
        await club.play(user, "win win win")
        await club.play(user, "lose", bet=10)
        await club.play(user, "win", server=DIRECT_MESSAGES)
        day = (await club.puzzle(user, QUESTIONS)).day
        for index, move in enumerate([Move.STAND, *[Move.HIT] * 4]):
            await club.run(puzzle.answer, user, day, index, move)
    await club.play(ME, "win", server=999)
    unread = await club.run(practice.unread, ME)
    await club.run(practice.start, ME, unread, unread.mistakes())

    number = await start_tournament(club, ADMIN)
    for user in (ME, FRIEND):
        await play_in_tournament(club, user, number)
    await as_admin(tournaments.stop, ME, number, False)
    await club.posts()
    club.now += 7 * DAY
    await club.posts()
    for admin, user in [(ADMIN, ME), (ME, FRIEND), (ME, ME)]:
        await as_admin(manage.give, admin, user, f"Player {user}", 5)
    await as_admin(manage.set_banned, ADMIN, FRIEND, False)
    await as_admin(manage.set_banned, ADMIN, ME, True, server=999)
    monkeypatch.setattr(resets, "PLAYERS_IN_A_STEP", 1)  # So that a reset is left unfinished.
    await club.play(ADA, "win", server=997)
    await as_admin(resets.begin, ADMIN, Board.STREAKS, None, club.question(), server=997)

    await club.games.run(breaks.take, club.caller(ME), 1, everywhere=True)
    club.now += DAY
    await play_in_tournament(club, ME, await start_tournament(club, ADMIN), moves="")
    club.stack("KS QS", "KD 8D", dealer="10H 9H")
    scene = await club.press(FRIEND, await club.table(FRIEND, ME, bet=10), "stand")
    await club.wait(scene.table.seconds)  # ME keeps a seat, and gets a note that their time ran out.


async def everything(club):
    """Each table's rows."""

    async def read(tx):
        return {table: await tx._sql.read(f"SELECT * FROM {table}") for table in DECLARED}

    return await club.games.store.transact(read)


async def naming(club, user):
    """For each table and column, the rows in which it holds the user's id, name or hash."""
    user_hash, found = await club.games.store.transact(lambda tx: tx.privacy.user_hash(user)), {}
    for table, rows in (await everything(club)).items():
        for row in rows:
            for column, value in row.items():
                if value == user_hash or str(user) in str(value):
                    found.setdefault((table, column), []).append(row)
    return found


def records(data, name):
    return [record for lists in data.values() if isinstance(lists, dict) for record in lists.get(name, [])]


async def test_the_fixture_fills_every_table_and_every_column_that_can_name_a_user(club, full):
    assert [table for table, rows in (await everything(club)).items() if not rows] == []
    declared = {(name, column) for name, table in DECLARED.items() for column in table.users}
    assert (await naming(club, ME)).keys() == declared | {("players", "name")}


async def test_nothing_names_a_forgotten_user_without_a_reason_in_the_policy(club, full):
    friends = await naming(club, FRIEND)
    await club.forget(ME)
    assert (await naming(club, ME)).keys() == KEPT_AFTER_FORGETTING.keys()
    assert [reason for reason in KEPT_AFTER_FORGETTING.values() if reason not in POLICY] == []
    left = await naming(club, FRIEND)
    assert {place: len(rows) for place, rows in left.items()} == {p: len(rows) for p, rows in friends.items()}
    club.now += 100 * DAY
    await club.settle()
    await club.settle(998)
    for server in (SERVER, 998):
        await club.posts(server)
    await club.prune()
    assert (await naming(club, ME)).keys() == {("bans", "user_hash")}


@pytest.mark.parametrize("step", [1, 200])
async def test_every_row_and_column_about_a_user_is_in_their_file(club, full, monkeypatch, step):
    monkeypatch.setattr(my_data, "READ_STEP", step)
    data, stored = await data_of(club, ME), {}
    for (table, _), rows in (await naming(club, ME)).items():
        stored.setdefault(table, {}).update({repr(row): row for row in rows})
    assert sorted(hand["hand"] for hand in records(data, "hands")) == sorted(
        seat["round"] for seat in stored.pop("seats").values()
    )
    (table,) = records(data, "open tables")
    del stored["tables"]  # The rest of its row belongs to all who sit there.
    assert table["seats"] == [{"who": "you", "bet": 10, "in the next round": False}]
    assert table["notes"] == [{"who": "you", "event": "timed_out"}]
    assert table["remembered"] == [{"who": "you", "bet": 10, "points": 0}]
    for table, rows in stored.items():
        shown, names = (
            records(data, TABLE_NAMES.get(table, table.replace("_", " "))),
            COLUMN_NAMES.get(table, {}),
        )
        assert len(shown) == len(rows), table
        # The file's headings say whose rows they are, and from which server.
        columns = next(iter(rows.values())).keys() - {"server", *COLUMNS_LEFT_OUT}
        columns -= {"user"} & set(DECLARED[table].key)
        assert shown[0].keys() == {names.get(column, column.replace("_", " ")) for column in columns}, table
    assert [reason for reason in COLUMNS_LEFT_OUT.values() if reason not in POLICY] == []


async def test_the_file_names_nobody_else_and_has_no_raw_time(club, full):
    text = await file_of(club, ME)
    assert [other for other in (FRIEND, ADMIN) if str(other) in text] == []
    assert re.findall(r": (?:1[78]\d{8}|20[89]\d\d|29[78]\d)\b.*", text) == []  # Seconds, days and weeks.
    log = records(json.loads(text), "admins' log")
    assert {(line["done by"], line["done to"]) for line in log if line["action"] == "give"} == {
        ("someone else", "you"),
        ("you", "someone else"),
        ("you", "you"),
    }


async def test_the_file_has_no_secret_but_those_that_verify_shows(club, full):
    text, stored = await file_of(club, ME), await everything(club)
    shown = set()
    for saved in stored["rounds"]:
        proof = await club.run(verify.verify, ME, saved["id"], server=saved["server"])
        if proof.finished and proof.own_seat is not None:
            shown.add(saved["secret"].hex())
    binary = {
        v.hex() for rows in stored.values() for row in rows for v in row.values() if isinstance(v, bytes)
    }
    assert {secret for secret in binary if secret in text} == shown
    assert len(shown) == len(records(json.loads(text), "hands")) - 1  # One hand is open.


async def test_each_plain_name_is_that_of_something_stored(club, full):
    stored = await everything(club)
    assert TABLE_NAMES.keys() | COLUMN_NAMES.keys() <= stored.keys()
    for table, names in COLUMN_NAMES.items():
        if table != "practice":  # It stores some of its records as arrays, without their names.
            assert [name for name in names if not re.search(f"['\"]{name}['\"]", str(stored[table]))] == []


async def test_an_open_hand_shows_no_hidden_card_and_a_table_no_other_seat(club):
    club.stack("5S 6S", dealer="10H 9D", then="2C")
    await club.press(ME, await club.run(solo.blackjack, ME, None, "[1]"), "hit")
    club.stack("KD 2D", "KS QS", dealer="7H JD", then="3D")
    scene = await club.press(FRIEND, await club.table(FRIEND, ME, bet=10), "hit stand")
    text = await file_of(club, ME)
    assert set(re.findall("\\w+[♣♦♥♠]", text)) == {"5♠", "6♠", "2♣", "10♥", "K♠", "Q♠", "7♥"}
    assert "secret" not in text
    solo_hand = json.loads(text)[HERE]["hands"][1]
    assert (solo_hand["ended"], solo_hand["moves"], solo_hand["cut"]) == ("still open", ["Hit"], "[1]")

    await club.press(ME, scene, "stand")
    at_table = (await data_of(club, ME))[HERE]["hands"][1]
    assert at_table == {
        "hand": scene.round.number,
        "ended": "2027-01-15T08:00:00Z",
        "game": "casino",
        "table": scene.table.id,
        "dealer": "7♥ J♦",
        "you": [{"cards": "K♠ Q♠", "bet": 10, "result": "won", "paid back": 20}],
        "moves": ["Stand"],
        "decks": 6,
        "secret": (await club.run(verify.verify, ME)).finished.secret.hex(),
    }


async def test_a_table_that_only_holds_the_digits_of_an_id_is_not_in_the_file(club):
    await club.run(tables.open_table, 11, 10)
    assert HERE not in await data_of(club, ADA)


@pytest.mark.parametrize("most_bytes", [9_000, 14_000])
async def test_a_long_history_loses_its_oldest_records_in_every_server(club, monkeypatch, most_bytes):
    monkeypatch.setattr(my_data, "READ_STEP", 7)
    for hand in range(30):
        club.now += HOUR
        await club.play(ME, "win", bet=10 if hand % 3 else None, server=[SERVER, 999][hand % 2])
    text = await file_of(club, ME, most_bytes)
    whole, cut = await data_of(club, ME), json.loads(text)
    assert most_bytes - 2_500 < len(text.encode()) <= most_bytes
    assert "left out" not in whole
    count, until = re.match(r"The oldest (\d+) records, up to (\S+),", cut["left out"]).groups()
    missing = []
    for name, time in [("hands", "ended"), ("changes of your chips", "time")]:
        assert min(record[time] for record in records(cut, name)) >= until
        missing += [record[time] for record in records(whole, name) if record not in records(cut, name)]
    assert (len(missing), max(missing)) == (int(count), until)
    assert records(cut, "profile") == records(whole, "profile")


class Wish(Struct):
    server: int
    user: int
    day: int
    made_at: float
    times_this_week: int
    granted: bool
    lucky_cards: list[str]
    secret: bytes


async def test_a_new_table_is_in_the_file_by_its_declaration_alone(club, query, kind, monkeypatch):
    query(
        f"""CREATE TABLE dear_wishes (server BIGINT, "user" BIGINT, day BIGINT, made_at DOUBLE PRECISION,
        times_this_week BIGINT, granted BOOLEAN, lucky_cards TEXT,
        secret {"BLOB" if kind == "sqlite" else "BYTEA"},
        PRIMARY KEY (server, "user", day))"""
    )
    monkeypatch.setitem(DECLARED, "dear_wishes", None)  # So that it is taken out again.
    key, users = ["server", "user", "day"], {"user": OnForget.DELETE_ROW}
    wishes = RecordTable("dear_wishes", Wish, key=key, users=users, server="server", expired=None)

    async def wish(tx):
        for user in (ME, FRIEND):
            tx._sql.save(wishes, Wish(SERVER, user, 20_454, 1_767_297_600, 3, True, ["A♠"], b"shh"))

    await club.games.store.transact(wish)
    assert (await data_of(club, ME))[HERE] == {
        "dear wishes": [
            {
                "day": "2026-01-01",
                "made at": "2026-01-01T20:00:00Z",
                "times this week": 3,
                "granted": True,
                "lucky cards": ["A♠"],
            }
        ]
    }


@pytest.mark.sqlite_only
async def test_each_step_in_a_server_reads_only_its_users_rows(club, full, monkeypatch):
    """A step that read the whole server, or sorted a whole history, would hold up clicks."""
    plans, read = set(), Buffer.read

    async def explained(self, sql, /, **values):
        if "server = :server" in sql:
            plans.update(row["detail"] for row in await read(self, f"EXPLAIN QUERY PLAN {sql}", **values))
        return await read(self, sql, **values)

    monkeypatch.setattr(Buffer, "read", explained)
    monkeypatch.setattr(my_data, "READ_STEP", 2)
    await file_of(club, ME)
    assert "SEARCH ledger USING PRIMARY KEY (server=? AND user=? AND event>?)" in plans
    assert [plan for plan in plans if re.search(r"SCAN|TEMP|server=\?(?! AND user=)", plan)] == []
