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
    """Whom the id names, with a count from which the host can tell that they have mistyped it."""
    from bot.backups.lost import refuse_empty_game
    from bot.store import reading

    await refuse_empty_game(setup)
    async with reading(setup.database) as tx:
        if user:
            return f"user {user} (servers and chats played in: {len(await tx.privacy.servers_of(user)):,})"
        assert server
        return f"server {server} (players: {await tx.forgetting.count_players(server):,})"


async def _delete(setup: config.Setup, user: int | None, server: int | None) -> None:
    from bot.backups.starting import open_game
    from bot.games.forget import forget_server, forget_user
    from bot.games.offline import offline_games
    from bot.store import DatabaseUnavailable

    async with open_game(setup) as store:
        try:
            games = await offline_games(store, setup.config.defaults())
            asked_at = max(time.time(), games.clock.now())
            if user:
                await forget_user(games, user, asked_at)
            elif server:
                await forget_server(games, server, asked_at)
            await store.scrub(at_once=True)  # On SQLite the bot is stopped, so a rewrite holds nobody up.
        except DatabaseUnavailable:
            raise Problem("The database failed before all was deleted. Run this command again.") from None
