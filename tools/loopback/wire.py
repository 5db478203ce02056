"""The way between the bot and a database on loopback. It counts trips, and can be slow or fail."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Wire:
    """Passes each connection's bytes on, unless it is told otherwise. It cannot see into TLS."""

    def __init__(self, url: str, round_trip: float = 0) -> None:
        self.url = url
        self.round_trip = round_trip
        self.trips = 0  # How often the bot has sent something after an answer, or first.
        self.lose: list[str] = []  # For each COMMIT to come: "commit", or "answer".
        self.down = self.silent = False
        self._port = urlsplit(url).port
        self._connections = self._forgotten = 0

    @asynccontextmanager
    async def laid(self) -> AsyncIterator["Wire"]:
        """Points `url` at the wire's near end."""
        async with await asyncio.start_server(self._carry, "127.0.0.1", 0) as near_end:
            self.url = self.url.replace(f":{self._port}/", f":{near_end.sockets[0].getsockname()[1]}/")
            yield self

    def forget_connections(self) -> None:
        """Drops all that is sent on the open connections, as a router does with those that were idle."""
        self._forgotten = self._connections

    async def _carry(self, from_bot: asyncio.StreamReader, to_bot: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._connections += 1
        number, losing, answered = self._connections, "", True

        async def requests() -> None:
            nonlocal losing, answered
            while (data := await from_bot.read(2**20)) and not self.down:
                self.trips, answered = self.trips + answered, False
                if b"COMMIT\0" in data and self.lose:
                    losing = self.lose.pop()
                if losing == "commit":
                    return
                if not self.silent and number > self._forgotten:
                    asyncio.get_running_loop().call_later(self.round_trip, to_server.write, data)

        async def answers() -> None:
            nonlocal answered
            while (data := await from_server.read(2**20)) and not losing:
                answered = True
                to_bot.write(data)

        tasks = [asyncio.create_task(requests()), asyncio.create_task(answers())]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task, end in zip(tasks, (to_server, to_bot), strict=True):
            if not task.cancel() and not task.cancelled():
                task.exception()  # A reset ends the connection like any other close.
            end.close()
