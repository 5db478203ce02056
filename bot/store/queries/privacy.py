"""The queries for finding all that is stored about a user, and for forgetting it."""

import hmac
from typing import NamedTuple

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.database import Row
from bot.store.declarations import DECLARED, OnForget, StoredTable
from bot.store.queries.chips import fold_ledger

_FORGOTTEN = StoredTable(
    "forgotten",
    key=["user_hash"],
    users={"user_hash": OnForget.KEEP_HASH},
    server=None,
    expired="until <= :now",
)
_SAVE_FORGOTTEN = rows.upsert("forgotten", ["user_hash", "until"], _FORGOTTEN.key)


class UserRows(NamedTuple):
    """The rows of a table in which one column names a user."""

    table: StoredTable
    column: str
    server: int | None = None  # Only this server's, for a table whose key starts with the server.
    after: Row | None = None  # Only those whose key is higher than this row's.


class Privacy(Queries):
    """What must outlast /forgetme names its user only by `user_hash`."""

    async def servers_of(self, user: int) -> list[int]:
        """The servers in which the user has played."""
        found = await self._sql.read('SELECT server FROM players WHERE "user" = :user', user=user)
        return [row["server"] for row in found]

    async def rows_naming(self, user: int, which: UserRows, most: int) -> list[Row]:
        """The first of these rows, in the order of their key. In JSON, any text that holds the id matches."""
        table, column, server, after = which
        conditions, values = [_names_user(table, column)], dict[str, object](user=user, most=most)
        if table.users[column] is OnForget.KEEP_HASH:
            values["user"] = await self.user_hash(user)
        elif table.users[column] is OnForget.EDIT_JSON:
            conditions, values["user"] = [f'"{column}" LIKE :user'], f"%{user}%"
        # The database uses the index only if ORDER BY leaves out the columns that WHERE fixes to one value.
        order = [part for part in table.key if part != column]
        if server is not None:
            conditions.append("server = :server")
            values["server"] = server
            order = [part for part in order if part != "server"]
        key = rows.listed(order or table.key, table.name)
        if after:
            last = {f"last_{part}": after[part] for part in order or table.key}
            conditions.append(f"({key}) > ({', '.join(f':{name}' for name in last)})")
            values |= last
        query = f"SELECT * FROM {table.name} WHERE {' AND '.join(conditions)} ORDER BY {key} LIMIT :most"
        return await self._sql.read(query, **values)

    async def forget_history(self, user: int, most: int) -> bool:
        """Deletes up to `most` of a user's finished rounds and ledger entries. True if more may be left."""
        for server in await self.servers_of(user):
            values = {"server": server, "user": user, "most": most}
            played = """SELECT round FROM seats WHERE server = :server AND "user" = :user AND EXISTS (
                SELECT 1 FROM rounds WHERE id = seats.round AND ended_at IS NOT NULL) LIMIT :most"""
            rounds = await self._sql.write(
                f"DELETE FROM rounds WHERE table_id IS NULL AND id IN ({played}) RETURNING id", **values
            )
            seats = await self._sql.write(
                f"""DELETE FROM seats WHERE "user" = :user AND round IN ({played}) AND EXISTS (
                    SELECT 1 FROM rounds WHERE id = seats.round AND table_id IS NOT NULL) RETURNING round""",
                **values,
            )
            entries = await fold_ledger(
                self._sql, 'server = :server AND "user" = :user AND event > 0 LIMIT :most', **values
            )
            most -= max(len(rounds) + len(seats), entries)
            if most <= 0:
                return True
        return False

    async def forget(self, user: int, until: float) -> None:
        """Deletes a user everywhere. A table's round stays for its other players, with the seat unnamed."""
        await self._sql.write(
            """DELETE FROM rounds WHERE table_id IS NULL AND id IN (
                SELECT seats.round FROM players CROSS JOIN seats
                WHERE players."user" = :user AND seats.server = players.server AND seats."user" = :user)""",
            user=user,
        )
        was_stored = False
        for table in DECLARED.values():
            for column, on_forget in table.users.items():
                was_stored |= await self._forget_in(table, column, on_forget, user)
        if was_stored:
            self._sql.hold(_SAVE_FORGOTTEN, {"user_hash": await self.user_hash(user), "until": until})
            await self.schedule_scrub(until)

    async def schedule_scrub(self, due: float) -> None:
        """Marks the SQLite file for a rewrite, because deleted rows may have left traces in it."""
        await self._sql.write("UPDATE house SET scrub_due = coalesce(scrub_due, :due)", due=due)

    async def forgotten_until(self, user: int) -> float:
        """The time 24 hours after the user's /forgetme, or 0 if none is stored."""
        query = "SELECT until FROM forgotten WHERE user_hash = :hash"
        return await self._sql.value(query, hash=await self.user_hash(user)) or 0

    async def user_hash(self, user: int) -> bytes:
        """A keyed hash of the user's id."""
        row = await self._sql.lookup("forget_key", "SELECT forget_key FROM house")
        assert row, "The table `house` always has one row."
        return hmac.digest(row["forget_key"], str(user).encode(), "sha256")

    async def _forget_in(self, table: StoredTable, column: str, on_forget: OnForget, user: int) -> bool:
        """Whether it changed any row."""
        named = f'WHERE {_names_user(table, column)} RETURNING "{column}"'
        if on_forget is OnForget.DELETE_ROW:
            return bool(await self._sql.write(f"DELETE FROM {table.name} {named}", user=user))
        if on_forget is OnForget.SET_TO_0:
            return bool(await self._sql.write(f'UPDATE {table.name} SET "{column}" = 0 {named}', user=user))
        return False


def _names_user(table: StoredTable, column: str) -> str:
    """The condition that this column holds `:user`."""
    if table.users[column] in (OnForget.SET_TO_0, OnForget.KEEP):
        # Such a column's index leaves out the rows that name nobody, and is used only if the query does too.
        return f'"{column}" = :user AND "{column}" > 0'
    return f'"{column}" = :user'
