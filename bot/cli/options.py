"""Options that several commands share."""

from pathlib import Path

import click

DISCORD_ID = click.IntRange(1, 2**63 - 1)

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The config file.  [default: config.toml, if there is one]",
)
