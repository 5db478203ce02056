"""Anything that cannot be undone needs a confirmation, whose button names the interaction that asked."""

from enum import Enum, auto
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context, Receipt

CONFIRM_SECONDS = 15 * 60


class Asked(NamedTuple):
    """The interaction that asked for a confirmation, and when."""

    interaction: int
    at: float


class Confirmation(Enum):
    """How far a confirmation has got."""

    WAITING = auto()
    DONE = auto()  # By this very click.
    DONE_BEFORE = auto()  # By an earlier click.


async def state(ctx: Context, caller: Caller, asked: Asked) -> Confirmation:
    """Whether the confirmation has been carried out. Refuses one that has not, and has expired."""
    done_by = (await _receipt(ctx, asked)).outcome
    if done_by is not None:
        return Confirmation.DONE if done_by == caller.interaction else Confirmation.DONE_BEFORE
    if ctx.now - asked.at > CONFIRM_SECONDS:
        raise Refusal(Reason.CONFIRMATION_EXPIRED)
    return Confirmation.WAITING


async def was_confirmed(ctx: Context, caller: Caller, asked: Asked) -> bool:
    """Whether it is too late to cancel. Cancel can still be pressed while a confirmed reset is running."""
    return (await _receipt(ctx, asked)).is_kept


async def mark_done(ctx: Context, caller: Caller, asked: Asked) -> Confirmation:
    """Keeps the receipt that `state` looks for."""
    (await _receipt(ctx, asked)).keep(caller.interaction)
    return Confirmation.DONE


async def _receipt(ctx: Context, asked: Asked) -> Receipt:
    return await ctx.receipt(asked.interaction, "confirmation")
