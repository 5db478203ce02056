"""/manage."""

import discord
from discord import ChannelType, Permissions, Role, User, app_commands

from bot.chat import internals
from bot.chat.cogs.base import Cog, answered
from bot.chat.internals import manages_server
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs
from bot.chat.live.poster import may_post, may_post_here
from bot.chat.messages import manage as messages
from bot.chat.messages.admins import log_message, role_message
from bot.chat.messages.announcements import announce_message
from bot.chat.messages.server_setup import overview_message
from bot.chat.messages.tournaments import admin_message, public_message
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import admins, announcements, manage, server_setup, tournaments
from bot.games.tournaments import (
    MAX_HANDS,
    MAX_MINUTES,
    MIN_HANDS,
    MIN_MINUTES,
    USUAL_HANDS,
    USUAL_MINUTES,
    Terms,
)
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
        # discord.py fills in whatever is left unset here from the client's defaults, which allow everything.
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )

    @group.command(description=N_("Set the game up to run by itself, or see what is on"))
    @answered(privately=True)
    async def setup(self, request: Request) -> None:
        await self._show_overview(request)

    @group.command(description=N_("Start a tournament in this channel, or end the open one"))
    @app_commands.describe(
        hands=N_("Hands for each player; 10 if left out"),
        minutes=N_("How long it lasts; 60 if left out"),
        prize=N_("Chips for the winner"),
        role=N_("Only this role may enter"),
    )
    @answered(privately=False)
    async def tournament(
        self,
        request: Request,
        hands: app_commands.Range[int, MIN_HANDS, MAX_HANDS] = USUAL_HANDS,
        minutes: app_commands.Range[int, MIN_MINUTES, MAX_MINUTES] = USUAL_MINUTES,
        prize: app_commands.Range[int, 0, MAX_CHIPS] = 0,
        role: Role | None = None,
    ) -> None:
        interaction, terms = request.interaction, Terms(hands, minutes, prize, role.id if role else None)
        scene = await request.run(tournaments.start, terms, may_post_here(interaction))
        if scene.tournament.id == interaction.id:
            await self.services.tournament_updater.reply(
                request, scene.tournament, public_message(scene), scene.locale
            )
        else:
            await request.reply(admin_message(scene, [name for name, _value in interaction.namespace]))

    @group.command(description=N_("Pay a prize in chips, or take chips away"))
    @app_commands.describe(player=N_("Whose chips"), amount=N_("How many; below 0 takes them"))
    @answered(privately=False)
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
        if player.bot:
            raise Refusal(Reason.NOT_A_PERSON)
        changed = await request.run(manage.set_banned, player.id, True, manages_server(player))
        await request.reply(messages.ban_message(player.display_name, changed))

    @group.command(description=N_("Let someone play again"))
    @app_commands.describe(player=N_("Who; for someone who has left, paste their id"))
    @answered(privately=True)
    async def unban(self, request: Request, player: User) -> None:
        changed = await request.run(manage.set_banned, player.id, False)
        await request.reply(messages.unban_message(player.display_name, changed))

    @group.command(description=N_("Post each week's winners in a channel"))
    @app_commands.describe(
        channel=N_("Where; give no option to see what is on"),
        puzzle=N_("Also post each day's best at the puzzle"),
    )
    @answered(privately=True)
    async def announce(
        self,
        request: Request,
        channel: app_commands.Transform[Channel, PostableChannel] | None = None,
        puzzle: bool | None = None,
    ) -> None:
        if channel is None and puzzle is None:
            await self._show_overview(request)
            return
        await request.run(admins.check_moderator)
        if channel:
            allowed = internals.app_permissions_in(request.interaction, channel.id)
            if allowed is None:
                raise Refusal(Reason.NEEDS_BOT)
            if not may_post(allowed, isinstance(channel, app_commands.AppCommandThread)):
                raise Refusal(Reason.CANNOT_POST, channel=channel.mention)
        announcing = await request.run(announcements.announce_in, channel.id if channel else None, puzzle)
        self.services.poster.look_at(request.caller.server)
        await request.reply(announce_message(announcing))

    @group.command(description=N_("Let a role use /manage"))
    @app_commands.describe(role=N_("Which role; leave it out to see or remove the present one"))
    @answered(privately=True)
    async def moderators(self, request: Request, role: Role | None = None) -> None:
        moderators = await request.run(admins.moderators, role.id if role else None)
        await request.reply(role_message(moderators, SendAs.PRIVATE))

    @group.command(description=N_("Who is banned, and what admins have done"))
    @answered(privately=True)
    async def log(self, request: Request) -> None:
        await request.reply(log_message(await request.run(admins.log)))

    async def _show_overview(self, request: Request) -> None:
        overview = await request.run(server_setup.overview)
        await request.reply(overview_message(overview, request.caller.interaction, SendAs.PRIVATE))
