import asyncio
import os
import pty
import signal
import socket
from contextlib import closing

import pytest

from bot.chat.art import pictures
from bot.chat.client import PERMISSIONS
from tools.loopback.events import APP_ID, Member
from tools.loopback.process import until
from tools.loopback.server import TOKEN


async def fails(bot, *arguments):
    status, output = await bot.cli(*arguments)
    assert (status, "Traceback" in output, "loopback.not" in output) == (1, False, False)
    return output


async def test_a_start_prints_the_invite_link_and_no_token_or_warning(bot):
    assert f"client_id={APP_ID}" in bot.log
    assert f"permissions={PERMISSIONS.value}" in bot.log
    assert (TOKEN in bot.log, "WARNING" in bot.log) == (False, False)


async def test_a_second_copy_is_refused(bot, discord):
    assert "Another copy of the bot is running" in await fails(bot, "run")
    assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands


@pytest.mark.parametrize(
    ("token", "says"), [("", "no bot token"), (TOKEN + "x", "refused the token in DISCORD_TOKEN")]
)
async def test_a_missing_or_bad_token_gets_one_line(stopped_bot, token, says):
    stopped_bot.environment["DISCORD_TOKEN"] = token
    (line,) = (await fails(stopped_bot, "run")).splitlines()
    assert says in line


async def test_no_network_gets_one_line_and_the_database_is_checked_first(stopped_bot):
    with closing(socket.socket()) as deaf:
        deaf.bind(("127.0.0.1", 0))
        stopped_bot.environment["LOOPBACK_DISCORD_PORT"] = str(deaf.getsockname()[1])
        (line,) = (await fails(stopped_bot, "run")).splitlines()
        assert "Cannot reach Discord" in line
        stopped_bot.database.write_bytes(stopped_bot.database.read_bytes()[:9_000])
        assert "is corrupt" in await fails(stopped_bot, "run")


async def test_a_first_run_on_a_terminal_saves_the_token_privately(stopped_bot, discord):
    del stopped_bot.environment["DISCORD_TOKEN"]
    terminal, its_end = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *stopped_bot.command,
        **dict.fromkeys(("stdin", "stdout", "stderr"), its_end),
        cwd=stopped_bot.folder,
        env=stopped_bot.environment,
        start_new_session=True,
    )
    shown = bytearray()
    asyncio.get_running_loop().add_reader(terminal, lambda: shown.extend(os.read(terminal, 4096)))
    try:
        for prompts, typed in enumerate([APP_ID, TOKEN], 1):
            await until(lambda: shown.count(b"Token: ") == prompts)  # noqa: B023
            os.write(terminal, typed.encode() + b"\n")
        await until(lambda: discord.sockets)
    finally:
        process.send_signal(signal.SIGTERM)
        await process.wait()
        asyncio.get_running_loop().remove_reader(terminal)
        os.close(terminal)
        os.close(its_end)
    assert (b"not a bot token" in shown, TOKEN.encode() in shown) == (True, False)
    assert (stopped_bot.folder / "token.txt").stat().st_mode & 0o777 == 0o600
    async with stopped_bot.running():
        assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands


async def test_backup_highscores_and_doctor_beside_the_running_bot(bot, discord, query):
    await until(lambda: len(discord.emojis) == len(pictures()))
    ada = Member("Ada")
    await discord.slash(ada, "daily")
    query("UPDATE players SET best = 7")
    assert await bot.cli("highscores", "--server", str(ada.server)) == (0, "High scores\n1. Ada  7\n")
    assert (await bot.cli("backup", "copy.db"))[0] == 0
    assert (bot.folder / "copy.db").exists()
    status, report = await bot.cli("doctor")
    assert (status, report.count("ok  ")) == (0, 5)
    query("UPDATE players SET chips = 1")
    discord.emojis.pop()
    report = await fails(bot, "doctor")
    assert "FAIL  ledger: 1 of the balances" in report
    assert "FAIL  card art: 1 of 53" in report


async def test_doctor_names_a_fix_for_each_failure(stopped_bot):
    stopped_bot.environment["DISCORD_TOKEN"] = "a.b.c"
    stopped_bot.database.write_text("shopping list")
    report = await fails(stopped_bot, "doctor")
    assert ("Reset Token" in report, "Put a backup" in report, report.count("skip")) == (True, True, 2)
    (stopped_bot.folder / "config.toml").write_text("deks = 4")
    assert "FAIL  settings" in await fails(stopped_bot, "doctor")
