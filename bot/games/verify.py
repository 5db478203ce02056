"""/verify: the secret of a finished round, and the seals of those still to come."""

from collections.abc import Sequence

from msgspec import Struct

from bot.games.context import Caller, Context
from bot.store import DIRECT_MESSAGES, SavedRound
from rules import seal


class Proof(Struct, frozen=True):
    """What /verify shows: a finished round with its secret, and the caller's next seal."""

    next_seal: str
    asked: int | None = None
    finished: SavedRound | None = None
    names: Sequence[str | None] = ()
    open_seal: str | None = None  # Of the round asked about, if it is still open.


async def verify(ctx: Context, caller: Caller, number: int | None = None) -> Proof:
    """The proof of the round with this number, or else of the caller's last."""
    player = await ctx.player(caller)
    ctx.tx.save_player(player)  # A newcomer's next seal is shown, so its secret must be kept.
    next_seal, saved = seal(player.next_secret), await ctx.tx.round(number or player.last_finished)
    if not saved or saved.server != caller.server:
        return Proof(next_seal, number)
    if saved.server == DIRECT_MESSAGES and caller.user not in saved.users:
        return Proof(next_seal, number)
    if saved.result is None:
        return Proof(next_seal, number, open_seal=seal(saved.secret))
    return Proof(next_seal, number, saved, [await ctx.name(saved.server, user) for user in saved.users])
