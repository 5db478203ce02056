"""The `blackjack` command."""

import io
import os
import sys
from typing import Any

import click

from bot.cli import host
from bot.cli.backups import backup, restore
from bot.cli.forget import forget
from bot.cli.lookups import highscores, verify
from bot.cli.odds import chart, odds
from bot.cli.play import play
from bot.errors import Problem


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from None


@click.group(
    cls=Commands,
    commands=[
        host.run,
        host.demo,
        play,
        highscores,
        odds,
        chart,
        verify,
        backup,
        restore,
        forget,
        host.doctor,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="discord-blackjack", prog_name="blackjack")
def main() -> None:
    """Blackjack for Discord, and for your terminal."""
    # The odds' matrices are small: more threads would only cost memory, and take cores from clicks.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console has ♠.
