"""The `forget` command."""

import asyncio
import time
from pathlib import Path

import click

from bot import config
from bot.cli.options import DISCORD_ID, config_option
from bot.errors import Problem


@click.command()
@click.option("--user", type=DISCORD_ID, metavar="ID", help="Delete this user everywhere, as /forgetme does.")
@click.option("--server", type=DISCORD_ID, metavar="ID", help="Delete this server's game and settings.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@config_option
def forget(user: int | None, server: int | None, yes: bool, config_path: Path | None) -> None:
    """Delete a user's or a server's data for good.

    On SQLite, stop the bot first. On PostgreSQL it may keep running.
    """
    from bot.store import name_of

    if bool(user) == bool(server):
        raise click.UsageError("Give either --user or --server.")
    setup = config.load(config_path)
    subject, database = asyncio.run(_describe(setup, user, server)), name_of(setup.database)
    if not yes:
        click.confirm(f"Delete {subject} from {database}? This cannot be undone.", abort=True)
    asyncio.run(_delete(setup, user, server))
    click.echo(f"Deleted {subject} from {database}. Earlier backups keep what they held.")


async def _describe(setup: config.Setup, user: int | None, server: int | None) -> str:
    """With a count, which gives away a mistyped id. It also refuses a database that does not exist."""
    from bot.store import reading

    async with reading(setup.database) as tx:
        if user:
            return f"user {user} (servers and chats played in: {len(await tx.privacy.servers_of(user)):,})"
        assert server
        return f"server {server} (players: {await tx.forgetting.count_players(server):,})"


async def _delete(setup: config.Setup, user: int | None, server: int | None) -> None:
    from bot.games import Clock, Games
    from bot.games.forget import forget_server, forget_user
    from bot.store import DatabaseUnavailable, open_store

    async with open_store(setup.database) as store:
        games = Games(store, setup.config.defaults(), Clock(time.time))
        try:
            if user:
                await forget_user(games, user)
            elif server:
                await forget_server(games, server)
        except DatabaseUnavailable:
            raise Problem("The database failed before all was deleted. Run this command again.") from None
