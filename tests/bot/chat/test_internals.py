"""Each private or undocumented part of discord.py that the bot relies on, against the installed library.

`test_payloads.py` covers reading events, `test_shards.py` the shards' turns, and `test_sync.py` the commands.
"""

import ast
import asyncio
import gc
import inspect
import logging
import time
import weakref
from pathlib import Path

import discord
import pytest
from discord import app_commands
from discord.ext import commands
from discord.webhook import async_ as webhooks

import bot
from bot.chat import internals
from bot.chat.gateway.login import discord_time
from tools.loopback.events import EVERYDAY, MANAGE_SERVER, Channel, Member
from tools.loopback.process import in_this_process, until
from tools.loopback.server import TOKEN

ADMINISTRATOR = discord.Permissions(administrator=True).value
HELLO = [{"type": 10, "content": "Hello"}]


@pytest.fixture
async def stand_in():
    async with in_this_process() as stand_in:
        yield stand_in


@pytest.fixture
async def client(stand_in):
    async with commands.AutoShardedBot("!", intents=discord.Intents.none()) as client:
        internals.receive_safely(client, lambda cause, error: pytest.fail(cause))
        await client.login(TOKEN)
        connection = asyncio.create_task(client.connect())
        await until(lambda: stand_in.sessions and client.shards)
        yield client
    await connection


@pytest.fixture
def receive(stand_in, client):
    """Sends an event, and returns the interaction that the client makes of it."""

    async def receive(event):
        stand_in.exchanges[event.payload["token"]], event.sent_at = event, time.perf_counter()
        arrival = client.wait_for("interaction", timeout=20)
        await stand_in.dispatch(stand_in.sockets[0], "INTERACTION_CREATE", event.payload)
        return await arrival

    return receive


async def test_a_payload_can_be_edited_before_it_is_read(stand_in, client, receive):
    internals.edit_interactions(client, lambda payload: payload.update(locale="de"))
    assert (await receive(stand_in.slash_event(Member("Ada"), "hello"))).locale is discord.Locale.german


def test_a_command_knows_its_cog():
    class Greeter(commands.Cog):
        @app_commands.command()
        async def hello(self, interaction): ...

    cog = Greeter()
    assert internals.cog_of(*cog.get_app_commands()) is cog


async def test_a_members_roles_are_read_with_no_cache(stand_in, receive):
    member = (await receive(stand_in.slash_event(Member("Ada", roles=(5, 7)), "hello"))).user
    assert list(internals.roles_of(member)) == [5, 7]
    alone = (await receive(stand_in.slash_event(Member("Ada", server=None), "hello"))).user
    assert not internals.roles_of(alone)
    del member._roles
    with pytest.raises(AttributeError):
        internals.roles_of(member)


async def test_a_chosen_user_manages_the_server_only_with_the_permission_here(stand_in, client, receive):
    @client.tree.command()
    async def hello(interaction): ...

    chosen = {
        "manager": Member("Ben", permissions=MANAGE_SERVER),
        "administrator": Member("Cleo", permissions=ADMINISTRATOR),
        "member": Member("Dan", permissions=EVERYDAY),
        "stranger": Member("Eve", server=2 << 22, permissions=ADMINISTRATOR),
    }
    interaction = await receive(stand_in.slash_event(Member("Ada"), "hello", **chosen))
    managing = {name for name, user in interaction.namespace if internals.manages_server(user)}
    assert managing == {"manager", "administrator"}


async def test_the_bots_permissions_in_a_chosen_channel(stand_in, receive):
    chosen = {"open": Channel(1), "closed": Channel(2, 0), "botless": Channel(3, None)}
    interaction = await receive(stand_in.slash_event(Member("Ada"), "hello", **chosen))
    allowed = [internals.app_permissions_in(interaction, number) for number in (1, 2, 3)]
    assert allowed == [discord.Permissions(EVERYDAY), discord.Permissions.none(), None]


async def test_a_form_is_read_though_it_was_not_kept(stand_in, receive):
    form = discord.ui.Modal(title="Bet").add_item(
        discord.ui.Label(text="Bet", component=discord.ui.TextInput())
    )
    form.stop()
    opened = stand_in.slash_event(Member("Ada"), "hello")
    await (await receive(opened)).response.send_modal(form)
    assert internals.typed_in_form(await receive(stand_in.submit_event(Member("Ada"), opened, "25"))) == "25"


@pytest.mark.parametrize("private", [False, True])
async def test_a_json_view_is_sent_as_it_is_and_not_kept(stand_in, receive, private):
    event, view = stand_in.slash_event(Member("Ada"), "hello"), internals.JsonView(HELLO)
    await (await receive(event)).response.send_message(view=view, ephemeral=private)
    assert event.message["components"] == HELLO
    assert discord.MessageFlags._from_value(event.message["flags"]).components_v2
    kept = weakref.ref(view)
    del view
    gc.collect()
    assert kept() is None


async def test_discord_py_waits_before_it_repeats_an_answer(stand_in, receive, monkeypatch):
    waits = []

    class Impatient:
        def __getattr__(self, name):
            return getattr(asyncio, name)

        async def sleep(self, seconds):
            waits.append(seconds)

    monkeypatch.setattr(webhooks, "asyncio", Impatient())
    event = stand_in.slash_event(Member("Ada"), "hello")
    event.mishaps = [500]
    await (await receive(event)).response.defer()
    assert waits == [internals.FIRST_RETRY_SECONDS]


async def test_a_failed_suggestion_is_diverted_from_the_log(stand_in, client, receive, caplog, monkeypatch):
    # A bot that an earlier test has left open would catch the failure first.
    monkeypatch.setattr(logging.getLogger("discord.app_commands.tree"), "filters", [])

    async def suggest(interaction, typed):
        raise LookupError(typed)

    @client.tree.command()
    @app_commands.autocomplete(word=suggest)
    async def hello(interaction, word: str): ...

    event, failures = stand_in.slash_event(Member("Ada"), "hello", word="x"), []
    event.payload["type"] = discord.InteractionType.autocomplete.value
    event.payload["data"]["options"][0]["focused"] = True
    stop_catching = internals.catch_failed_suggestions(failures.append)
    await receive(event)
    await until(lambda: failures, 20)
    stop_catching()
    assert [type(failure) for failure in failures] == [LookupError]
    assert "autocomplete" not in caplog.text
    assert not logging.getLogger("discord.app_commands.tree").filters


async def test_discords_time_is_read_from_an_answer(stand_in, client):
    stand_in.ahead = 3_600
    refusal = stand_in.refuse("GET", "users/@me", 500, times=1)
    assert await discord_time(client) - time.time() == pytest.approx(3_600, abs=60)
    assert refusal.hits == 1
    assert internals.own_user_request(client)[1]["Authorization"] == f"Bot {TOKEN}"


def test_the_delays_grow_to_a_ceiling():
    next_delay = internals.growing_delays()
    delays = [next_delay() for _ in range(200)]
    assert delays[0] <= 2
    assert 512 < max(delays) <= 1_024


def test_discord_py_still_logs_each_line_that_we_hide():
    source = inspect.getsource(discord.client) + inspect.getsource(discord.state)
    assert [line for line in internals._NOISE if line not in source] == []


def test_no_other_module_imports_an_undocumented_part_or_reaches_behind_the_client():
    documented = {"discord", "discord.app_commands", "discord.ext", "discord.ext.commands", "discord.utils"}
    found = []
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom(module=str(name)) if (
                    name.split(".")[0] == "discord" and name not in documented
                ):
                    found.append(path.name)
                case ast.Attribute(attr="http" | "_connection" | "_state" | "_roles" | "binding"):
                    found.append(path.name)
                case ast.Attribute(attr="data") if (
                    ast.unparse(node.value).rstrip(")").endswith("interaction")
                ):
                    found.append(path.name)
    assert set(found) == {"internals.py"}
