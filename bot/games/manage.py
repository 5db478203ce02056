"""/manage: prizes and bans."""

from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games import admins, chips, tables, tournaments, weeks
from bot.games.context import Caller, Context
from bot.store.queries.log import Deed


class Prize(NamedTuple):
    """What /manage give did, and the balance after it."""

    amount: int  # What was really given, or taken if it is negative.
    chips: int
    banned: bool
    locale: str


async def give(ctx: Context, caller: Caller, user: int, name: str, amount: int) -> Prize:
    """Pays a prize. A negative amount takes chips, down to 0."""
    await admins.check_may_act_on(ctx, caller, user)
    if not (await ctx.settings(caller.server)).chips:
        raise Refusal(Reason.CHIPS_OFF_FOR_ADMIN)
    if not amount:
        raise Refusal(Reason.NO_AMOUNT)
    player = await ctx.player_named(caller.server, user, name)
    receipt = await ctx.receipt(caller.interaction, "give")
    if (paid := receipt.outcome) is None:
        amount = max(amount, -await chips.balance(ctx, player))
        paid = await chips.pay(ctx, player, amount, "prize") if amount else 0
        player.on_chips_board = player.on_chips_board or paid > 0
        ctx.tx.players.save(player)
        if paid:
            admins.record(ctx, caller, Deed.GIVE, user, amount=paid)
        receipt.keep(paid)
    locale = await ctx.public_locale(caller.server, caller.locale)
    return Prize(paid, await chips.balance(ctx, player), player.banned, locale)


async def set_banned(ctx: Context, caller: Caller, user: int, banned: bool, is_admin: bool = False) -> bool:
    """Bans or unbans a user, who `is_admin` if they have Manage Server. Returns whether anything changed."""
    await admins.check_may_act_on(ctx, caller, user)
    if banned and is_admin and not caller.manages_server:
        raise Refusal(Reason.MODERATOR_BANS_ADMIN)
    receipt = await ctx.receipt(caller.interaction, "ban")
    if (changed := receipt.outcome) is None:
        user_hash = await ctx.tx.privacy.user_hash(user)
        changed = int(banned != await ctx.tx.bans.is_banned(caller.server, user_hash))
        await weeks.settle(ctx, caller.server)
        await tournaments.before_hiding(ctx, caller.server, user)
        await ctx.tx.bans.set_banned(caller.server, user, user_hash, banned)
        if banned:
            await tables.free_banned(ctx, caller.server, user)
        if changed:
            admins.record(ctx, caller, Deed.BAN if banned else Deed.UNBAN, user)
        receipt.keep(changed)
    return bool(changed)
