import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.store import DatabaseUnavailable
from bot.store.queries.forget import Forgetting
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
