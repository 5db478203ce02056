"""Checks an installation, changes nothing, and names the fix for each failure."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

import discord

from bot import config, store
from bot.chat.art.cards import pictures
from bot.chat.gateway import portal
from bot.chat.gateway.login import named_faults
from bot.chat.serve import set_up_logging
from bot.errors import Problem


async def examine(config_path: Path | None, say: Callable[[str], None]) -> bool:
    """Says one line for each check, and returns whether all of them passed."""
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
            say(f"ok    {name}: {await test()}")
            passed[name] = True
        except Problem as problem:
            say(f"FAIL  {name}: {problem}")

    async with discord.Client(intents=discord.Intents.none()) as client:
        await check("token", lambda: _token(client, setup))
        await check("portal", lambda: _portal(client), needs="token")
        await check("database", lambda: _database(setup.database))
        await check("ledger", lambda: _ledger(setup.database), needs="database")
        await check("card art", lambda: _card_art(client, setup), needs="token")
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


async def _database(database: store.Address) -> str:
    name = store.name_of(database)
    if not await store.check(database):
        return f"{name} is empty, and the bot may make its tables there"
    return (
        f"{name} is sound"
        if isinstance(database, Path)
        else f"{name} answers, and the bot may use its tables"
    )


async def _ledger(database: store.Address) -> str:
    if not isinstance(database, Path) and not await store.check(database):
        return "nobody has played yet"
    async with store.reading(database) as tx:
        wrong = await tx.chips.unbalanced()
    if wrong:
        server, user = wrong[0]
        raise Problem(
            f"{len(wrong):,} of the balances differ from their ledger, first user {user} in server {server}. "
            "Something other than the bot has changed the database. Restore a backup, "
            "or use `/settings reset:chips` for those players."
        )
    return "every balance is the sum of its ledger"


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
