"""The checks that need no Discord. tests/bot/process/test_start.py has the others."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.doctor import examine
from bot.games.clock import HOUR
from bot.store import BackupFolder, back_up
from tools.populate import populate


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Returns each check's line, by its name. There is no token, so Discord is not asked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr("bot.cli.doctor.set_up_logging", lambda level: None)

    async def doctor(config=""):
        Path("config.toml").write_text(config)
        lines = []
        await examine(None, lines.append)
        return {line[6:].partition(":")[0]: line for line in lines}

    return doctor


async def test_it_gives_the_newest_backups_age_and_says_when_none_can_be_taken(doctor, database, monkeypatch):
    await populate(database, 1)
    assert (await doctor())["backups"].startswith("ok    backups: none yet")
    assert (await doctor("backup_days = 0"))["backups"].startswith("note  backups: none are taken")
    assert (
        "FAIL  backups: This user cannot write" in (await doctor('backup_folder = "config.toml"'))["backups"]
    )
    folder = BackupFolder(Path("backups"), database, 7)
    folder.make()
    for hours in (30, 5, -9_000):
        await back_up(database, folder.new_path(time.time() - hours * HOUR))
    assert (await doctor())["backups"].endswith(".db, is 5 hours old")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1_000))
    line = (await doctor())["backups"]
    assert line.startswith("FAIL  backups: A backup needs 1 MB free in backups, which has 0 MB.")
    assert "5 hours old" in line


async def test_an_older_format_is_sound_and_is_left_as_it_is(doctor, database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((Path(__file__).parents[1] / "formats/format_3.sql").read_text(encoding="utf-8"))
    before, lines = database.read_bytes(), await doctor()
    assert lines["database"].startswith("ok  ")
    assert lines["ledger"].startswith("note  ledger: not checked.") and "`blackjack run`" in lines["ledger"]
    assert database.read_bytes() == before


async def test_a_missing_privacy_policy_is_mentioned_and_is_no_failure(doctor):
    line = (await doctor())["privacy policy"]
    assert line.startswith("note  ") and "`privacy_url`" in line
    assert (await doctor('privacy_url = "https://example.com/privacy"'))["privacy policy"].startswith("ok  ")


@pytest.mark.parametrize(("kept", "verdict"), [(100, "cannot be read"), (-4_096, "is corrupt")])
async def test_a_backup_that_is_cut_short_or_damaged_is_named(doctor, database, kept, verdict):
    await populate(database, 1)
    folder = BackupFolder(Path("backups"), database, 7)
    folder.make()
    await back_up(database, backup := folder.new_path(time.time()))
    backup.write_bytes(backup.read_bytes()[:kept] + bytes(4_096))
    line = (await doctor())["backups"]
    assert line.startswith("FAIL") and str(backup) in line and verdict in line


async def test_a_backup_that_was_put_over_a_killed_bots_database_is_not_called_corrupt(doctor, database):
    await populate(database, 1)
    await back_up(database, Path("backup.db"))
    Path("backup.db").replace(database)
    Path(f"{database}-wal").write_bytes(b"an older log")
    assert "`blackjack run` restores it" in (await doctor())["database"]
