"""Commands that print something and need no Discord."""

import asyncio
from pathlib import Path

import click

from bot import config, terminal
from bot.cli.options import DISCORD_ID, config_option
from bot.errors import Problem
from bot.terminal.score_file import DEFAULT_PATH
from rules import seal, sealed_deck
from rules.ruleset import MAX_DECKS
from rules.shuffle import SECRET_BYTES


@click.command()
@click.option("--secret", required=True, metavar="HEX", help="The secret that /verify revealed.")
@click.option("--cut", metavar="TEXT", help="The player's cut, if there was one.")
@click.option("--cut-hex", metavar="HEX", help="The cut in hex, for text that is hard to type.")
@click.option("--decks", type=click.IntRange(1, MAX_DECKS), default=1, show_default=True)
def verify(secret: str, cut: str | None, cut_hex: str | None, decks: int) -> None:
    """Print a secret's seal, and the order of its cards."""
    if cut is not None and cut_hex is not None:
        raise click.UsageError("Give --cut or --cut-hex, not both.")
    if (digits := len("".join(secret.strip("`").split()))) != 2 * SECRET_BYTES:
        raise Problem(f"--secret has {digits} digits, and a secret has {2 * SECRET_BYTES}.")
    secret_bytes = _from_hex(secret, "--secret")
    cut_bytes = _from_hex(cut_hex, "--cut-hex") if cut_hex else (cut or "").encode(errors="surrogateescape")
    order = " ".join(card.short for card in sealed_deck(secret_bytes, cut_bytes, decks).cards)
    click.echo(f"Seal: {seal(secret_bytes)}\nOrder: {order}")


@click.command()
@click.option(
    "--scores", type=click.Path(exists=True, path_type=Path), help="The file.  [default: highscores.txt]"
)
@click.option("--server", type=DISCORD_ID, metavar="ID", help="A Discord server's id.")
@config_option
def highscores(scores: Path | None, server: int | None, config_path: Path | None) -> None:
    """Print the terminal game's top five, or a server's."""
    if scores and server:
        raise click.UsageError("Give --scores or --server, not both.")
    if server:
        terminal.output_high_scores(asyncio.run(_server_scores(config.load(config_path), server)))
    else:
        terminal.output_high_scores(terminal.read_high_scores(scores or DEFAULT_PATH))


async def _server_scores(setup: config.Setup, server: int) -> list[terminal.HighScore]:
    from bot.backups.lost import refuse_empty_game
    from bot.store import reading
    from bot.store.queries.boards import TOP, Board

    await refuse_empty_game(setup)
    async with reading(setup.database) as tx:
        return [
            terminal.HighScore(row.name, row.score) for row in await tx.boards.top(server, Board.STREAKS, TOP)
        ]


def _from_hex(text: str, option: str) -> bytes:
    try:
        return bytes.fromhex(text.strip("` "))
    except ValueError:
        raise Problem(f"{option} must be an even number of hex digits, 0 to 9 and a to f.") from None
