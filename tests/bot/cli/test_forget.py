import time

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.games import tournament_hands, tournaments
from bot.games.clock import DAY, HOUR, Calendar
from bot.store import DatabaseUnavailable, open_store
from bot.store.queries.forget import Forgetting
from tests.club import ADA, BEN, Club
from tools.loopback.postgres import wait_for
from tools.populate import SERVER, populate

PLAYERS = 'SELECT "user" FROM players ORDER BY 1'


@pytest.fixture
def forget(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLACKJACK_DATABASE", str(database))
    wait_for(populate(database, 3))

    def forget(arguments, typed=""):
        result = CliRunner().invoke(main, f"forget {arguments}", typed, catch_exceptions=False)
        assert "sleeve" not in result.output
        return result.exit_code, result.output

    return forget


@pytest.mark.both_databases
def test_it_asks_and_then_deletes(forget, query):
    status, output = forget("--user 2", "y\n")
    assert (status, query(PLAYERS)) == (0, [(1,), (3,)])
    assert output.startswith("Delete user 2 (servers and chats played in: 1) from ")
    status, output = forget(f"--server {SERVER} --yes")
    assert (status, query(PLAYERS)) == (0, [])
    assert output.startswith(f"Deleted server {SERVER} (players: 2) from ")


@pytest.mark.parametrize(
    ("arguments", "typed", "says"),
    [
        ("--user 2", "n\n", "Aborted"),
        ("--user 2", "\n", "Aborted"),
        (f"--server {SERVER}", "", "Aborted"),
        ("--yes", "", "either --user or --server"),
        (f"--user 2 --server {SERVER} --yes", "", "either --user or --server"),
        ("--user Ada --yes", "", "--user"),
        ("--server 0 --yes", "", "--server"),
        (f"--server {2**63} --yes", "", "--server"),
    ],
)
def test_nothing_is_deleted_without_one_id_and_a_yes(forget, query, arguments, typed, says):
    status, output = forget(arguments, typed)
    assert status != 0
    assert says in output
    assert len(query(PLAYERS)) == 3


def test_a_database_that_does_not_exist_is_named_and_not_made(forget, tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATABASE", "other.db")
    assert "There is no database at other.db" in forget("--user 2 --yes")[1]
    assert not (tmp_path / "other.db").exists()


def test_a_failure_halfway_says_to_run_it_again(forget, monkeypatch):
    async def fail(*_):
        raise DatabaseUnavailable("disk full")

    monkeypatch.setattr(Forgetting, "seatless_rounds", fail)
    status, output = forget(f"--server {SERVER} --yes")
    assert status == 1
    assert output.endswith("Run this command again.\n")


@pytest.mark.parametrize("subject", ["--user 2", f"--server {SERVER}"])
def test_the_file_is_rewritten_at_once(forget, database, query, subject):
    assert b"Player 2" in database.read_bytes()
    assert forget(f"{subject} --yes")[0] == 0
    assert query("SELECT scrub_due FROM house") == [(None,)]
    assert not any(b"Player 2" in file.read_bytes() for file in database.parent.glob("blackjack.db*"))


@pytest.mark.both_databases
def test_a_fast_clock_ends_no_tournament_and_no_week(forget, database, stack, query, monkeypatch):
    sunday_night = Calendar().week_end(Calendar().week(time.time()) + 1) - HOUR / 2

    async def play():
        async with open_store(database) as store:
            club = Club(store, stack)
            club.now = sunday_night
            started = await club.run(tournaments.start, ADA, tournaments.Terms(), True, admin=True)
            for user in (ADA, BEN):
                await club.play(user, "win")
                await club.run(tournament_hands.play, user, started.tournament.id)
                await club.run(tournament_hands.bet, user, started.tournament.id, 0, 10)

    wait_for(play())
    monkeypatch.setattr(time, "time", lambda: sunday_night + 2 * HOUR)
    assert forget(f"--user {BEN} --yes")[0] == 0
    assert query("SELECT state FROM tournaments") == [("open",)]
    assert query("SELECT week FROM week_winners WHERE server = 100") == []
    assert query("SELECT until FROM forgotten") == [(sunday_night + 2 * HOUR + DAY,)]
