"""A process of its own is killed, or runs out of disk, in the middle of a backup, a rotation or a restore."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.errors import Problem
from bot.games import solo
from bot.games.clock import DAY
from bot.store import check
from tests.club import ADA, BEN

pytestmark = [pytest.mark.process, pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")]

SCRIPT = """
import asyncio, os, resource, signal, sys
from bot import config
from bot.backups import automatic, folder_of, starting
from bot.cli import main

async def start():
    async with starting.open_game(config.load()):
        pass

steps = 0
def kill_before_a_step(event, arguments):
    global steps
    if event in {events} and (steps := steps + 1) == {fatal_step}:
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill_before_a_step)
resource.setrlimit(resource.RLIMIT_FSIZE, ({largest_file},) * 2)
{work}
"""
RESTORE, START = "main(['restore'])", "asyncio.run(start())"


def run(host, work, events=(), fatal_step=-1, largest_file=-1):
    script = SCRIPT.format(work=work, events=events, fatal_step=fatal_step, largest_file=largest_file)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    return subprocess.run(
        [sys.executable, "-c", script],
        cwd=host.database.parent,
        env=environment,
        capture_output=True,
        text=True,
    )


def killed_at_each_step(host, work, *events):
    """Yields after each kill, which comes one step later than the last, from the same files."""
    home = host.database.parent
    before = shutil.copytree(home, home.with_name("before"))
    for step in itertools.count(1):
        result = run(host, work, events, step)
        if result.returncode != -signal.SIGKILL:
            assert (result.returncode, step > 2) == (0, True), result.stderr
            return
        yield
        shutil.rmtree(home)
        shutil.copytree(before, home)


def look_after(host):
    return f"asyncio.run(automatic.look_after(folder_of(config.load()), {host.club.now}))"


async def test_a_kill_in_a_rotation_or_a_backup_loses_no_backup_that_is_due_to_stay(host):
    for _ in range(4):
        await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.play(ADA, "win")
    host.club.now += 6 * DAY
    for _ in killed_at_each_step(host, look_after(host), "os.remove", "os.rename"):
        assert {2, 3} <= set(host.days_kept())
        for backup in host.folder.files():
            await check(backup)
        await host.look_after()
        assert host.days_kept() == [2, 3, 9]


@pytest.mark.parametrize("work", [RESTORE, START])
async def test_a_kill_in_a_restore_leaves_all_of_it_or_nothing(host, work):
    async with host.running() as club:
        await club.play(BEN, "win")
        # The deck is not stacked, since the other process must replay the same cards.
        while (hand := await club.run(solo.blackjack, ADA, 10)).round.view.over:
            pass
        await host.look_after()
        await club.forget(BEN)
    (backup,) = host.folder.files()
    good = backup.read_bytes()
    host.database.write_bytes(good if work == START else good[:9_000])
    for _ in killed_at_each_step(host, work, "sqlite3.connect", "os.rename", "shutil.rmtree"):
        assert backup.read_bytes() == good
        try:
            await host.starts()
        except Problem as refusal:
            assert work == RESTORE and "`blackjack restore`" in str(refusal)
            await host.restore()
        async with host.running() as club:
            assert [await club.chips(ADA), await club.player(BEN)] == [[hand.chips + 10], None]


async def test_a_disk_that_fills_during_a_backup_or_a_restore_leaves_no_partial_file(host):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.play(ADA, "win")
    (backup,) = host.folder.files()
    host.club.now += 30 * DAY
    half = backup.stat().st_size // 2
    assert (
        "No backup was taken. Cannot write the backup"
        in run(host, look_after(host), largest_file=half).stderr
    )
    host.lose_database()
    assert run(host, RESTORE, largest_file=half).stderr.startswith("Error: Cannot write a copy of")
    assert [path for path in host.database.parent.rglob("*") if path.suffix != ".lock"] == [
        host.folder.path,
        backup,
    ]
    assert run(host, RESTORE).returncode == 0
