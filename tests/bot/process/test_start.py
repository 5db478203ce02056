import asyncio
import os
import pty
import signal
import socket
import sqlite3
import ssl
from contextlib import closing
from itertools import pairwise

import aiohttp
import pytest

from bot.chat.art.cards import pictures
from bot.chat.client import PERMISSIONS
from bot.chat.gateway.identifies import SPARE
from bot.chat.gateway.login import named_faults
from bot.config import Token
from bot.errors import Problem
from tools.loopback.events import APP_ID, Member
from tools.loopback.process import Bot, until
from tools.loopback.server import TOKEN


async def fails(bot, *arguments):
    """The output of a command that must fail, with no traceback and no token."""
    status, output = await bot.cli(*arguments)
    assert status == 1
    assert "Traceback" not in output
    assert "loopback.not" not in output
    return output


def error_line(output):
    (line,) = (line for line in output.splitlines() if " INFO " not in line)
    return line


@pytest.mark.smoke
async def test_a_start_deals_registers_translations_and_prints_both_links_and_no_token(bot, discord):
    assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands
    await until(lambda: discord.syncs)
    assert any("de" in command["description_localizations"] for command in discord.commands)
    assert f"client_id={APP_ID}&scope=bot+applications.commands&permissions={PERMISSIONS.value}" in bot.log
    assert f"permissions={PERMISSIONS.value}\nThen, in that server, type /manage setup\n" in bot.log
    assert f"client_id={APP_ID}&scope=applications.commands&integration_type=1" in bot.log
    assert TOKEN not in bot.log
    assert "WARNING" not in bot.log


async def test_the_log_names_the_database_and_says_when_it_is_new(stopped_bot):
    stopped_bot.environment["BLACKJACK_DATABASE"] = "blackjack.db"
    for _ in range(2):
        async with stopped_bot.running():
            pass
    first, second = (line for line in stopped_bot.log.splitlines() if "FOLDER/blackjack.db" in line)
    assert "It is new" in first
    assert "It is new" not in second


@pytest.mark.postgres_only
async def test_a_platforms_url_and_a_pasted_token_are_all_that_a_start_needs(stopped_bot, discord, query):
    variables = stopped_bot.environment
    variables["DATABASE_URL"] = variables.pop("BLACKJACK_DATABASE")
    (stopped_bot.folder / "token.txt").write_text(f"DISCORD_TOKEN=<{variables.pop('DISCORD_TOKEN')}>")
    async with stopped_bot.running():
        await discord.slash(Member("Ada"), "blackjack")
    assert query("SELECT name FROM players") == [("Ada",)]
    assert "The database comes from DATABASE_URL in the environment." in stopped_bot.log


async def test_a_second_copy_is_refused(bot, discord):
    assert "Another copy of the bot is running" in await fails(bot, "run")
    assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands


@pytest.mark.parametrize(
    ("token", "says"), [("", "no bot token"), (TOKEN + "x", "refused the token in DISCORD_TOKEN")]
)
async def test_a_missing_or_bad_token_gets_one_line(stopped_bot, token, says):
    stopped_bot.environment["DISCORD_TOKEN"] = token
    assert says in error_line(await fails(stopped_bot, "run"))


async def test_no_network_gets_one_line_and_the_database_is_checked_first(stopped_bot):
    with closing(socket.socket()) as deaf:
        deaf.bind(("127.0.0.1", 0))
        stopped_bot.environment["LOOPBACK_DISCORD_PORT"] = str(deaf.getsockname()[1])
        assert "Cannot reach Discord" in error_line(await fails(stopped_bot, "run"))
        stopped_bot.database.write_bytes(stopped_bot.database.read_bytes()[:9_000])
        assert "is corrupt" in await fails(stopped_bot, "run")


async def test_a_first_run_on_a_terminal_saves_only_a_token_that_discord_accepts(stopped_bot, discord):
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
        for prompts, typed in enumerate([APP_ID, TOKEN[:-5], TOKEN], 1):
            await until(lambda: shown.count(b"Token: ") == prompts)  # noqa: B023
            assert not (stopped_bot.folder / "token.txt").exists()
            os.write(terminal, typed.encode() + b"\n")
        await until(lambda: discord.sockets)
    finally:
        process.send_signal(signal.SIGTERM)
        await process.wait()
        asyncio.get_running_loop().remove_reader(terminal)
        os.close(terminal)
        os.close(its_end)
    assert b"not a bot token" in shown
    assert b"Discord refused that token" in shown
    assert TOKEN[:-5].encode() not in shown
    assert (stopped_bot.folder / "token.txt").stat().st_mode & 0o777 == 0o600
    async with stopped_bot.running():
        assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands


@pytest.mark.both_databases
async def test_backup_highscores_and_doctor_beside_the_running_bot(bot, discord, query):
    await until(lambda: len(discord.emojis) == len(pictures()))
    ada = Member("Ada")
    await discord.slash(ada, "daily")
    query("UPDATE players SET best = 7")
    assert await bot.cli("highscores", "--server", str(ada.server)) == (0, "High scores\n1. Ada  7\n")
    assert (await bot.cli("backup", "copy.db"))[0] == 0
    assert (bot.folder / "copy.db").exists()
    status, report = await bot.cli("doctor")
    assert status == 0
    assert report.count("ok  ") + report.count("note  backups") == 7
    query("UPDATE players SET chips = 1")
    discord.emojis.pop()
    report = await fails(bot, "doctor")
    assert "FAIL  ledger: 1 of the balances" in report
    assert "FAIL  card art: 1 of 53" in report


async def test_doctor_names_a_fix_for_each_failure(stopped_bot):
    stopped_bot.environment["DISCORD_TOKEN"] = "a.b.c"
    stopped_bot.database.write_text("shopping list")
    report = await fails(stopped_bot, "doctor")
    assert "Reset Token" in report
    assert "Put a backup" in report
    assert report.count("skip") == 4
    (stopped_bot.folder / "config.toml").write_text("deks = 4")
    assert "FAIL  settings" in await fails(stopped_bot, "doctor")


@pytest.mark.parametrize(
    ("switch", "value", "name"),
    [("code_grant", True, "Requires OAuth2 Code Grant"), ("server_installs", False, "Guild Install")],
)
async def test_a_switch_that_breaks_the_link_is_named_and_play_goes_on(
    stopped_bot, discord, switch, value, name
):
    setattr(discord.portal, switch, value)
    async with stopped_bot.running():
        assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands
        assert name in stopped_bot.log
    assert f'FAIL  portal: This application has "{name}"' in await fails(stopped_bot, "doctor")


async def test_doctor_names_a_default_install_that_leaves_out_the_bot(stopped_bot, discord):
    discord.portal.default_scopes = ("applications.commands",)
    async with stopped_bot.running():
        assert "WARNING" not in stopped_bot.log  # The link that it prints works.
    assert 'FAIL  portal: The "Add App" button' in await fails(stopped_bot, "doctor")
    discord.portal.default_scopes = ()
    assert "ok    portal" in (await stopped_bot.cli("doctor"))[1]


async def test_an_endpoint_url_stops_the_start(stopped_bot, discord):
    discord.portal.endpoint_url = "https://example.invalid/"
    for command in ("run", "doctor"):
        assert "Clear it in the Developer Portal" in await fails(stopped_bot, command)
    assert not discord.identifies


async def test_a_private_bot_without_user_installs_gets_one_link(stopped_bot, discord):
    discord.portal.user_installs = discord.portal.public = False
    async with stopped_bot.running():
        await until(lambda: len(discord.emojis) == len(pictures()) and discord.syncs)
    assert stopped_bot.log.count("oauth2/authorize") == 1
    status, report = await stopped_bot.cli("doctor")
    assert status == 0
    assert '"Public Bot"' in report
    assert '"User Install"' in report


@pytest.mark.shorten(backoff=0.1)
async def test_a_start_outlasts_a_503_at_each_step(stopped_bot, discord):
    discord.turn_on_activities()
    paths = ("users/@me", "gateway/bot", "applications/*/emojis")
    refusals = [discord.refuse("GET", path, 503, times=1) for path in paths]
    listing = discord.refuse("GET", "applications/*/commands", 503)
    async with stopped_bot.running():
        assert (await discord.slash(Member("Ada"), "blackjack")).screen.hands
        listing.times = 0
        await until(lambda: discord.syncs)
    assert [refusal.hits for refusal in refusals] == [1, 1, 1]
    assert {"launch", "blackjack"} <= {command["name"] for command in discord.commands}
    assert stopped_bot.log.count("Add Blackjack") == 1
    assert "Traceback" not in stopped_bot.log


def test_missing_certificates_name_the_fix_on_macos():
    with pytest.raises(Problem, match=r"Install Certificates\.command"), named_faults(Token("a.b.c", "here")):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())


@pytest.mark.shorten(pace=1.5, backoff=0)
async def test_a_gateway_that_keeps_asking_for_more_shards_is_not_hammered(bot, discord):
    discord.close_code = 4011
    await discord.sockets[0].close(code=4011)
    await until(lambda: len(discord.identifies) == 3)
    times = [identify.at for identify in discord.identifies]
    assert min(later - earlier for earlier, later in pairwise(times)) > 1


async def test_too_few_shards_given_by_hand_is_named(discord, tmp_path):
    discord.close_code = 4011
    assert "Raise --shard-count" in await fails(Bot(discord, tmp_path), "run", "--shard-count", "1")


async def test_a_start_waits_when_the_days_identifies_are_used_up(stopped_bot, discord):
    discord.start_limit["remaining"] = 3
    await stopped_bot.launch()
    try:
        await until(lambda: "Connecting in 86400 s" in stopped_bot.log)
    finally:
        assert await stopped_bot.stop(signal.SIGTERM) == 0
    assert not discord.identifies


@pytest.mark.shorten(pace=0.5)
async def test_no_more_shards_identify_once_the_days_identifies_are_gone(stopped_bot, discord):
    discord.shards = 8
    discord.start_limit.update(remaining=SPARE + 1, total=SPARE + 1)
    await stopped_bot.launch()
    try:
        await until(lambda: "Connecting in 86400 s" in stopped_bot.log)
    finally:
        assert await stopped_bot.stop(signal.SIGTERM) == 0
    assert 1 <= len(discord.identifies) <= 2  # The second may rely on an answer that is a moment old.
    assert "Traceback" not in stopped_bot.log


async def test_sqlite_takes_all_shards_or_none(discord, tmp_path):
    discord.shards = 2
    bot = Bot(discord, tmp_path, shards=[0, 1]).shorten(pace=0.2)
    assert "Only one process can use an SQLite" in await fails(
        bot, "run", "--shards", "0", "--shard-count", "2"
    )
    assert not bot.database.exists()
    async with bot.running():
        for server in (1 << 22, 2 << 22):
            assert (await discord.slash(Member("Ada", server), "blackjack")).screen.hands


@pytest.mark.parametrize("requests", [1, 2, 3, 6, 9, 14])
async def test_sigterm_at_each_step_of_the_start_is_a_clean_stop(stopped_bot, discord, requests):
    discord.round_trip = 0.1
    await stopped_bot.launch()
    await until(lambda: discord.requests >= requests)
    assert await stopped_bot.stop(signal.SIGTERM) == 0
    for alarm in ("Traceback", "WARNING", "ERROR", "Warning"):
        assert alarm not in stopped_bot.log


async def test_sigterm_in_a_stream_of_commands_is_a_clean_stop(bot, discord):
    async def stream():
        async with asyncio.TaskGroup() as sending:
            while discord.sessions:
                sending.create_task(discord.send(discord.slash_event(Member("Ada"), "blackjack"), patience=0))
                await asyncio.sleep(0.002)

    streaming = asyncio.create_task(stream())
    await until(lambda: len(discord.exchanges) > 50)
    assert await bot.stop(signal.SIGTERM) == 0
    await streaming


@pytest.mark.shorten(patience=3.5, finish=1.5)
async def test_a_stop_that_runs_out_of_time_is_still_clean(bot, discord):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        stuck = await discord.send(discord.slash_event(Member("Ada"), "daily"), patience=0)
        discord.round_trip = 4
        assert await bot.stop(signal.SIGTERM) == 0
    assert stuck.deferred
