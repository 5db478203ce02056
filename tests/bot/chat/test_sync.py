from contextlib import asynccontextmanager
from typing import Literal

import discord
import pytest
from discord import app_commands

from bot.chat.gateway.sync import sync_if_changed
from tools.loopback.process import in_this_process
from tools.loopback.server import TOKEN


class German(app_commands.Translator):
    def __init__(self):
        # One translation equals its default, which Discord drops.
        self.words = {"Play a hand": "Spiele eine Hand", "bet": "einsatz", "casino": "Kasino", "play": "play"}

    async def translate(self, string, locale, context):
        return self.words.get(string.message) if locale is discord.Locale.german else None


@pytest.fixture
async def stand_in():
    async with in_this_process() as stand_in:
        yield stand_in


@asynccontextmanager
async def started():
    """A tree with one of everything that a command can have."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        tree = app_commands.CommandTree(client)
        await tree.set_translator(German())

        @tree.command(description="Play a hand")
        @app_commands.allowed_installs(guilds=True, users=True)
        @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        async def play(
            interaction, bet: app_commands.Range[int, 0] = 0, game: Literal["casino", "classic"] = "casino"
        ):
            pass

        manage = app_commands.Group(
            name="manage", description="Manage", default_permissions=discord.Permissions(32)
        )

        @manage.command(description="Ban")
        async def ban(interaction, why: str):
            pass

        tree.add_command(manage)
        yield tree


def listed(stand_in, name):
    (command,) = (command for command in stand_in.commands if command["name"] == name)
    return command


def ban(tree):
    return tree.get_command("manage").get_command("ban")


async def no_suggestions(interaction, typed):
    return []


CHANGES = {
    "a command's translation": lambda tree: tree.translator.words.update({"Play a hand": "Spiel"}),
    "an option's translation": lambda tree: tree.translator.words.pop("bet"),
    "a choice's translation": lambda tree: tree.translator.words.update(classic="Klassisch"),
    "a subcommand's translation": lambda tree: tree.translator.words.update(why="warum"),
    "a subcommand's description": lambda tree: setattr(ban(tree), "description", "Other words"),
    "suggestions": lambda tree: ban(tree).autocomplete("why")(no_suggestions),
    "install types": lambda tree: setattr(tree.get_command("play"), "allowed_installs", None),
    "contexts": lambda tree: setattr(tree.get_command("play"), "allowed_contexts", None),
    "permissions": lambda tree: setattr(tree.get_command("manage"), "default_permissions", None),
    "age restriction": lambda tree: setattr(tree.get_command("play"), "nsfw", True),
    "a removed command": lambda tree: tree.remove_command("play"),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_syncs_once(stand_in, change):
    async with started() as tree:
        assert await sync_if_changed(tree)
        assert not await sync_if_changed(tree)
        CHANGES[change](tree)
        assert await sync_if_changed(tree)
        assert not await sync_if_changed(tree)
    assert stand_in.syncs == 2


async def test_a_limit_of_zero_differs_from_no_limit(stand_in):
    async with started() as tree:
        await sync_if_changed(tree)
        del listed(stand_in, "play")["options"][0]["min_value"]
        assert await sync_if_changed(tree)


async def test_commands_of_other_types_are_left_alone(stand_in):
    stand_in.turn_on_activities()
    before = listed(stand_in, "launch")
    async with started() as tree:
        assert await sync_if_changed(tree)
        assert not await sync_if_changed(tree)
    assert listed(stand_in, "launch") | {"version": ""} == before | {"version": ""}


async def test_user_installs_follow_the_portals_switch(stand_in):
    for switch, installs, contexts in [(False, [0], [0, 1]), (True, [0, 1], [0, 1, 2]), (False, [0], [0, 1])]:
        stand_in.portal.user_installs = switch
        async with started() as tree:
            assert await sync_if_changed(tree)
            assert not await sync_if_changed(tree)
        assert listed(stand_in, "play")["integration_types"] == installs
        assert listed(stand_in, "play")["contexts"] == contexts
        assert listed(stand_in, "manage")["integration_types"] == [0]
