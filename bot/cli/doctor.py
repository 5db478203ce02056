"""Checks an installation, changes nothing, and names the fix for each failure."""

import logging
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path

import discord
from babel.dates import format_timedelta

from bot import config, store
from bot.backups import folder_of
from bot.backups.lost import naming_the_way_back, refuse_empty_game
from bot.chat.art.cards import pictures
from bot.chat.gateway import portal
from bot.chat.gateway.login import named_faults
from bot.chat.serve import set_up_logging
from bot.errors import Problem
from bot.store.backups.folder import newest_of
from bot.store.backups.stamps import stamp_of
from bot.store.formats import NotUpgraded
from bot.store.sqlite import file


class Note(str):
    """What a check has found, if it is worth knowing but is neither a pass nor a failure."""


async def examine(config_path: Path | None, say: Callable[[str], None]) -> bool:
    """Says one line for each check, and returns whether none of them failed."""
    set_up_logging(level=logging.ERROR)
    try:
        setup = config.load(config_path)
    except Problem as problem:
        say(f"FAIL  settings: {problem}\nThe other checks need the settings.")
        return False
    say(f"ok    settings: {setup.path if setup.path.exists() else 'valid, with no config file'}")
    passed = {}

    async def check(name: str, test: Callable[[], Awaitable[str]], needs: str | None = None) -> None:
        passed[name] = False
        if needs and not passed[needs]:
            say(f"skip  {name}: it needs the {needs}")
            return
        try:
            finding = await test()
            say(f"{'note' if isinstance(finding, Note) else 'ok':<6}{name}: {finding}")
            passed[name] = True
        except Problem as problem:
            say(f"FAIL  {name}: {problem}")

    async with discord.Client(intents=discord.Intents.none()) as client:
        await check("token", lambda: _token(client, setup))
        await check("portal", lambda: _portal(client), needs="token")
        await check("database", lambda: _database(setup))
        await check("ledger", lambda: _ledger(setup.database), needs="database")
        await check("backups", lambda: _backups(setup), needs="database")
        await check("card art", lambda: _card_art(client, setup), needs="token")
        await check("privacy policy", lambda: _privacy_policy(setup))
    return all(passed.values())


async def _token(client: discord.Client, setup: config.Setup) -> str:
    token = setup.token()
    if token is None:
        raise Problem(setup.no_token)
    with named_faults(token):
        await client.login(token.value)
    return f"Discord accepts the one in {token.source}, for {client.user}"


async def _portal(client: discord.Client) -> str:
    app, faults = portal.application(client), portal.invite_obstacles(client)
    if app.interactions_endpoint_url:
        faults.insert(0, portal.ENDPOINT_SET)
    if faults:
        raise Problem(" ".join(faults))
    notes = ["the switches let the bot be added, and get its clicks"]
    if not app.bot_public:
        notes.append('only you can add it to a server, unless you turn on "Public Bot" under Bot')
    if not portal.user_install_link(client):
        notes.append('to let people add it to their accounts, turn on "User Install" under Installation')
    return "; ".join(notes)


async def _database(setup: config.Setup) -> str:
    name = store.name_of(setup.database)
    if isinstance(setup.database, Path) and _is_a_backup_with_a_stale_log(setup.database):
        raise Problem(f"{name} is a backup that has not been restored yet. `blackjack run` restores it.")
    async with naming_the_way_back(folder_of(setup)):
        await refuse_empty_game(setup)
        has_tables = await store.check(setup.database)
    if not has_tables:
        return f"{name} is empty, and the bot may make its tables there"
    if isinstance(setup.database, Path):
        return f"{name} is sound"
    return f"{name} answers, and the bot may use its tables"


def _is_a_backup_with_a_stale_log(database: Path) -> bool:
    """SQLite would read it through the log of the database that it has replaced, and call it corrupt."""
    with file.named_errors(database):
        has_log = file.has_content(database) and file.has_content(Path(f"{database.resolve()}-wal"))
        return has_log and file.is_backup(file.read_header(database))


async def _ledger(database: store.Address) -> str:
    if not isinstance(database, Path) and not await store.check(database):
        return "nobody has played yet"
    try:
        async with store.reading(database) as tx:
            wrong = await tx.chips.unbalanced()
    except NotUpgraded as why_not:
        return Note(f"not checked. {why_not}")
    if wrong:
        server, user = wrong[0]
        raise Problem(
            f"{len(wrong):,} of the balances differ from their ledger, first user {user} in server {server}. "
            "Something other than the bot has changed the database. Restore a backup, "
            "or use `/settings reset:chips` for those players."
        )
    return "every balance is the sum of its ledger"


async def _backups(setup: config.Setup) -> str:
    folder = folder_of(setup)
    if folder is None:
        return Note("the bot takes none of PostgreSQL. Use your provider's, or `blackjack backup`")
    if not folder.days:
        return Note("none are taken, since `backup_days` is 0")
    now = time.time()
    newest = newest_of(await folder.backups((await stamp_of(folder.database)).game), now)
    if newest is None:
        state = f"none yet. The first goes to {folder.path} within an hour of play"
    elif newest.is_in_the_future(now):
        state = f"the newest, {newest.path}, is dated in the future, so check this machine's clock"
    else:
        age = format_timedelta(timedelta(seconds=max(0, now - newest.taken_at)), threshold=2, locale="en")
        state = f"the newest, {newest.path}, is {age} old"
    if unreadable := await folder.unreadable():
        raise Problem(f"These cannot be read, so delete them: {', '.join(map(str, unreadable))}")
    if newest:
        with file.advising("Delete that backup, and the bot takes another."):
            await newest.check()
    try:
        folder.check_writable()
        folder.check_room()
    except Problem as problem:
        raise Problem(
            f"{problem} Until then, no backup is taken{f', and {state}' if newest else ''}."
        ) from None
    return state


async def _privacy_policy(setup: config.Setup) -> str:
    if url := setup.config.privacy_url:
        return f"/privacy links to {url}"
    return Note("Discord requires one. Publish yours, and set `privacy_url` so that /privacy links to it")


async def _card_art(client: discord.Client, setup: config.Setup) -> str:
    if not setup.config.card_art:
        return "turned off, so cards are text"
    try:
        wanted = pictures()
    except OSError as error:
        raise Problem(f"{error.filename} cannot be read. Install the bot again.") from None
    token = setup.token()
    assert token
    with named_faults(token):
        missing = wanted.keys() - {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing:
        raise Problem(
            f"{len(missing)} of {len(wanted)} emojis are not uploaded, so cards are text. "
            "Leave `blackjack run` running: it uploads them, or logs why it cannot."
        )
    return f"all {len(wanted)} emojis are uploaded"
