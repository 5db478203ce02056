"""What every action starts from: who is asking, and the state of the game at this instant."""

import secrets

from msgspec import Struct, structs

from bot.errors import Refusal
from bot.settings import Settings
from bot.store import Player, SavedRound, Transaction
from rules.shuffle import SECRET_BYTES

DAY = 86_400


class Caller(Struct, frozen=True):
    server: int
    user: int
    name: str
    interaction: int  # Later interactions have higher ids.
    channel: int = 0
    manages_server: bool = False


class ForeignButton(Refusal):
    """A button that this server's messages cannot have carried."""

    def __init__(self) -> None:
        super().__init__("That button belongs to another server. Type `/blackjack` to play here.")


class House(Struct, frozen=True):
    tx: Transaction
    defaults: Settings
    now: float

    async def settings(self, server: int) -> Settings:
        changed = await self.tx.settings(server)
        return structs.replace(self.defaults, **changed) if changed else self.defaults

    async def player(self, caller: Caller) -> Player:
        """The caller's record under their present name. A newcomer's is not stored until it is saved."""
        player = await self.tx.player(caller.server, caller.user)
        player = player or Player(caller.user, caller.server, caller.name, new_secret())
        player.name = caller.name
        return player

    async def seated(self, server: int, user: int | None) -> Player:
        player = user and await self.tx.player(server, user)
        assert player, "A player cannot be forgotten while they sit at a table."
        return player

    async def name(self, server: int, user: int | None) -> str:
        player = user and await self.tx.player(server, user)
        return player.name if player else "A former player"

    async def clicked_round(self, caller: Caller, number: int) -> SavedRound | None:
        saved = await self.tx.round(number)
        if saved and saved.server != caller.server:
            raise ForeignButton
        return saved

    async def confirm(self, asked_by: int) -> bool:
        """False if this confirmation has been carried out already."""
        return await self.tx.upkeep.claim_confirmation(asked_by, until=self.now + DAY)


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
