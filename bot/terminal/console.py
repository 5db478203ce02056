"""Printing and asking."""

import os
import sys
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import click

T = TypeVar("T")


def say(text: str = "", colour: str | None = None, *, err: bool = False) -> None:
    """Prints a line, in colour on a terminal unless NO_COLOR is set."""
    echo = partial(click.secho, fg=colour, err=err, color=False if os.environ.get("NO_COLOR") else None)
    try:
        echo(text)
    except UnicodeEncodeError:
        # An old console prints "?" for a letter that it lacks, and the game goes on.
        encoding = (sys.stderr if err else sys.stdout).encoding
        echo(text.encode(encoding, "replace").decode(encoding))


def warn(text: str) -> None:
    """Prints a line on standard error."""
    say(text, "yellow", err=True)


def ask(question: str) -> str:
    """One line of input. Raises `click.Abort` on Ctrl-C or at the end of input."""
    answer: str = click.prompt(question, default="", show_default=False, prompt_suffix=" ")
    if not sys.stdin.isatty():
        say()  # Nobody pressed Enter to end the question's line.
    return answer


def choose(question: str, answers: Mapping[str, T], reminder: str) -> T:
    """Asks until it gets one of `answers`, whose keys are in lower case with no spaces."""
    while (answer := "".join(ask(question).lower().split())) not in answers:
        say(reminder)
    return answers[answer]
