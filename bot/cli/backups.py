"""The `backup` and `restore` commands."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot import config
from bot.cli.options import config_option

path_argument = click.argument("path", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@path_argument
@config_option
def backup(path: Path, config_path: Path | None) -> None:
    """Copy the database to PATH, even while the bot runs."""
    from bot import store

    database = config.load(config_path).database
    with _progress_line() as progress:
        asyncio.run(store.back_up(database, path, progress))
    click.echo(f"Copied {store.name_of(database)} to {path}, and checked the copy.")


@click.command()
@path_argument
@config_option
def restore(path: Path, config_path: Path | None) -> None:
    """Load the backup at PATH into a new or empty database."""
    from bot import store

    database = config.load(config_path).database
    with _progress_line() as progress:
        asyncio.run(store.restore(path, database, progress))
    click.echo(f"Restored {path} into {store.name_of(database)}, and replaced every player's next secret.")


@contextmanager
def _progress_line() -> Iterator[Callable[[str, float | None], None]]:
    """One line on the terminal, if there is one, which is wiped at the end."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r{text:<20}\r", err=True, nl=False)

    try:
        yield lambda step, done: write(f"{step}..." if done is None else f"{step}: {done:.0%}")
    finally:
        write("")
