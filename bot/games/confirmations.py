"""What cannot be undone is asked about first. The button names the interaction that asked."""

from enum import Enum, auto
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context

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
    """Whether the confirmation has been carried out. Refuses one that has expired."""
    if ctx.now - asked.at > CONFIRM_SECONDS:
        raise Refusal(Reason.CONFIRMATION_EXPIRED)
    done_by = (await ctx.receipt(asked.interaction, "confirmation")).outcome
    if done_by is None:
        return Confirmation.WAITING
    return Confirmation.DONE if done_by == caller.interaction else Confirmation.DONE_BEFORE


async def mark_done(ctx: Context, caller: Caller, asked: Asked) -> Confirmation:
    """Keeps the receipt that `state` looks for."""
    (await ctx.receipt(asked.interaction, "confirmation")).keep(caller.interaction)
    return Confirmation.DONE
