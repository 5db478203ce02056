"""The gateway and the REST API."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from email.utils import formatdate
from fnmatch import fnmatch
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from aiohttp import WSMsgType, web
from msgspec import json

from tools.loopback.application import ENTRY_POINT, Portal, registered, untranslated
from tools.loopback.events import (
    APP_ID,
    BOT_USER,
    EPHEMERAL,
    SUBMIT,
    TYPING,
    Exchange,
    Member,
    Message,
    Option,
    blank_message,
    command_data,
    interaction,
    snowflake,
    submit_data,
)
from tools.loopback.screen import Json

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.loopback.not-a-real-token"
DEADLINE_SECONDS = 3.0
_NEW_MESSAGE, _DEFER_MESSAGE, _UPDATE_MESSAGE, _SUGGEST, _MODAL = 4, 5, 7, 8, 9
_HEARTBEAT, _IDENTIFY, _RESUME = 1, 2, 6


def _reply(body: object, status: int = 200, **headers: str) -> web.Response:
    # discord.py rejects a Content-Type that carries a charset.
    return web.Response(
        body=json.encode(body), status=status, content_type="application/json", headers=headers
    )


def _refusal(status: int, code: int = 0) -> web.Response:
    return _reply({"code": code, "message": "Refused", "retry_after": 0.05}, status, Via="1.1 loopback")


def _hang_up(request: web.Request) -> web.Response:
    assert request.transport
    request.transport.abort()
    return web.Response()


class Session(NamedTuple):
    shard: int
    shard_count: int


class Identify(NamedTuple):
    shard: int
    at: float  # By time.monotonic().


@dataclass
class Refusing:
    """A refusal that a test has set up. Set `times` to 0 to lift it."""

    method: str
    path: str
    status: int
    code: int
    times: float
    hits: int = 0


@dataclass
class GlobalLimit:
    """A global rate limit that a test has set up. It starts with the first request that matches."""

    method: str
    path: str
    seconds: float
    ends_at: float | None = None  # By time.monotonic(). None until it has started.


class Discord:
    """Serves any number of bot processes, and acts as their members."""

    def __init__(self, shards: int = 1) -> None:
        self.port = 0
        # What a test may set.
        self.shards = shards  # The number that Discord recommends.
        self.portal = Portal()
        self.round_trip = 0.0  # Seconds that each request takes.
        self.ahead = 0.0  # Seconds by which Discord's clock leads this machine's.
        self.hangs_up = False  # Whether each request's connection is cut, with no answer.
        self.close_code: int | None = None  # The gateway's answer to every identify and resume.
        self.start_limit = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        # What the bot has done.
        self.requests = self.syncs = self.resumes = 0
        self.identifies: list[Identify] = []
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.posts: list[Message] = []
        self.exchanges: dict[str, Exchange] = {}
        # By id. The references are weak, so that a benchmark frees a message by dropping its exchanges.
        self.messages: WeakValueDictionary[str, Message] = WeakValueDictionary()
        self.sessions: dict[web.WebSocketResponse, Session] = {}
        self.sockets: dict[int, web.WebSocketResponse] = {}  # The newest session of each shard.
        self._refusals: list[Refusing] = []
        self._global_limit: GlobalLimit | None = None
        self._transports: list[asyncio.Transport] = []  # The gateway's.
        self._sequence = itertools.count(1)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Discord"]:
        app = web.Application(client_max_size=10 * 2**20)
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

    def refuse(
        self, method: str, path: str, status: int, code: int = 0, times: float = float("inf")
    ) -> Refusing:
        """Refuses the requests that match, as in `refuse("POST", "channels/*/messages", 403, 50013)`."""
        self._refusals.append(Refusing(method, path, status, code, times))
        return self._refusals[-1]

    def limit_globally(self, method: str, path: str, seconds: float) -> GlobalLimit:
        """From the next request that matches, answers all that carry the bot's token with a global 429."""
        self._global_limit = GlobalLimit(method, path, seconds)
        return self._global_limit

    def deafen_gateway(self) -> None:
        """The open gateway connections read nothing more, as when the network drops their packets."""
        for transport in self._transports:
            transport.pause_reading()

    def turn_on_activities(self) -> None:
        self.commands.append(registered(ENTRY_POINT, self.portal))

    # What members do. An event that is built now and sent later can be stale, or doubled.

    def slash_event(self, member: Member, name: str, /, **options: Option) -> Exchange:
        """`name` may hold a subcommand, as in "manage ban"."""
        return interaction(member, command_data(member, name, options), ahead=self.ahead)

    def click_event(self, member: Member, on: Exchange | Message, label: str) -> Exchange:
        data = {"custom_id": on.screen.buttons[label], "component_type": 2}
        return interaction(member, data, on.message if isinstance(on, Exchange) else on, ahead=self.ahead)

    def submit_event(self, member: Member, opened: Exchange, *typed: str) -> Exchange:
        """Fills in the modal that `opened` was answered with."""
        assert opened.modal, "No modal was opened."
        return interaction(member, submit_data(opened.modal, iter(typed)), opened.clicked, SUBMIT, self.ahead)

    async def slash(self, member: Member, name: str, /, **options: Option) -> Exchange:
        return await self.send(self.slash_event(member, name, **options))

    async def click(self, member: Member, on: Exchange | Message, label: str) -> Exchange:
        return await self.send(self.click_event(member, on, label))

    async def submit(self, member: Member, opened: Exchange, *typed: str) -> Exchange:
        return await self.send(self.submit_event(member, opened, *typed))

    async def suggest(
        self, member: Member, name: str, option: str, typed: str, /, **others: Option
    ) -> list[Json]:
        """The choices, each a name and a value, that the bot offers while an option is being typed."""
        data = command_data(member, name, others | {option: typed}, focused=option)
        exchange = await self.send(interaction(member, data, None, TYPING, self.ahead))
        assert exchange.suggestions is not None, "The bot suggested nothing in time."
        return exchange.suggestions

    async def send(self, exchange: Exchange, times: int = 1, patience: float = 20) -> Exchange:
        """Sends it to every session on its shard. Returns once an answer is shown, or no longer can be."""
        self.exchanges[exchange.payload["token"]] = exchange
        exchange.sent_at = time.perf_counter()
        server = int(exchange.payload.get("guild_id", 0)) >> 22
        holders = [socket for socket, (shard, count) in self.sessions.items() if server % count == shard]
        for socket in holders * times:
            await self.dispatch(socket, "INTERACTION_CREATE", exchange.payload)
        for seconds in (DEADLINE_SECONDS, patience):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await exchange.shown.wait()
            if not exchange.deferred:
                break
        return exchange

    # Gateway

    async def dispatch(self, socket: web.WebSocketResponse, name: str, data: Json) -> None:
        """Sends any gateway event."""
        with suppress(ConnectionError):
            await socket.send_str(
                json.encode({"op": 0, "t": name, "s": next(self._sequence), "d": data}).decode()
            )

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            if request.transport:
                self._transports.append(request.transport)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = json.decode(frame.data)
                if sent["op"] == _HEARTBEAT:
                    await socket.send_json({"op": 11})
                elif sent["op"] in (_IDENTIFY, _RESUME):
                    await self._admit(socket, sent["d"], resuming=sent["op"] == _RESUME)
        self.sessions.pop(socket, None)
        return socket

    async def _admit(self, socket: web.WebSocketResponse, sent: Json, resuming: bool) -> None:
        session = Session(*(json.decode(sent["session_id"]) if resuming else sent.get("shard", (0, 1))))
        if resuming:
            self.resumes += 1
        else:
            self.identifies.append(Identify(session.shard, time.monotonic()))
            self.start_limit["remaining"] -= 1
        if self.close_code:
            await socket.close(code=self.close_code)
            return
        await self.dispatch(socket, "RESUMED" if resuming else "READY", {
            "v": 10, "user": BOT_USER, "guilds": [], "session_id": json.encode(session).decode(),
            "shard": session, "resume_gateway_url": f"ws://127.0.0.1:{self.port}/ws",
            "application": {"id": APP_ID, "flags": 0},
        })  # fmt: skip
        self.sessions[socket] = session
        self.sockets[session.shard] = socket

    # REST

    async def _rest(self, request: web.Request) -> web.Response:
        self.requests += 1
        if self.hangs_up:
            return _hang_up(request)
        body, files = await _read(request)
        await self._travel()
        answer = self._globally_limited(request)
        if answer is None:
            answer = self._injected(request)
        if answer is None:
            answer = self._route(request, body, files)
        await self._travel()
        answer.headers["Date"] = formatdate(time.time() + self.ahead, usegmt=True)
        return answer

    async def _travel(self) -> None:
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)

    def _globally_limited(self, request: web.Request) -> web.Response | None:
        limit, now = self._global_limit, time.monotonic()
        if limit is None or "Authorization" not in request.headers:
            return None
        if limit.ends_at is None and _matches(request, limit):
            limit.ends_at = now + limit.seconds
        if limit.ends_at is None or now >= limit.ends_at:
            return None
        body = {"message": "You are being rate limited.", "retry_after": limit.ends_at - now, "global": True}
        return _reply(body, 429, Via="1.1 loopback")

    def _injected(self, request: web.Request) -> web.Response | None:
        for rule in self._refusals:
            if rule.hits < rule.times and _matches(request, rule):
                rule.hits += 1
                return _refusal(rule.status, rule.code)
        return None

    def _route(self, request: web.Request, body: Any, files: dict[str, bytes]) -> web.Response:
        match request.method, request.match_info["path"].split("/"):
            case "POST", ["interactions", _, token, "callback"] if token in self.exchanges:
                self.exchanges[token].files |= files
                return self._callback(request, self.exchanges[token], body)
            case method, ["webhooks", _, token, *rest] if token in self.exchanges:
                self.exchanges[token].files |= files
                return self._webhook(method, self.exchanges[token], rest[-1] if rest else None, body)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _refusal(401)
            case "POST", ["channels", channel, "messages"]:
                return _reply(self._post(channel, body))
            case "GET" | "PATCH", ["channels", _, "messages", number]:
                message = self.messages.get(number)
                if message is None or message["flags"] & EPHEMERAL:
                    return _refusal(404, 10008)
                return _reply(self._write(message, body or {}))
            case "GET", ["users", "@me"]:
                return _reply(BOT_USER)
            case "GET", [*_, "applications", "@me"]:
                return _reply(self.portal.application())
            case "GET", ["gateway", *_]:
                url = f"ws://127.0.0.1:{self.port}/ws"
                return _reply({"url": url, "shards": self.shards, "session_start_limit": self.start_limit})
            case "GET", ["applications", _, "commands"]:
                whole = request.query.get("with_localizations") == "true"
                return _reply(self.commands if whole else untranslated(self.commands))
            case "PUT", ["applications", _, "commands"]:
                return self._overwrite_commands(body)
            case "GET", ["applications", _, "emojis"]:
                return _reply({"items": self.emojis})
            case "POST", ["applications", _, "emojis"]:
                if any(emoji["name"] == body["name"] for emoji in self.emojis):
                    return _refusal(400, 50035)
                self.emojis.append({"id": str(snowflake()), "name": body["name"], "roles": []})
                return _reply(self.emojis[-1], 201)
        return _refusal(404)

    def _overwrite_commands(self, commands: list[Json]) -> web.Response:
        if ENTRY_POINT["type"] in {old["type"] for old in self.commands} - {new["type"] for new in commands}:
            return _refusal(400, 50240)
        asked = {kind for command in commands for kind in command.get("integration_types") or []}
        if not asked.issubset(self.portal.install_types):
            return _refusal(400, 50035)
        self.syncs += 1
        self.commands = [registered(command, self.portal) for command in commands]
        return _reply(self.commands)

    def _callback(self, request: web.Request, exchange: Exchange, body: Json) -> web.Response:
        waited = time.perf_counter() - exchange.sent_at
        mishap = exchange.mishaps.pop(0) if exchange.mishaps else None
        if mishap == "drop":
            return _hang_up(request)
        if mishap == 40060 or exchange.latency is not None:
            return _refusal(400, 40060)
        if mishap == 10062 or (waited > DEADLINE_SECONDS and not mishap):
            return _refusal(404, 10062)
        if mishap:
            return _refusal(int(mishap))
        exchange.latency = waited
        kind, data = body["type"], body.get("data") or {}
        message = None
        if kind == _NEW_MESSAGE:
            message = self._show(exchange, self._new_reply(exchange), data)
        elif kind == _UPDATE_MESSAGE:
            assert exchange.clicked
            message = self._show(exchange, exchange.clicked, data)
        elif kind == _MODAL:
            exchange.modal = data
            exchange.shown.set()
        elif kind == _SUGGEST:
            exchange.suggestions = data["choices"]
            exchange.shown.set()
        else:
            exchange.deferred = True
            if kind == _DEFER_MESSAGE:
                message = self._write(self._new_reply(exchange), data)
        answer: Json = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        if message:
            answer["interaction"]["response_message_id"] = message["id"]
            answer["interaction"]["response_message_ephemeral"] = bool(message["flags"] & EPHEMERAL)
            if not exchange.deferred:
                answer["resource"] = {"type": kind, "message": message}
        exchange.original = message or exchange.clicked
        return _reply(answer)

    def _webhook(self, method: str, exchange: Exchange, which: str | None, body: Json | None) -> web.Response:
        """A follow-up, or a request about a message of this interaction."""
        if exchange.latency is None:
            return _refusal(404, 10015)
        if which is None:
            return _reply(self._show(exchange, self._new_reply(exchange), body or {}))
        message = exchange.original if which == "@original" else self.messages.get(which)
        if message is None or message["id"] not in self.messages:
            return _refusal(404, 10008)
        if method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        return _reply(self._show(exchange, message, body) if body else message)

    def _post(self, channel: str, body: Json) -> Message:
        nonce = body.get("nonce")
        if body.get("enforce_nonce"):
            for post in self.posts:
                if post["nonce"] == nonce:
                    return post
        post = self._write(blank_message(channel, self.ahead), body)
        post.update(type=0, nonce=nonce)
        self.posts.append(post)
        return post

    def _new_reply(self, exchange: Exchange) -> Message:
        message = blank_message(exchange.channel, self.ahead)
        if exchange.forced_private:
            message["flags"] = EPHEMERAL
        return message

    def _show(self, exchange: Exchange, message: Message, data: Json) -> Message:
        exchange.message = self._write(message, data)
        exchange.shown.set()
        return message

    def _write(self, message: Message, data: Json) -> Message:
        for key in ("content", "components"):
            if data.get(key) is not None:
                message[key] = data[key]
        message.allowed_mentions = data.get("allowed_mentions")
        if message["id"] not in self.messages:
            message.pinged = [int(user) for user in (message.allowed_mentions or {}).get("users", [])]
        message["flags"] |= data.get("flags") or 0
        self.messages[message["id"]] = message
        return message


def _matches(request: web.Request, rule: Refusing | GlobalLimit) -> bool:
    return rule.method == request.method and fnmatch(request.match_info["path"], rule.path)


async def _read(request: web.Request) -> tuple[Any, dict[str, bytes]]:
    """A request's JSON, and its files by name."""
    if not request.can_read_body:
        return None, {}
    if request.content_type != "multipart/form-data":
        return json.decode(await request.read()), {}
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    return json.decode(str(form["payload_json"])), files
