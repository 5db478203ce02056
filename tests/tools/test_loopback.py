"""The stand-in, as discord.py itself understands it."""

import io
from dataclasses import replace

import discord
import pytest
from discord import app_commands, ui

from tools.loopback.events import MANAGE_SERVER, Channel, Member
from tools.loopback.process import in_this_process, until
from tools.loopback.screen import Screen
from tools.loopback.server import TOKEN


def view(*items):
    layout = ui.LayoutView()
    for item in items:
        layout.add_item(ui.TextDisplay(item) if isinstance(item, str) else item)
    layout.stop()
    return layout


@pytest.fixture
async def stand_in():
    async with in_this_process() as stand_in:
        yield stand_in


@pytest.fixture
async def client(stand_in):
    async with discord.Client(intents=discord.Intents.none(), guild_ready_timeout=0) as client:
        await client.login(TOKEN)
        connection = client.loop.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


async def test_each_place_that_a_member_can_type_in(stand_in, client):
    seen = []

    @client.event
    async def on_interaction(interaction):
        sent = await interaction.response.send_message(view=view("Hello"))
        seen.append((interaction, sent))

    async def ask(member):
        await stand_in.slash(member, "hello")
        await until(lambda: seen)
        return seen.pop()

    ada = Member("Ada", locale="de", permissions=MANAGE_SERVER)
    in_server, sent = await ask(ada)
    assert in_server.locale is discord.Locale.german
    assert in_server.permissions.manage_guild
    assert in_server.is_guild_integration()
    assert not sent.is_ephemeral()
    brought_along, sent = await ask(replace(ada, user_install=True, forced_private=True))
    assert not brought_along.is_guild_integration()
    assert sent.is_ephemeral()
    alone, _ = await ask(replace(ada, server=None))
    assert alone.context.dm_channel
    in_group, _ = await ask(replace(ada, group_chat=77))
    assert in_group.context.private_channel
    assert (in_group.guild_id, in_group.channel_id) == (None, 77)


async def test_subcommands_options_and_suggestions(stand_in, client):
    group = app_commands.Group(name="manage", description="Manage")
    app_commands.CommandTree(client).add_command(group)

    @group.command()
    async def ban(
        interaction, member: discord.User, where: app_commands.AppCommandChannel, loud: bool, why: str
    ):
        await interaction.response.send_message(view=view(f"{member.display_name} {where.id} {loud} {why}"))

    @ban.autocomplete("why")
    async def reasons(interaction, typed):
        return [app_commands.Choice(name=f"{typed}m", value="1")]

    ada = Member("Ada")
    answer = await stand_in.slash(
        ada, "manage ban", member=Member("Ben"), where=Channel(5), loud=True, why="x"
    )
    assert answer.screen.text == "Ben 5 True x"
    assert await stand_in.suggest(ada, "manage ban", "why", "spa") == [{"name": "spam", "value": "1"}]


async def test_a_modal_and_a_picture(stand_in, client):
    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.application_command:
            await interaction.response.send_message(
                view=view(ui.ActionRow(ui.Button(label="Bet", custom_id="b")))
            )
        elif interaction.type is discord.InteractionType.component:
            modal = ui.Modal(title="Bet").add_item(ui.Label(text="Chips", component=ui.TextInput()))
            modal.stop()
            await interaction.response.send_modal(modal)
        else:
            typed = interaction.data["components"][0]["component"]["value"]
            gallery = ui.MediaGallery(discord.MediaGalleryItem("attachment://a.png", description=typed))
            picture = discord.File(io.BytesIO(b"picture"), "a.png")
            await interaction.response.edit_message(view=view(gallery), attachments=[picture])

    ada = Member("Ada")
    table = await stand_in.slash(ada, "table")
    submitted = await stand_in.submit(ada, await stand_in.click(ada, table, "Bet"), "25")
    assert table.screen.alt_texts == ["25"]
    assert submitted.files == {"a.png": b"picture"}


async def test_posts_edits_and_refusals(stand_in, client):
    channel = client.get_partial_messageable(5)
    for _ in range(2):
        post = await channel.send(view=view("Once"), nonce="monday")
    await channel.get_partial_message(post.id).edit(view=view("Edited"))
    assert [post.screen.text for post in stand_in.posts] == ["Edited"]
    stand_in.refuse("POST", "channels/*/messages", 403, 50013, times=1)
    with pytest.raises(discord.Forbidden):
        await channel.send(view=view("Refused"))
    await channel.send(view=view("Again"))
    assert len(stand_in.posts) == 2


def test_a_label_that_is_too_long_is_noticed():
    row = {"type": 1, "components": [{"type": 2, "label": "x" * 81, "custom_id": "x"}]}
    assert Screen([row]).broken_limits() == ["a label is over 80 characters"]
