"""The `blackjack` command."""

from typing import Any

import click

from bot.errors import Problem


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="discord-blackjack", prog_name="blackjack")
def main() -> None:
    """Blackjack for Discord, and for your terminal."""
