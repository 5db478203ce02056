"""Commands for whoever hosts the bot. Each imports what it needs, so that the others start quickly."""

import asyncio
import os
import re
import signal
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from bot import config
from bot.chat.gateway.shards import MOST_SHARDS, read_shards
from bot.cli.options import config_option
from bot.errors import Problem
from bot.faults import log
from bot.settings import LANGUAGES

FIRST_RUN = """\
The bot needs a token from Discord. It takes a minute:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Open Bot, press Reset Token, and copy the token. No privileged intent is needed.
  3. Paste it here. It will not be shown.
"""


@click.command()
@config_option
@click.option("--shards", "held", metavar="LIST", help="Hold only these shards, such as 2 or 0-3 or 0,4-5.")
@click.option(
    "--shard-count",
    type=click.IntRange(1, MOST_SHARDS),
    help="The number of shards in all processes together.  [default: as Discord recommends]",
)
def run(config_path: Path | None, held: str | None, shard_count: int | None) -> None:
    """Run the bot on Discord.

    The environment and a .env file override the config file. DISCORD_TOKEN is enough without one.
    """
    # Nothing is open until serve() takes this signal over, so there is nothing to finish.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    shards = read_shards(held, shard_count)
    setup = config.load(config_path)
    if isinstance(setup.database, Path) and not shards.are_all:
        raise Problem(
            "Only one process can use an SQLite database, so the other shards would go unanswered. "
            "Leave out --shards, or set `database` to a PostgreSQL address."
        )
    from bot.chat.serve import collect_garbage_less_often, serve, set_up_logging

    token = setup.token() or _ask_for_token(setup)
    set_up_logging(token.value)
    if setup.database_note:
        log.info("%s", setup.database_note)
    collect_garbage_less_often()
    asyncio.run(serve(setup, token, shards, click.echo))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The local port.  [default: any]")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@click.option(
    "--language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en-US", show_default=True
)
def demo(port: int, browser: bool, language: str) -> None:
    """Try the bot in your browser, with no Discord account."""
    if not find_spec("simcord"):
        raise Problem('The demo needs SimCord. In the project\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import run_demo

    asyncio.run(run_demo(port, browser, language))


@click.command()
@config_option
def doctor(config_path: Path | None) -> None:
    """Check the settings, token, Developer Portal, database, backups and card art."""
    from bot.cli.doctor import examine

    if not asyncio.run(examine(config_path, click.echo)):
        sys.exit(1)


def _ask_for_token(setup: config.Setup) -> config.Token:
    """Asks until Discord accepts a token, and saves only that one."""
    from bot.chat.gateway.login import TokenRefused, whose_token

    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(setup.no_token)
    click.echo(FIRST_RUN)
    while True:
        # The application id and the client secret are easily copied instead, and have no dots.
        found = re.search(r"[\w-]+\.[\w-]+\.[\w-]+", click.prompt("Token", hide_input=True), re.ASCII)
        if not found:
            click.echo(
                "That is not a bot token, which has three parts joined by dots. It is on the Bot page."
            )
            continue
        token = config.Token(found[0], str(setup.token_file))
        try:
            name = asyncio.run(whose_token(token))
        except TokenRefused:
            click.echo(
                "Discord refused that token. Copy the whole of it, or press Reset Token for a new one."
            )
            continue
        setup.save_token(token.value)
        click.echo(
            f"That is the token of {name}. It is saved in {setup.token_file}, which only you can read."
        )
        return token
