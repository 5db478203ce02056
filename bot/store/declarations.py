"""What each table says about itself: whom its rows name, and how long they live.

My data, /forgetme, `blackjack forget` and the pruning go by these, so a feature writes no code for them.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple

from msgspec import json, structs

from bot.store import rows
from bot.store.database import Row
from bot.store.rows import R

DECLARED: dict[str, "StoredTable"] = {}  # By name. A table is added when its module is imported.


class OnForget(Enum):
    """What /forgetme does about a column that names the user."""

    DELETE_ROW = auto()  # The usual choice. Give a large table an index that starts with this column.
    DELETE_WITH_PLAYER = auto()  # The table's foreign key to `players` deletes the row, so it needs no index.
    SET_TO_0 = auto()  # The row is somebody else's record, and stays without saying who the user was.
    KEEP = auto()  # docs/privacy.md must give the reason.
    KEEP_HASH = auto()  # The column holds `Privacy.user_hash`, and not the id. docs/privacy.md lists it.
    EDIT_JSON = auto()  # The column is a JSON list of records with a `user`. The feature must remove theirs.


class Cutoffs(NamedTuple):
    """The values that a table's `expired` condition may use, as in `at < :oldest_time`."""

    now: float
    oldest_time: float  # `keep_days` ago.
    oldest_week: int  # The oldest week whose boards are kept.
    oldest_day: int  # That week's Monday.


class StoredTable:
    """A table of the database.

    `key` is its primary key, `users` has each column that names a user, and `server` is the column that names
    a server. `expired` is the SQL condition under which a row is pruned, or None if rows do not expire.

    My data shows a user each row that names them, without its binary columns, which hold secrets and hashes.
    It writes a number as a time or a date if the column's name has the word `day`, or ends in `at`, `until`,
    `end` or `week`. `types` tells it which columns hold booleans or JSON, which a `RecordTable` knows itself.
    """

    def __init__(
        self,
        name: str,
        *,
        key: Sequence[str],
        users: Mapping[str, OnForget],
        server: str | None,
        expired: str | None,
        types: Mapping[str, Any] | None = None,
    ) -> None:
        self.name, self.key, self.users, self.server, self.expired = name, key, users, server, expired
        self.types = types or {}
        DECLARED[name] = self

    @property
    def goes_with_player(self) -> bool:
        """Whether deleting a player deletes their rows here."""
        return OnForget.DELETE_WITH_PLAYER in self.users.values()

    def decoded(self, row: Row) -> Row:
        """The row with its JSON decoded, and with SQLite's 0 and 1 as booleans."""
        return row | {
            column: bool(row[column]) if kind is bool else json.decode(row[column], type=kind)
            for column, kind in self.types.items()
            if row[column] is not None
        }


class RecordTable(StoredTable, Generic[R]):
    """A table with one column for each field of a `kind` of record, which `Buffer` can get and save."""

    def __init__(
        self,
        name: str,
        kind: type[R],
        *,
        key: Sequence[str],
        users: Mapping[str, OnForget],
        server: str | None,
        expired: str | None,
    ) -> None:
        super().__init__(name, key=key, users=users, server=server, expired=expired)
        self.kind = kind
        self.select = f"SELECT {rows.listed(rows.columns_of(kind), name)} FROM {name}"
        self.has_key = " AND ".join(f'"{column}" = :{column}' for column in key)
        self.upsert = rows.upsert(name, rows.columns_of(kind), key)

    def decoded(self, row: Row) -> Row:
        record = rows.record_from(row, self.kind)
        return row | dict(zip(rows.columns_of(self.kind), structs.astuple(record), strict=True))
