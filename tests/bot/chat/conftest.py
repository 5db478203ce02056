from contextlib import asynccontextmanager
from functools import partial

import discord
import pytest

from bot.cli.demo import PatientEnv, SimulatedBot
from bot.config import Config
from bot.store import open_store
from tools.loopback.screen import Screen


class RoomBot(SimulatedBot):
    async def setup_hook(self):
        await super().setup_hook()
        # Translating the commands would be half of each room's cost. test_languages.py checks it.
        await self.tree.set_translator(None)


class QuickEnv(PatientEnv):
    def _validate_idle(self, idle):
        return 0.002  # SimCord looks only every 50 ms whether the bot has settled, and has no option for it.


class Room:
    """A channel in SimCord, with the real bot in it. Every answer is checked against Discord's limits."""

    def __init__(self, env, store):
        self.env, self.store = env, store
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("casino")
        admin = self.server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.ada = self.server.add_member(env.create_user("Ada"), roles=[admin])
        self.ben, self.cleo = self.member("Ben"), self.member("Cleo")

    def member(self, name):
        return self.server.add_member(self.env.create_user("user", global_name=name))

    async def slash(self, member, name, **options):
        return Seen(await member.slash(self.channel, name, **options))

    async def press(self, member, seen, *labels):
        for label in labels:
            seen = Seen(await member.click(seen.message, label=label))
        return seen

    async def submit(self, member, opened, typed):
        return Seen(await member.submit_modal(opened, {"amount": typed}))

    def posts(self, channel=None):
        """What everyone sees in the channel, oldest first."""
        history = (channel or self.channel).history(viewer=self.member("Onlooker"))
        return [Screen([part.to_dict() for part in post.components]) for post in history]

    def latest_post(self, channel=None):
        """The newest message that everyone sees, with buttons that `press` can press."""
        return SeenPost((channel or self.channel), self.member("Onlooker"))

    def dispatch(self, *event):
        with self.env._bot_scope():  # Or the bot's listener would see the real clock.
            self.env.bot.dispatch(*event)

    async def restart(self, **config):
        await self.env.bot.close()
        client = RoomBot(self.store, Config(**config), shard_count=1)
        client.env = self.env
        await self.env.restart_bot(client)


class Seen:
    """A message, as it stands now."""

    def __init__(self, result):
        self.message = result.followups[-1] if result.followups else result.response
        assert not self.screen.broken_limits()

    @property
    def screen(self):
        return Screen(self.message.components, self.message.ephemeral)

    def __getattr__(self, name):
        return getattr(self.screen, name)


class SeenPost(Seen):
    """A channel's newest public message, as it stands now."""

    def __init__(self, channel, viewer):
        self._history = partial(channel.history, viewer=viewer)
        self.message = self._history()[-1]

    @property
    def screen(self):
        post = next(post for post in self._history() if post.id == self.message.id)
        return Screen([part.to_dict() for part in post.components])


@pytest.fixture
def open_room(database):
    @asynccontextmanager
    async def open_room(**config):
        async with open_store(database) as store:
            client = RoomBot(store, Config(**{"card_art": False, **config}), shard_count=1)
            # Not simcord.run(), which must start and end in one task, as a fixture does not.
            env = client.env = QuickEnv(client)
            await env.start()
            try:
                yield Room(env, store)
            finally:
                await env.shutdown()
            env.raise_errors()

    return open_room


@pytest.fixture
async def room(open_room):
    async with open_room() as room:
        yield room


@pytest.fixture
def seen():
    return Seen
