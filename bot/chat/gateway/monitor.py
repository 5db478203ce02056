"""/health and /metrics, for the owner's monitoring. Neither holds a name or an id.

They report what the bot last saw, and ask the database nothing, so that a hosted one can sleep.
This module is imported only when `http_port` is set, so other bots do not pay for prometheus-client.
"""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import product

import prometheus_client as prometheus
from aiohttp import web
from discord.ext.commands import AutoShardedBot
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot import faults
from bot.chat.gateway.shards import holds, shards_held
from bot.chat.replies.responder import Responder
from bot.errors import Problem
from bot.faults import log
from bot.games import Games
from bot.store import Store

_LABELS = {
    "kind": ("application_command", "component", "modal_submit"),
    "result": ("answered", "refused", "turned_away", "failed", "lost"),
}
# An answer is deferred at 2 s, and Discord gives up at 3.
_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Monitor(Collector):
    """Watches one client after another, since the bot makes a new one whenever it connects afresh."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._client: AutoShardedBot | None = None
        self._games: Games | None = None
        self._responder: Responder | None = None
        self._connected: set[int] = set()
        self._earlier_hands = Counter(classic=0, casino=0)
        self._registry = prometheus.CollectorRegistry()
        self._registry.register(self)
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        prometheus.ProcessCollector(namespace="blackjack", registry=self._registry)
        self._interactions = prometheus.Counter(
            "blackjack_interactions", "Interactions, by kind and result.", _LABELS, registry=self._registry
        )
        for labels in product(*_LABELS.values()):
            self._interactions.labels(*labels)  # It starts at 0, or Prometheus would miss its first increase.
        self._answer_seconds = prometheus.Histogram(
            "blackjack_answer_seconds",
            "The time that an interaction took to answer.",
            buckets=_BUCKETS,
            registry=self._registry,
        )

    def watch(self, client: AutoShardedBot, games: Games, responder: Responder) -> None:
        """Turns to a new client. The counts carry on from the last one's."""
        self._earlier_hands = self._hands()
        self._client, self._games, self._responder, self._connected = client, games, responder, set()
        responder.on_answered = self._record
        client.add_listener(self._shard_up, "on_shard_connect")
        client.add_listener(self._shard_up, "on_shard_resumed")
        client.add_listener(self._shard_down, "on_shard_disconnect")

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        """Answers /health and /metrics for as long as the block runs."""
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                raise Problem(
                    f"Cannot listen on {host}, port {port} ({error}). Change http_host or http_port."
                ) from None
            log.info("/health and /metrics are on %s, port %d.", host, port)
            yield
        finally:
            await runner.cleanup()

    def collect(self) -> Iterator[Metric]:
        """The metrics that are counted elsewhere, read at each scrape."""
        yield _counter("blackjack_hands", "Hands played to their end.", "game", self._hands())
        yield _counter("blackjack_faults", "Faults, repeats included.", "kind", faults.counts)
        yield GaugeMetricFamily("blackjack_shards_connected", "Shards connected.", self._shards_up())
        yield GaugeMetricFamily("blackjack_open_tables", "Tables that are open.", self._open_tables())
        if self._games and self._store.backups and (taken_at := self._store.backups.newest_at):
            age = max(0, self._games.clock.now() - taken_at)
            yield GaugeMetricFamily("blackjack_backup_age_seconds", "The newest automatic backup's age.", age)

    def _record(self, kind: str, result: str, seconds: float) -> None:
        self._interactions.labels(kind, result).inc()
        self._answer_seconds.observe(seconds)

    def _hands(self) -> Counter[str]:
        hands = self._earlier_hands.copy()
        if self._games:
            hands.update(self._games.hands_played)
        return hands

    def _open_tables(self) -> int:
        if not (self._client and self._games):
            return 0
        return sum(holds(self._client, server) for server in self._games.open_tables.values())

    async def _shard_up(self, shard: int) -> None:
        self._connected.add(shard)

    async def _shard_down(self, shard: int) -> None:
        self._connected.discard(shard)

    def _shards_up(self) -> int:
        return len(self._connected) if self._client and not self._client.is_closed() else 0

    async def _health(self, _: web.Request) -> web.Response:
        causes = []
        if self._responder and self._responder.closing:
            causes.append("The bot is stopping, or connecting afresh.")
        if not self._store.answering:
            causes.append("The database does not answer.")
        up, wanted = self._shards_up(), shards_held(self._client) if self._client else 1
        if up < wanted:
            causes.append(f"Shards connected to Discord: {up} of {wanted}.")
        return web.Response(status=503 if causes else 200, text="\n".join(causes or ["ok"]) + "\n")

    async def _metrics(self, _: web.Request) -> web.Response:
        body = prometheus.generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})


def _counter(name: str, meaning: str, label: str, counts: Counter[str]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
