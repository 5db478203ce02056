"""The advisory locks by which processes take turns. Each is an SQL statement."""

import zlib
from collections.abc import Collection

from bot.store.database import Scope
from bot.store.records import DIRECT_MESSAGES

# A lock with two keys never clashes with a lock that has one, as a server's or a user's does.
EVERYTHING = "SELECT pg_advisory_xact_lock(21, 0)"
_NOT_EVERYTHING = "SELECT pg_advisory_xact_lock_shared(21, 0)"
_NOBODY = 0


def for_scopes(scopes: Collection[Scope]) -> str:
    """Locks until the transaction ends. Every process locks in the same order, so none can deadlock."""
    if any(scope.everything for scope in scopes):
        return EVERYTHING
    keys = sorted({key for scope in scopes for key in _keys(scope)})
    listed = ",".join(map(str, keys))
    return (
        f"{_NOT_EVERYTHING}; SELECT count(pg_advisory_xact_lock(unnest)) FROM unnest('{{{listed}}}'::int8[])"
    )


def for_name(name: str) -> str:
    """Locks until the connection ends."""
    return f"SELECT pg_advisory_lock(22, {zlib.crc32(name.encode()) >> 1})"


def _keys(scope: Scope) -> list[int]:
    """A server's key is its id, and a user's is minus theirs. Work with neither shares the key 0."""
    keys = []
    if scope.server is not None and scope.server != DIRECT_MESSAGES:
        keys.append(scope.server)
    if scope.user is not None:
        keys.append(-scope.user)
    return keys or [_NOBODY]
