import pytest
from click.testing import CliRunner

from bot.cli.play import play
from tests.hands import stacked


@pytest.fixture
def path(tmp_path, monkeypatch):
    """highscores.txt, not yet made, in an empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path / "highscores.txt"


@pytest.fixture
def game(path, monkeypatch):
    """Runs `blackjack play` on comma-separated answers. `shuffles` are how its decks happen to fall."""

    def run(answers, *options, shuffles=(), name="Ada", **invoke):
        if shuffles:
            decks = map(stacked, shuffles)
            monkeypatch.setattr("bot.terminal.player.sealed_deck", lambda secret: next(decks))
        typed = "".join(f"{answer}\n" for answer in answers.split(",") if answers)
        named = ["--name", name] if name is not None else []
        return CliRunner().invoke(play, [*named, *options], typed, catch_exceptions=False, **invoke)

    return run
