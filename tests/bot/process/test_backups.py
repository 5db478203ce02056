import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from bot.games.clock import DAY
from bot.store import BackupFolder, back_up, check
from tools.loopback.events import Member
from tools.loopback.process import until
from tools.populate import populate

YEAR = 365 * DAY


@pytest.fixture
def folder(database):
    return BackupFolder(database.parent / "backups", database, 7)


@pytest.fixture
def deal(discord):
    async def deal(hands):
        for number in range(hands):
            assert (await discord.slash(Member(f"Player {number}"), "blackjack")).screen.hands

    return deal


@pytest.mark.shorten(backup_check=0.1)
async def test_after_its_own_backup_a_reader_and_a_kill_lose_no_hand(bot, folder, deal, query):
    """If the bot had dropped its locks, the reader would delete the log that the bot goes on writing."""
    await deal(2)
    await until(lambda: "Backed the game up to FOLDER/backups/blackjack-" in bot.log)
    assert query("SELECT count(*) FROM rounds") == [(2,)]
    await deal(20)
    await bot.stop(signal.SIGKILL)
    assert query("SELECT count(*) FROM rounds") == [(22,)]
    assert len(folder.files()) == 1


async def test_in_a_pause_a_copy_of_the_one_file_has_every_hand(bot, database, deal, tmp_path):
    def copy_has_all():
        shutil.copy(database, tmp_path / "copy.db")
        with closing(sqlite3.connect(tmp_path / "copy.db")) as db, suppress(sqlite3.DatabaseError):
            return db.execute("SELECT count(*) FROM rounds").fetchall() == [(25,)]

    await deal(25)
    await until(copy_has_all, 20)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_a_backup_that_is_cut_short_is_never_taken_for_good(stopped_bot, folder, database, query, how):
    await populate(database, 3)
    query(
        """CREATE TABLE filler AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 4000000) SELECT i FROM n"""
    )
    await stopped_bot.launch()
    try:
        await until(lambda: any(path.stat().st_size for path in folder.path.glob(".*/scratch")))
    finally:
        status = await stopped_bot.stop(how)
    assert folder.files() == {}
    if how == signal.SIGTERM:
        assert (status, list(folder.path.iterdir())) == (0, [])
    async with stopped_bot.running():
        await until(lambda: "Backed the game up" in stopped_bot.log)
    (backup,) = folder.path.iterdir()
    await check(backup)
    for alarm in ("Traceback", "WARNING", "ERROR"):
        assert alarm not in stopped_bot.log


async def test_a_clock_that_is_a_year_ahead_deletes_none_and_dates_none(
    stopped_bot, discord, folder, database
):
    discord.ahead = -YEAR
    now = time.time() - YEAR
    await populate(database, 1)
    folder.make()
    for days in (20, 9, 3, 2):
        await back_up(database, folder.new_path(now - days * DAY))
    await populate(database, 2)
    async with stopped_bot.running():
        await until(lambda: "Backed the game up" in stopped_bot.log)
    assert [round((now - taken_at) / DAY) for taken_at in folder.files().values()] == [9, 3, 2, 0]


async def test_a_host_loses_the_database_and_is_led_back_to_the_game(bot, discord, folder, low_hand):
    member, hand = await low_hand()
    await bot.stop()
    await bot.start()
    await until(folder.files)
    hit = discord.click_event(member, hand, "Hit")
    await discord.click(member, hand, "Stand")
    await bot.stop()
    bot.database.unlink()
    for command in ("run", "doctor", "forget --user 1 --yes", "backup nightly.db", "highscores --server 1"):
        status, output = await bot.cli(*command.split())
        assert status == 1
        assert "blackjack.db is missing. Its newest backup is" in output
    status, output = await bot.cli("restore")
    assert (status, output.startswith("Restored "), "Open rounds cancelled" in output) == (0, True, True)
    await bot.start()
    assert "This round was cancelled" in (await discord.send(hit)).screen.text
