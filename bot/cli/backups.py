"""The `backup` and `restore` commands."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot import config
from bot.cli.options import config_option

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("path", type=FILE)
@config_option
def backup(path: Path, config_path: Path | None) -> None:
    """Copy the database to PATH, even while the bot runs."""
    from bot.backups.lost import refuse_empty_game
    from bot.store import back_up, name_of

    setup = config.load(config_path)
    asyncio.run(refuse_empty_game(setup))
    with _progress_line() as progress:
        asyncio.run(back_up(setup.database, path, progress))
    click.echo(f"Copied {name_of(setup.database)} to {path}, and checked the copy.")


@click.command()
@click.argument("path", type=FILE, required=False)
@click.option(
    "--move",
    is_flag=True,
    help="Nothing was played after the backup, so keep its open rounds, tournaments and due posts.",
)
@config_option
def restore(path: Path | None, move: bool, config_path: Path | None) -> None:
    """Restore the newest automatic backup, or the one at PATH.

    Stop the bot first. The database must be missing, empty or corrupt.
    """
    from bot.backups import folder_of, restoring
    from bot.store import name_of

    setup = config.load(config_path)
    if path is None and (folder := folder_of(setup)):
        for unreadable in asyncio.run(folder.unreadable()):
            click.echo(f"{unreadable} cannot be read, so it is passed over.")
    path, database = asyncio.run(restoring.choose(setup, path, move))
    with _progress_line() as progress:
        restored = asyncio.run(
            restoring.restore(
                path,
                database,
                defaults=setup.config.defaults(),
                journals=setup.backup_folder,
                move=move,
                progress=progress,
            )
        )
    click.echo("\n".join([f"Restored {path} into {name_of(database)}.", *restored.report()]))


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
