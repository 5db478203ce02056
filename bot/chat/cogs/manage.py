"""/manage."""

from typing import Any, cast

import discord
from discord import ChannelType, Permissions, User, app_commands

from bot.chat.cogs.base import Cog, answered
from bot.chat.messages import manage as messages
from bot.chat.messages.announcements import announce_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import announcements, manage, settings
from bot.games.clock import week_end, week_of
from bot.settings import MAX_CHIPS

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class PostableChannel(app_commands.Transformer):
    """A channel option, as Discord sends it. `discord.TextChannel` would need a cache, and so an intent."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, ChannelType.public_thread, ChannelType.news_thread]

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        return value


class ManageCog(Cog):
    group = app_commands.Group(
        name="manage",
        description=N_("Run a contest"),
        default_permissions=Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    @group.command(description=N_("Pay a prize in chips, or take chips away"))
    @app_commands.describe(player=N_("Whose chips"), amount=N_("How many; below 0 takes them"))
    @answered(privately=True)
    async def give(
        self, request: Request, player: User, amount: app_commands.Range[int, -MAX_CHIPS, MAX_CHIPS]
    ) -> None:
        if player.bot:
            raise Refusal(Reason.NOT_A_PERSON)
        prize = await request.run(manage.give, player.id, player.display_name, amount)
        await request.reply(messages.prize_message(player.display_name, prize))

    @group.command(description=N_("Keep someone off the boards and out of the game"))
    @app_commands.describe(player=N_("Who; for someone who has left, paste their id"))
    @answered(privately=True)
    async def ban(self, request: Request, player: User) -> None:
        changed = await request.run(manage.set_banned, player.id, True)
        await request.reply(messages.ban_message(player.display_name, changed))

    @group.command(description=N_("Let someone play again"))
    @app_commands.describe(player=N_("Who; for someone who has left, paste their id"))
    @answered(privately=True)
    async def unban(self, request: Request, player: User) -> None:
        changed = await request.run(manage.set_banned, player.id, False)
        await request.reply(messages.unban_message(player.display_name, changed))

    @group.command(description=N_("Post each week's top five streaks in a channel"))
    @app_commands.describe(channel=N_("Where; leave it out to stop the posts"))
    @answered(privately=True)
    async def announce(
        self, request: Request, channel: app_commands.Transform[Channel, PostableChannel] | None = None
    ) -> None:
        settings.check_admin(request.caller)
        if channel and not _may_post(request.interaction, channel):
            raise Refusal(Reason.CANNOT_POST, channel=channel.mention)
        number = channel.id if channel else None
        await request.run(announcements.announce_in, number)
        await request.reply(announce_message(number, week_end(week_of(request.caller.at))))


def _may_post(interaction: discord.Interaction, channel: Channel) -> bool:
    # discord.py 2.7.1 does not read the bot's permissions in a chosen channel, so they come from the payload.
    chosen = cast(Any, interaction.data)["resolved"]["channels"][str(channel.id)]
    allowed = Permissions(int(chosen.get("app_permissions", interaction.app_permissions.value)))
    in_thread = isinstance(channel, app_commands.AppCommandThread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and may_send)
