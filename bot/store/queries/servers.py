"""What is stored for each server or chat."""

from typing import Any

from msgspec import Struct, field

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import StoredTable

DIRECT_MESSAGES = 0  # In place of a server's id.


class SavedServer(Struct):
    """What a server's admins have chosen, and where its calendar stands."""

    settings: dict[str, Any] = field(default_factory=dict)  # Only those that they have changed.
    earliest_day: int = 0  # The day on which the time zone last changed. Its date cannot go below this.
    moderator_role: int | None = None
    settled_week: int = 0  # The last week whose winners have been recorded.
    # Each finished hand needs the fields below, so they are in this row, which every click reads anyway.
    posts_on: bool = False  # Whether the weekly post is on, and Discord has not refused it.
    played_day: int | None = None  # The last day of play. It is kept only while the weekly tournament is on.
    weekly_ends_at: float = 0  # When the latest weekly tournament ends, or ended.


SERVERS = StoredTable("servers", key=["id"], users={}, server="id", expired=None)
_READ_SERVER = f"SELECT {rows.listed(rows.columns_of(SavedServer), 'servers')} FROM servers WHERE id = :id"
_SAVE_SERVER = rows.upsert("servers", ["id", *rows.columns_of(SavedServer)], SERVERS.key)


class Servers(Queries):
    """Group chats and direct messages count as servers."""

    async def get(self, server: int) -> SavedServer:
        """A server that has no row yet has the defaults."""
        row = await self._sql.lookup((SERVERS.name, server), _READ_SERVER, id=server)
        return rows.record_from(row, SavedServer) if row else SavedServer()

    def save(self, server: int, saved: SavedServer) -> None:
        self._sql.hold(_SAVE_SERVER, rows.row_of(saved) | {"id": server}, (SERVERS.name, server))
