"""/help."""

from typing import NamedTuple

from bot.games import admins
from bot.games.context import Caller, ChatKind, Context


class HelpScene(NamedTuple):
    """What decides which commands work for the caller here."""

    in_server: bool
    chips: bool
    moderator: bool
    admin: bool
    posts_on: bool
    may_play: bool


async def help_scene(ctx: Context, caller: Caller) -> HelpScene:
    in_server = caller.chat is ChatKind.SERVER
    return HelpScene(
        in_server=in_server,
        chips=(await ctx.settings(caller.server)).chips,
        moderator=in_server and await admins.is_moderator(ctx, caller),
        admin=caller.manages_server,
        posts_on=(await ctx.tx.servers.get(caller.server)).posts_on,
        may_play=not ctx.why_not_start(await ctx.player(caller)),
    )
