"""A whole game: hand after hand, with the best streak saved as it grows."""

from pathlib import Path

import click

from bot.errors import Problem
from bot.terminal.board import HighScore, output_high_scores
from bot.terminal.console import choose, say, warn
from bot.terminal.player import Player
from bot.terminal.score_file import DEFAULT_PATH, read_high_scores, save_score
from bot.terminal.turns import dealer_turn, player_turn
from rules import Deck

_AGAIN = {"y": True, "yes": True, "n": False, "no": False}


def play_game(player: Player, path: str | Path = DEFAULT_PATH, deck: Deck | None = None) -> None:
    """Plays until the player leaves. A `deck` is for the first hand, and then no score is recorded."""
    if deck is not None:
        say("The deck is stacked, so this game records no score.")
    scorer = _Scorer(player, Path(path) if deck is None else None)
    try:
        scorer.read()  # Warns of a broken file now, while there is time to mend it.
        playing = True
        while playing:
            say()
            player.deal(deck)
            deck = None
            player_turn(player)
            index = scorer.save()
            dealer_turn(player)
            if index != -1:
                say(f"A high score! {player.name} is number {index + 1} on the board.", "green")
            playing = choose("Play again? [y/n]", _AGAIN, "Type y to play again, or n to stop.")
    except (click.Abort, KeyboardInterrupt):
        say()
    finally:
        scorer.finish()
    say(f"\nThanks for playing, {player.name}. Your best streak was {player.session.best}.")
    if (scores := scorer.read()) is not None:
        output_high_scores(scores)


class _Scorer:
    """Keeps a player's best streak in the file, if any. A `Problem` with it never stops the game."""

    def __init__(self, player: Player, path: Path | None) -> None:
        self._player = player
        self._path = path
        self._saved = 0
        self._warned = ""

    def read(self) -> list[HighScore] | None:
        """The file's top five, or None if it cannot be read or this game keeps no score."""
        try:
            return read_high_scores(self._path) if self._path else None
        except Problem as problem:
            self._warn(problem)
            return None

    def save(self) -> int:
        """Saves a new best streak, and returns its index on the board, or -1.

        The next call retries a save that failed.
        """
        best, index = self._player.session.best, -1
        try:
            if self._path and best > self._saved:
                index = save_score(self._player.name, best, self._path)
                self._saved = best
        except Problem as problem:
            self._warn(problem)
        return index

    def finish(self) -> None:
        """Tries one last save, and warns if the streak is still unsaved."""
        self.save()
        if self._path and self._player.session.best > self._saved:
            warn(f"Your streak of {self._player.session.best} was not saved in {self._path}.")

    def _warn(self, problem: Problem) -> None:
        if str(problem) != self._warned:
            warn(f"{problem}\nThe file is untouched. You can play, but no score is saved until it is mended.")
        self._warned = str(problem)
