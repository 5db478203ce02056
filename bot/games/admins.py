"""Who may run a server's game, and the log of what they have done."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context
from bot.store.queries.log import Deed, LogLine

LINES_SHOWN, BANS_SHOWN = 15, 20


class Log(NamedTuple):
    """What /manage log shows."""

    banned: Sequence[str]
    other_bans: int  # Those with no stored name, or too many to name.
    lines: Sequence[LogLine]  # Newest first.
    names: dict[int, str]  # Of the users in those lines who have played here.


def check_admin(caller: Caller) -> None:
    """Refuses a caller without Manage Server. Discord's own check can be turned off by a server."""
    caller.check_in_server(Reason.NEEDS_SERVER)
    if not caller.manages_server:
        raise Refusal(Reason.NEEDS_MANAGE_SERVER)


async def is_moderator(ctx: Context, caller: Caller) -> bool:
    """Whether the caller has Manage Server, or the role that /manage moderators has named."""
    return caller.manages_server or (await ctx.tx.servers.get(caller.server)).moderator_role in caller.roles


async def check_moderator(ctx: Context, caller: Caller) -> None:
    """Refuses a caller who may not use /manage."""
    caller.check_in_server(Reason.NEEDS_SERVER)
    if not await is_moderator(ctx, caller):
        raise Refusal(Reason.NEEDS_MANAGE_SERVER)


async def set_moderators(ctx: Context, caller: Caller, role: int | None) -> None:
    """Lets this role use /manage. With no role, only Manage Server does."""
    check_admin(caller)
    if role == caller.server:  # The role @everyone has the server's id.
        raise Refusal(Reason.EVERYONE_AS_MODERATOR)
    receipt = await ctx.receipt(caller.interaction, "moderators")
    if not receipt.is_kept:
        server = await ctx.tx.servers.get(caller.server)
        server.moderator_role = role
        ctx.tx.servers.save(caller.server, server)
        receipt.keep()
        record(ctx, caller, Deed.MODERATORS, role=role)


def record(ctx: Context, caller: Caller, deed: Deed, user: int | None = None, /, **details: object) -> None:
    """Adds a line to the server's log. `user` is whom the deed was about."""
    ctx.tx.log.add(LogLine(caller.interaction, caller.server, ctx.now, caller.user, deed, user, details))


async def log(ctx: Context, caller: Caller) -> Log:
    """Who is banned, and the latest deeds."""
    await check_moderator(ctx, caller)
    banned, bans = await ctx.tx.bans.listed(caller.server, BANS_SHOWN)
    lines = await ctx.tx.log.latest(caller.server, LINES_SHOWN)
    users = {user for line in lines for user in (line.admin, line.user) if user}
    names = {user: name for user in users if (name := await ctx.name(caller.server, user))}
    return Log(banned, bans - len(banned), lines, names)
