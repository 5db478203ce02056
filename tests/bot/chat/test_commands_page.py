"""docs/commands.md is the list of the public surface, so it must name all of it and nothing else."""

import re
from pathlib import Path

from discord import app_commands

from bot.cli import main
from bot.config import Config
from bot.settings import Settings

PAGE = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")


def rows(heading):
    """Each row that starts with code, in the tables under this heading."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n#")[0]
    return re.findall(r"^\| (`.*?`) \| (.*)", section, re.MULTILINE)


async def test_it_names_every_slash_command_with_its_options_and_choices(room):
    listed = {tuple(re.findall(r"\w+", usage)): meaning for usage, meaning in rows("Slash commands")}
    choices = {}
    for command in room.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            # The settings have a table of their own.
            own_table = Settings.__struct_fields__ if command.name == "settings" else ()
            options = [option for option in command.parameters if option.name not in own_table]
            usage = (*command.qualified_name.split(), *(option.name for option in options))
            choices[usage] = {choice.value for option in options for choice in option.choices}
    assert listed.keys() == choices.keys()
    for usage, meaning in listed.items():
        assert choices[usage] <= set(re.findall(r"`(\w+)`", meaning)), usage


def test_it_names_every_setting():
    listed = {name for names, _ in rows("Settings") for name in re.findall(r"\w+", names)}
    assert listed == set(Config.__struct_fields__)


def test_it_names_every_command_line_command_with_its_flags():
    listed = {
        re.search(r"\w+", usage)[0]: set(re.findall(r"--[\w-]+", usage))
        for usage, _ in rows("At the command line")
    }
    assert listed == {
        name: {flag for param in command.params for flag in param.opts + param.secondary_opts if "--" in flag}
        for name, command in main.commands.items()
    }
