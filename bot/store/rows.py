"""Records to rows and back. A field's column has the field's name, unless `field(name=...)` gives another."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import UnionType
from typing import TypeVar, cast, get_args, get_origin

import msgspec
from msgspec import Struct, json, structs

from bot.store.database import Insert, Row
from rules import Rules

R = TypeVar("R", bound=Struct)


def listed(columns: Iterable[str], table: str) -> str:
    """The columns for a SELECT. They are quoted, since in PostgreSQL a bare `user` is the role's name."""
    return ", ".join(f'{table}."{column}"' for column in columns)


def insert(table: str, columns: Sequence[str], on_conflict: str = "") -> Insert:
    """Adds a row."""
    return Insert(table, tuple(columns), on_conflict)


def upsert(table: str, columns: Sequence[str], key: Sequence[str]) -> Insert:
    """Adds a row, or updates the one with its `key`."""
    target = ", ".join(f'"{column}"' for column in key)
    changes = ", ".join(f'"{c}" = excluded."{c}"' for c in columns if c not in key)
    action = f"UPDATE SET {changes}" if changes else "NOTHING"  # Every column may be part of the key.
    return insert(table, columns, f"ON CONFLICT ({target}) DO {action}")


def columns_of(record: type[Struct]) -> tuple[str, ...]:
    """The columns in which a kind of record is stored."""
    return record.__struct_encode_fields__


def to_json(value: object) -> str:
    return json.encode(value).decode()


def row_of(record: Struct) -> Row:
    """A record's fields, with each list, dict, record and set of rules as JSON."""
    row = dict(zip(columns_of(type(record)), structs.astuple(record), strict=True))
    for column in _json_columns(type(record)):
        row[column] = to_json(row[column])
    return row


def record_from(row: Row, kind: type[R]) -> R:
    """The reverse of `row_of`. Columns that the record lacks are ignored."""
    if columns := _json_columns(kind):
        row = row | {column: json.decode(row[column]) for column in columns}
    return msgspec.convert(row, kind, strict=False)  # SQLite's booleans are 0 and 1.


@lru_cache
def _json_columns(kind: object) -> list[str]:
    fields = structs.fields(cast(type[Struct], kind))
    return [field.encode_name for field in fields if _is_json(field.type)]


def _is_json(annotation: object) -> bool:
    kind = get_origin(annotation) or annotation
    if kind is UnionType:
        return any(map(_is_json, get_args(annotation)))
    return kind in (list, dict, Rules) or (isinstance(kind, type) and issubclass(kind, Struct))
