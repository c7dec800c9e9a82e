"""As much of Discord as a load needs, on loopback: one server, its messages, and the replies to them."""

import asyncio
import json
import time
from collections import defaultdict
from typing import Any

from aiohttp import web

from measure import LOOPBACK

OWNER = 2
FIRST_CHANNEL = 1_000
# A direct message goes to the channel of this number plus its user's. Those from the first closed one on are refused.
PRIVATE = 10**12
FIRST_CLOSED = 5_000_000


class StandIn:
    def __init__(self, channels: int) -> None:
        self.channels = channels
        self.url = ""
        # How long it takes over each reply.
        self.delay = 0.0
        self.sent = 0
        self.answered = 0
        self.out_of_order = 0
        self.waits: list[float] = []
        self.last_reply = ""
        self.ready = asyncio.Event()
        self.progress = asyncio.Event()
        # What the bot may fetch, by name.
        self.files: dict[str, bytes] = {}
        self.refused = 0
        self._awaited: dict[int, asyncio.Future[str]] = {}
        self._sequence = 0
        self._socket = web.WebSocketResponse()
        self._latest: defaultdict[str, int] = defaultdict(int)
        self._watched: dict[int, float] = {}

    async def start(self) -> web.AppRunner:
        application = web.Application(client_max_size=10_000_000)
        application.router.add_get("/files/{name}", self._file)
        application.router.add_get("/api/v10/guilds/{server}/members/{user}", self._member)
        application.router.add_post("/api/v10/users/@me/channels", self._private_channel)
        application.router.add_get("/api/v10/gateway/bot", self._address)
        application.router.add_post("/api/v10/channels/{channel}/messages", self._reply)
        application.router.add_get("/", self._gateway)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, LOOPBACK, 0, backlog=4_096).start()
        self.url = f"http://{LOOPBACK}:{runner.addresses[0][1]}"
        return runner

    async def say(self, channel: int, player: int, text: str, *, timed: bool = False) -> None:
        self.sent += 1
        if timed:
            self._watched[self.sent] = time.perf_counter()
        author = {"id": str(player), "username": "player"}
        place = {"guild_id": "1", "channel_id": str(FIRST_CHANNEL + channel)}
        await self._event("MESSAGE_CREATE", {"id": str(self.sent), "author": author, "content": text} | place)

    async def ask(self, channel: int, player: int, text: str, file: str = "", server: int = 1) -> asyncio.Future[str]:
        """Says something, in a server that the player owns unless it is the first. It gives the reply to come."""
        self.sent += 1
        number, author = self.sent, {"id": str(player), "username": "player"}
        reply = self._awaited[number] = asyncio.get_running_loop().create_future()
        place = {"guild_id": str(server), "channel_id": str(FIRST_CHANNEL + channel)}
        files = [{"filename": file, "url": f"{self.url}/files/{file}"}] if file else []
        message = {"id": str(number), "author": author, "content": text, "attachments": files}
        await self._event("MESSAGE_CREATE", message | place)
        return reply

    async def add_server(self, server: int, owner: int) -> None:
        await self._event("GUILD_CREATE", {"id": str(server), "owner_id": str(owner)})

    async def wait_until_behind_by(self, most: int) -> None:
        """Fails when nothing has come for ten seconds, which means that a reply was lost."""
        while self.sent - self.answered > most:
            self.progress.clear()
            async with asyncio.timeout(10):
                await self.progress.wait()

    async def _event(self, kind: str, data: object) -> None:
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": kind, "s": self._sequence, "d": data})

    async def _file(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[request.match_info["name"]])

    async def _member(self, request: web.Request) -> web.Response:
        return web.json_response({"user": {"id": request.match_info["user"], "username": "player"}, "roles": []})

    async def _private_channel(self, request: web.Request) -> web.Response:
        return web.json_response({"id": str(PRIVATE + int((await request.json())["recipient_id"])), "type": 1})

    async def _address(self, _: web.Request) -> web.Response:
        return web.json_response({"url": self.url.replace("http", "ws")})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        await self._socket.prepare(request)
        await self._socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for message in self._socket:
            match message.json()["op"]:
                case 1:
                    await self._socket.send_json({"op": 11})
                case 2:
                    channels = [{"id": str(FIRST_CHANNEL + each), "type": 0} for each in range(self.channels)]
                    await self._event("READY", {"user": {"id": "9"}})
                    await self._event("GUILD_CREATE", {"id": "1", "owner_id": str(OWNER), "channels": channels})
                    self.ready.set()
        return self._socket

    async def _with_a_file(self, request: web.Request) -> Any:
        part = (await request.post())["payload_json"]
        return json.loads(part.file.read() if isinstance(part, web.FileField) else part)

    async def _reply(self, request: web.Request) -> web.Response:
        channel = request.match_info["channel"]
        if int(channel) >= PRIVATE:
            await request.read()
            is_closed = int(channel) >= PRIVATE + FIRST_CLOSED
            self.refused += is_closed
            return web.json_response({"code": 50_007}, status=403) if is_closed else web.json_response({})
        body = await request.json() if request.content_type == "application/json" else await self._with_a_file(request)
        # The bot gives a reply the id of its message as a nonce.
        number, self.last_reply = int(body["nonce"].split("-")[0]), body["content"]
        if number in self._awaited:
            self._awaited.pop(number).set_result(self.last_reply)
        self.out_of_order += number <= self._latest[channel]
        self._latest[channel] = number
        if number in self._watched:
            self.waits.append(time.perf_counter() - self._watched.pop(number))
        if self.delay:
            await asyncio.sleep(self.delay)
        self.answered += 1
        self.progress.set()
        return web.Response(body=b"{}", content_type="application/json")
