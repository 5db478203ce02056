"""The gateway and the REST API."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiohttp import web
from msgspec import json

from tools.loopback.events import APP_ID, BOT_USER, Exchange, Member, blank_message, interaction, snowflake
from tools.loopback.screen import Json

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.loopback.not-a-real-token"
DEADLINE_SECONDS = 3.0
_NEW_MESSAGE, _DEFER_MESSAGE, _UPDATE_MESSAGE = 4, 5, 7
_IDENTIFY, _RESUME = 2, 6


def _reply(body: object, status: int = 200, **headers: str) -> web.Response:
    # discord.py rejects a Content-Type that carries a charset.
    return web.Response(
        body=json.encode(body), status=status, content_type="application/json", headers=headers
    )


def _refusal(status: int, code: int = 0) -> web.Response:
    return _reply({"code": code, "message": "Refused", "retry_after": 0.05}, status, Via="1.1 loopback")


class Discord:
    def __init__(self, shards: int = 1) -> None:
        self.port = self.syncs = self.resumes = 0
        self.shards = shards
        self.round_trip = 0.0
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.exchanges: dict[str, Exchange] = {}
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self._sequence = itertools.count(1)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Discord"]:
        app = web.Application()
        app.router.add_get("/ws{rest:.*}", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    # What members do

    def slash_event(self, member: Member, name: str, **options: str | int) -> Exchange:
        given = [{"name": k, "type": 4 if isinstance(v, int) else 3, "value": v} for k, v in options.items()]
        return interaction(member, {"id": "1", "name": name, "type": 1, "options": given})

    def click_event(self, member: Member, on: Exchange, label: str) -> Exchange:
        """Built now and sent later, a click can be stale or doubled."""
        return interaction(member, {"custom_id": on.screen.buttons[label], "component_type": 2}, on.message)

    async def slash(self, member: Member, name: str, **options: str | int) -> Exchange:
        return await self.send(self.slash_event(member, name, **options))

    async def click(self, member: Member, on: Exchange, label: str) -> Exchange:
        return await self.send(self.click_event(member, on, label))

    async def send(self, exchange: Exchange, times: int = 1, patience: float = 20) -> Exchange:
        """Returns once a message is shown, or no longer can be."""
        self.exchanges[exchange.payload["token"]] = exchange
        exchange.sent_at = time.perf_counter()
        socket = self.sockets[(int(exchange.payload["guild_id"]) >> 22) % self.shards]
        for _ in range(times):
            await self._dispatch(socket, "INTERACTION_CREATE", exchange.payload)
        for seconds in (DEADLINE_SECONDS, patience):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await exchange.shown.wait()
            if not exchange.deferred:
                break
        return exchange

    # Gateway

    async def _dispatch(self, socket: web.WebSocketResponse, name: str, data: Json) -> None:
        with suppress(ConnectionError):
            await socket.send_str(
                json.encode({"op": 0, "t": name, "s": next(self._sequence), "d": data}).decode()
            )

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = json.decode(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == _RESUME:
                self.resumes += 1
                await self._dispatch(socket, "RESUMED", {})
                self.sockets[int(sent["d"]["session_id"])] = socket
            elif sent["op"] == _IDENTIFY:
                shard = sent["d"].get("shard", [0, 1])
                await self._dispatch(socket, "READY", {
                    "v": 10, "user": BOT_USER, "guilds": [], "session_id": str(shard[0]), "shard": shard,
                    "resume_gateway_url": f"ws://127.0.0.1:{self.port}/ws",
                    "application": {"id": APP_ID, "flags": 0},
                })  # fmt: skip
                self.sockets[shard[0]] = socket
        return socket

    # REST

    async def _rest(self, request: web.Request) -> web.Response:
        body: Any = json.decode(await request.read()) if request.can_read_body else None
        match request.method, request.match_info["path"].split("/"):
            case "POST", ["interactions", _, token, "callback"] if token in self.exchanges:
                await self._travel()
                answer = self._callback(request, self.exchanges[token], body)
                await self._travel()
                return answer
            case method, ["webhooks", _, token, *_] if token in self.exchanges:
                exchange = self.exchanges[token]
                if method == "DELETE":
                    return web.Response(status=204)
                edited = (exchange.message or exchange.clicked) if method == "PATCH" else None
                return _reply(self._show(exchange, edited, body))
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _refusal(401)
            case "GET", ["users", "@me"]:
                return _reply(BOT_USER)
            case "GET", [*_, "applications", "@me"]:
                return _reply({
                    "id": APP_ID, "name": "Blackjack", "description": "", "icon": None, "bot_public": True,
                    "bot_require_code_grant": False, "owner": BOT_USER, "verify_key": "0", "flags": 0,
                })  # fmt: skip
            case "GET", ["gateway", *_]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
                url = f"ws://127.0.0.1:{self.port}/ws"
                return _reply({"url": url, "shards": self.shards, "session_start_limit": limit})
            case method, ["applications", _, "commands"]:
                if method == "PUT":
                    self.syncs += 1
                    self.commands = [{**c, "id": str(snowflake()), "application_id": APP_ID} for c in body]
                return _reply(self.commands)
            case "GET", ["applications", _, "emojis"]:
                return _reply({"items": self.emojis})
            case "POST", ["applications", _, "emojis"]:
                self.emojis.append({"id": str(snowflake()), "name": body["name"], "roles": []})
                return _reply(self.emojis[-1], 201)
        return _refusal(404)

    async def _travel(self) -> None:
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)

    def _callback(self, request: web.Request, exchange: Exchange, body: Json) -> web.Response:
        waited = time.perf_counter() - exchange.sent_at
        mishap = exchange.mishaps.pop(0) if exchange.mishaps else None
        if mishap == "drop":
            assert request.transport
            request.transport.abort()
            return web.Response()
        if mishap == 40060 or exchange.latency is not None:
            return _refusal(400, 40060)
        if mishap == 10062 or (waited > DEADLINE_SECONDS and not mishap):
            return _refusal(404, 10062)
        if mishap:
            return _refusal(int(mishap))
        exchange.latency, kind = waited, body["type"]
        answer: Json = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        if kind in (_NEW_MESSAGE, _UPDATE_MESSAGE):
            message = self._show(
                exchange, exchange.clicked if kind == _UPDATE_MESSAGE else None, body["data"]
            )
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": kind, "message": message}
        else:
            exchange.deferred = True
        if kind == _DEFER_MESSAGE:
            exchange.clicked = blank_message(exchange.payload["channel_id"]) | body.get("data", {})
        return _reply(answer)

    def _show(self, exchange: Exchange, edited: Json | None, data: Json) -> Json:
        message = edited or blank_message(exchange.payload["channel_id"])
        message["components"] = data["components"]
        message["flags"] |= data.get("flags") or 0
        exchange.message = message
        exchange.shown.set()
        return message
