"""A bot in a process of its own, which can reach the stand-in and nothing else."""

import asyncio
import json
import os
import pkgutil
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tools.loopback.server import TOKEN, Discord

BLACKJACK = (sys.executable, "-m", "bot")
_ROOT = Path(__file__).parents[2]
# The waits that `Bot.shorten` knows. Each is a constant, or a method that returns seconds.
WAITS = {
    "backoff": "discord.backoff.ExponentialBackoff.delay",
    "call": "bot.chat.replies.calls.CALL_SECONDS",
    "finish": "bot.chat.serve.FINISH_SECONDS",
    "pace": "bot.chat.gateway.identifies.PACE_SECONDS",
    "backup_check": "bot.chat.cogs.backups.BACKUP_CHECK_SECONDS",
    "rewrite_pause": "bot.store.sqlite.upkeep.REWRITE_PAUSE_SECONDS",
    "stop": "bot.chat.serve.STOP_SECONDS",
    "patience": "bot.store.commits.PATIENCE_SECONDS",
}


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    """Waits for the condition to hold, and raises TimeoutError if it never does."""
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def in_this_process() -> AsyncIterator[Discord]:
    """A stand-in that this process's own discord.py talks to, for tests that need no process of their own."""
    async with Discord().serving() as discord:
        address = f"127.0.0.1:{discord.port}"
        with (
            patch.object(Route, "BASE", f"http://{address}/api"),
            patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/ws")),
        ):
            yield discord


class Bot:
    """One process. Several may share a `Discord`, and those in one folder share its database.

    `flags` are added to the command. With `shards`, it holds only those, out of `discord.shards`.
    """

    def __init__(
        self,
        discord: Discord,
        folder: Path,
        command: Sequence[str] = (*BLACKJACK, "run"),
        flags: Sequence[str] = (),
        shards: Sequence[int] = (),
    ) -> None:
        if shards:
            flags = (*flags, "--shards", ",".join(map(str, shards)), "--shard-count", str(discord.shards))
        self.discord, self.folder, self.command, self.shards = discord, folder, (*command, *flags), shards
        self.database = folder / "blackjack.db"
        self.environment = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("redirect")), str(_ROOT)]),
            "LOOPBACK_DISCORD_PORT": str(discord.port),
            "DISCORD_TOKEN": TOKEN,
            "BLACKJACK_DATABASE": str(self.database),
        }
        self.process: asyncio.subprocess.Process
        self._output = bytearray()

    @property
    def log(self) -> str:
        """What it has printed. Its folder reads FOLDER, since pytest puts the test's own words in that."""
        return self._output.decode().replace(str(self.folder), "FOLDER")

    def shorten(self, **seconds: float) -> "Bot":
        """Gives the process other lengths for some of its `WAITS`, from its next start."""
        waits = {WAITS[name]: length for name, length in seconds.items()}
        for name in waits:
            pkgutil.resolve_name(name)  # Raises if it was renamed. In the process, that would go unnoticed.
        self.environment["LOOPBACK_WAITS"] = json.dumps(waits)
        return self

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Bot"]:
        try:
            await self.start()
            yield self
        finally:
            await self.stop()

    async def start(self) -> None:
        """Returns once each of its shards has a new session."""
        earlier = set(self.discord.sessions)

        def connected() -> bool:
            new = {
                session.shard for socket, session in self.discord.sessions.items() if socket not in earlier
            }
            return new.issuperset(self.shards or range(self.discord.shards))

        await self.launch()
        await until(lambda: connected() or self._reader.done())
        assert not self._reader.done(), f"The bot did not start:\n{self.log}"

    async def launch(self) -> None:
        """Starts the process, and waits for nothing."""
        self.process = await self._spawn(self.command)
        self._reader = asyncio.create_task(self._read_output())

    async def stop(self, how: signal.Signals = signal.SIGKILL) -> int:
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        await self._reader
        return await self.process.wait()

    async def cli(self, *arguments: str) -> tuple[int, str]:
        """Runs another `blackjack` command to its end, beside the bot."""
        process = await self._spawn((*BLACKJACK, *arguments))
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return await process.wait(), output.decode()

    def memory_mib(self, figure: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{figure}:")[2].split()[0]) / 1024

    async def _spawn(self, command: Sequence[str]) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *command,
            cwd=self.folder,
            env=self.environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def _read_output(self) -> None:
        assert self.process.stdout
        while chunk := await self.process.stdout.read(2**16):
            self._output += chunk
