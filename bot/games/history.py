"""Looking back at finished rounds: proofs, reviews and totals."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.errors import Refusal
from bot.games import rounds, solo
from bot.games.house import Caller, House
from bot.games.solo import SoloScene
from bot.settings import rules_for
from bot.store import DIRECT_MESSAGES, SavedRound, Tally
from rules import Rules, seal
from rules.round import Decision

RECENT_HANDS = 100


class Proof(Struct, frozen=True):
    next_seal: str
    asked: int | None = None
    finished: SavedRound | None = None
    names: Sequence[str] = ()
    open_seal: str | None = None  # Of the round asked about, if it is still open.


class PlayedRound(Struct, frozen=True):
    """A finished round, from one seat."""

    saved: SavedRound
    seat: int

    def decisions(self) -> Iterator[Decision]:
        return (decision for decision in rounds.replay(self.saved).decisions() if decision.seat == self.seat)


class Stats(Struct, frozen=True):
    name: str
    classic: Tally
    casino: Tally
    streak: int
    best: int
    chips: int | None
    rules: Rules
    recent: Sequence[PlayedRound]


async def verify(house: House, caller: Caller, number: int | None = None) -> Proof:
    player = await house.player(caller)
    house.tx.save_player(player)  # A seal that has been shown is a promise.
    next_seal, saved = seal(player.next_secret), await house.tx.round(number or player.last_finished)
    if not saved or saved.server != caller.server:
        return Proof(next_seal, number)
    if saved.server == DIRECT_MESSAGES and caller.user not in saved.users:
        return Proof(next_seal, number)
    if saved.result is None:
        return Proof(next_seal, number, open_seal=seal(saved.secret))
    return Proof(next_seal, number, saved, [await house.name(saved.server, user) for user in saved.users])


async def review(house: House, caller: Caller, number: int) -> PlayedRound | SoloScene:
    saved = await house.clicked_round(caller, number)
    if saved is None:
        return await solo.blackjack(house, caller)
    if caller.user not in saved.users:
        raise Refusal("Only a hand's own player can review it. Type `/blackjack` to play yours.")
    if saved.result is None:
        raise Refusal("A hand can be reviewed once it is over.")
    return PlayedRound(saved, saved.users.index(caller.user))


async def stats(house: House, caller: Caller, user: int, name: str) -> Stats:
    server = caller.server
    if server == DIRECT_MESSAGES and user != caller.user:
        raise Refusal("In direct messages you can see only your own stats.")
    player = await house.tx.player(server, user)
    recent = await house.tx.last_classic_rounds(server, user, RECENT_HANDS)
    return Stats(
        name,
        await house.tx.tally(server, user, casino=False),
        await house.tx.tally(server, user, casino=True),
        *((player.streak, player.best, player.chips) if player else (0, 0, None)),
        rules_for(await house.settings(server), casino=False),
        [PlayedRound(saved, saved.users.index(user)) for saved in recent],
    )
