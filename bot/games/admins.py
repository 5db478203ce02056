"""Who may run a server's game, and the log of what they have done."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context
from bot.store.queries.log import Deed, LogLine
from bot.store.queries.tournaments import Tournament

COMMANDS_ON_A_PAGE, BANS_SHOWN = 15, 20
HIGHEST_ID = 2**63 - 1


class Moderators(NamedTuple):
    """The moderators' role, and what it was before this command or click."""

    role: int | None
    before: int | None


class Bans(NamedTuple):
    """Who is banned in a server."""

    names: Sequence[str]
    others: int  # How many more there are, who have no stored name or are too many to name.


class LogPage(NamedTuple):
    """What /manage log shows at one time."""

    bans: Bans | None  # Only on the first page.
    commands: Sequence[Sequence[LogLine]]  # The lines of each command or click, newest first.
    names: dict[int, str]  # By user, for those in the lines whom a name identifies.
    has_older: bool


def check_admin(caller: Caller) -> None:
    """Refuses a caller without Manage Server. Discord's own check can be turned off by a server."""
    caller.check_in_server(Reason.NEEDS_SERVER)
    if not caller.manages_server:
        raise Refusal(Reason.NEEDS_MANAGE_SERVER)


async def is_moderator(ctx: Context, caller: Caller) -> bool:
    """Whether the caller may use /manage."""
    return await _why_not_moderate(ctx, caller) is None


async def check_moderator(ctx: Context, caller: Caller) -> None:
    """Refuses a caller who may not use /manage."""
    caller.check_in_server(Reason.NEEDS_SERVER)
    if reason := await _why_not_moderate(ctx, caller):
        raise Refusal(reason)


async def check_may_act_on(ctx: Context, caller: Caller, user: int) -> None:
    """Like `check_moderator`, but also refuses a moderator who would change their own chips or ban."""
    await check_moderator(ctx, caller)
    if user == caller.user and not caller.manages_server:
        raise Refusal(Reason.MODERATOR_ON_SELF)


async def check_may_play_for_prize(ctx: Context, caller: Caller, tournament: Tournament) -> None:
    """Refuses a moderator who set the prize. They could enter alone, and so pay themselves."""
    if tournament.prize and not caller.manages_server and await _has_moderators_role(ctx, caller):
        start = await ctx.tx.log.get(tournament.id, Deed.START_TOURNAMENT)
        if start and start.admin == caller.user:
            raise Refusal(Reason.MODERATOR_OWN_PRIZE)


async def may_end_early(ctx: Context, caller: Caller, tournament: Tournament) -> bool:
    """A moderator who plays for the prize may not, since they could end it while they lead."""
    if caller.manages_server:
        return True
    if not await is_moderator(ctx, caller):
        return False
    return not (
        tournament.prize and await ctx.tx.tournaments.entry(tournament.id, caller.server, caller.user)
    )


async def moderators(ctx: Context, caller: Caller, role: int | None) -> Moderators:
    """/manage moderators: lets this role use /manage. With no role, it changes nothing."""
    check_admin(caller)
    if role == caller.server:  # The role @everyone has the server's id.
        raise Refusal(Reason.EVERYONE_AS_MODERATOR)
    return await _set_role(ctx, caller, role or await _moderators_role(ctx, caller))


async def remove_moderators(ctx: Context, caller: Caller, role: int) -> Moderators:
    """Takes /manage from the role that a button names, unless another role has replaced it since."""
    check_admin(caller)
    present = await _moderators_role(ctx, caller)
    return await _set_role(ctx, caller, None if present == role else present)


def record(ctx: Context, caller: Caller, deed: Deed, user: int | None = None, /, **details: object) -> None:
    """Adds a line to the server's log. `user` is whom the deed was about."""
    ctx.tx.log.add(LogLine(caller.interaction, caller.server, ctx.now, caller.user, deed, user, details))


async def log(ctx: Context, caller: Caller, before: int | None = None) -> LogPage:
    """Who is banned and the latest deeds, or else the deeds that came `before` an interaction."""
    await check_moderator(ctx, caller)
    lines = await ctx.tx.log.before(caller.server, before or HIGHEST_ID, COMMANDS_ON_A_PAGE + 1)
    commands = [list(its_lines) for _, its_lines in groupby(lines, key=lambda line: line.id)]
    return LogPage(
        bans=None if before else await _bans(ctx, caller.server),
        commands=commands[:COMMANDS_ON_A_PAGE],
        names=await _unique_names(ctx, caller, lines),
        has_older=len(commands) > COMMANDS_ON_A_PAGE,
    )


async def _why_not_moderate(ctx: Context, caller: Caller) -> Reason | None:
    """A ban does not stop Manage Server, so that a server always has someone who can lift it."""
    if caller.manages_server:
        return None
    if not await _has_moderators_role(ctx, caller):
        return Reason.NEEDS_MANAGE_SERVER
    return Reason.BANNED if (await ctx.player(caller)).banned else None


async def _moderators_role(ctx: Context, caller: Caller) -> int | None:
    return (await ctx.tx.servers.get(caller.server)).moderator_role


async def _has_moderators_role(ctx: Context, caller: Caller) -> bool:
    role = await _moderators_role(ctx, caller)
    return role is not None and role in caller.roles


async def _set_role(ctx: Context, caller: Caller, role: int | None) -> Moderators:
    server = await ctx.tx.servers.get(caller.server)
    receipt = await ctx.receipt(caller.interaction, "moderators")
    if not receipt.is_kept:
        receipt.keep(server.moderator_role or 0)
        if role != server.moderator_role:
            server.moderator_role = role
            ctx.tx.servers.save(caller.server, server)
            record(ctx, caller, Deed.MODERATORS, role=role)
    return Moderators(server.moderator_role, before=receipt.outcome or None)


async def _bans(ctx: Context, server: int) -> Bans:
    names, count = await ctx.tx.bans.listed(server, BANS_SHOWN)
    return Bans(names, count - len(names))


async def _unique_names(ctx: Context, caller: Caller, lines: Sequence[LogLine]) -> dict[int, str]:
    """The names of the users in these lines. A name can be copied, so a shared one is left out."""
    users = {user for line in lines for user in (line.admin, line.user) if user}
    names = {user: name for user in users if (name := await ctx.name(caller.server, user))}
    bearers = Counter((names | {caller.user: caller.name}).values())
    return {user: name for user, name in names.items() if bearers[name] == 1}
