"""`blackjack play`."""

import io
import sys
from pathlib import Path

import click

from bot.terminal import Player, play_game
from bot.terminal.console import ask, say
from bot.terminal.player import shuffled_deck
from bot.terminal.score_file import DEFAULT_PATH
from rules import Deck
from rules.cards import card_list


def _stacked_deck(text: str) -> Deck:
    deck = shuffled_deck()
    try:
        if not (top := card_list(text)):
            raise ValueError('Name at least one card, as in "9D 2C".')
        deck.stack(top)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--deck") from None
    return deck


def _named_player(name: str) -> Player:
    try:
        return Player(name)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--name") from None


def _ask_player() -> Player:
    while True:
        try:
            return Player(ask("What is your name?"))
        except ValueError as error:
            say(str(error))


@click.command()
@click.option("--name", metavar="NAME", help="Your name. Asked for if left out.")
@click.option(
    "--scores",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    default=DEFAULT_PATH,
    show_default=True,
    help="The file of high scores.",
)
@click.option(
    "--deck",
    metavar="CARDS",
    help='The top of the first deck, in the order of the deal, as in "9D 2C 5D JH". Records no score.',
)
def play(name: str | None, scores: Path, deck: str | None) -> None:
    """Play classic blackjack in this terminal."""
    stacked = None if deck is None else _stacked_deck(deck)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # A stray byte is just one more wrong answer.
    try:
        player = _ask_player() if name is None else _named_player(name)
    except click.Abort:
        say()
    else:
        play_game(player, scores, stacked)
