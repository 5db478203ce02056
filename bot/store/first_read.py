"""The one query with which a batch of clicks starts. Most solo moves need no other query."""

from collections.abc import Iterable
from functools import lru_cache

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.database import Scope
from bot.store.queries.players import PLAYERS, SavedPlayer
from bot.store.queries.receipts import RECEIPTS
from bot.store.queries.rounds import ROUND_COLUMNS, ROUNDS
from bot.store.queries.servers import SERVERS, SavedServer


async def read_first(sql: Buffer, scopes: Iterable[Scope]) -> None:
    """Has the buffer remember each click's server, player, latest solo round and receipts."""
    clicks = [scope for scope in scopes if scope.server is not None and scope.user is not None]
    if not clicks:
        return
    values: dict[str, object] = {}
    for n, click in enumerate(clicks):
        values |= {f"server{n}": click.server, f"user{n}": click.user, f"interaction{n}": click.interaction}
    known = sql.known
    receipts: dict[int, dict[str, int]] = {click.interaction: {} for click in clicks}
    for row in await sql.read(_query(len(clicks)), **values):
        known[SERVERS.name, row["server"]] = row if row["settings"] else None
        known[PLAYERS.name, row["server"], row["user"]] = row if row["name"] is not None else None
        if row["id"] is not None:
            known[ROUNDS.name, row["id"]] = row | {"users": {0: row["user"]}}
        if row["purpose"] is not None:
            receipts[row["interaction"]][row["purpose"]] = row["outcome"]
    for interaction, outcomes in receipts.items():
        known[RECEIPTS.name, interaction] = outcomes


@lru_cache
def _query(clicks: int) -> str:
    """Server, player and round are read from one joined row, so only `server` may be in two of them."""
    wanted = ", ".join(
        f"(CAST(:server{n} AS BIGINT), CAST(:user{n} AS BIGINT), CAST(:interaction{n} AS BIGINT))"
        for n in range(clicks)
    )
    server = rows.listed(rows.columns_of(SavedServer), "servers")
    player = rows.listed([c for c in rows.columns_of(SavedPlayer) if c not in PLAYERS.key], "players")
    round = rows.listed([c for c in ROUND_COLUMNS if c != "server"], "rounds")
    return f"""
        SELECT wanted.column1 AS server, wanted.column2 AS "user", wanted.column3 AS interaction,
            {server}, {player}, {round}, receipts.purpose, receipts.outcome
        FROM (VALUES {wanted}) AS wanted
        LEFT JOIN servers ON servers.id = wanted.column1
        LEFT JOIN players ON players.server = wanted.column1 AND players."user" = wanted.column2
        LEFT JOIN rounds ON rounds.id = players.latest_round
        LEFT JOIN receipts ON receipts.id = wanted.column3"""
