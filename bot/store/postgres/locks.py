"""The advisory locks by which processes take turns. Each lasts until its transaction ends.

An old and a new release overlap during a restart, so the keys must never change.
"""

from collections.abc import Collection

from bot.store.database import Scope
from bot.store.postgres.connection import Connection
from bot.store.queries.servers import DIRECT_MESSAGES

# A lock with two keys never clashes with a lock that has one, as a server's or a user's does.
EVERYTHING = "SELECT pg_advisory_xact_lock(21, 0)"
_NOT_EVERYTHING = "SELECT pg_advisory_xact_lock_shared(21, 0)"
# Do not wait for this lock behind a stuck transaction: all other work would queue behind us.
_EVERYTHING_IF_SOON = f"""{EVERYTHING} WHERE NOT EXISTS (
    SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (21, 0, 2) AND granted
        AND datname = current_database() AND xact_start < now() - interval '1 second')"""
# The user's lock is tried only with the server's in hand, or two processes could keep one each.
_TRY = """
    SELECT one, other FROM unnest(CAST(:ones AS int8[]), CAST(:others AS int8[])) AS keys (one, other)
    WHERE CASE WHEN pg_try_advisory_xact_lock(one) THEN NOT pg_try_advisory_xact_lock(other) ELSE true END"""
_NOBODY = 0


class Locks:
    """Asks for these scopes' locks in the next trip. It never waits for a server's or a user's lock."""

    def __init__(self, db: Connection, scopes: Collection[Scope]) -> None:
        self._keys = {scope: _keys(scope) for scope in scopes}
        self._everything = db.send(_EVERYTHING_IF_SOON) if any(scope.everything for scope in scopes) else []
        db.send(_NOT_EVERYTHING)
        ones, others = (f"{{{','.join(map(str, keys))}}}" for keys in zip(*self._keys.values(), strict=True))
        self._refused = db.send(_TRY, {"ones": ones, "others": others})

    def busy(self) -> set[Scope]:
        """The scopes whose locks that trip did not get."""
        refused = {(row["one"], row["other"]) for row in self._refused}
        return {
            scope
            for scope, keys in self._keys.items()
            if keys in refused or (scope.everything and not self._everything)
        }


def _keys(scope: Scope) -> tuple[int, int]:
    """A server's key is its id, and a user's is minus theirs. Work with neither shares the key 0."""
    keys = []
    if scope.server is not None and scope.server != DIRECT_MESSAGES:
        keys.append(scope.server)
    if scope.user is not None:
        keys.append(-scope.user)
    return (keys[0], keys[-1]) if keys else (_NOBODY, _NOBODY)
