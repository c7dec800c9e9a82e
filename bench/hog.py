"""One player does the worst that the default limits allow, by each means in turn, while another plays."""

import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import LOOPBACK, Process, running
from stand_in import FIRST_CLOSED, StandIn

HOG = 666
# The other player's rolls are spread over so many accounts, each within the rate limit.
FIRST_OTHER, OTHERS = 10_000, 200
ROLLS = 1_500
BURST = 40


@dataclass
class Hog:
    discord: StandIn

    async def say(self, number: int, text: str, file: str = "") -> asyncio.Future[str]:
        """In the channel of this number, in a server of their own."""
        await self.discord.add_server(100 + number, HOG)
        return await self.discord.ask(100 + number, HOG, text, file, 100 + number)

    async def store_sheets(self, servers: int) -> None:
        """Nearly 5 MB in each."""
        names = [f"Statistic{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
        dice = " ".join(f"die{number}: 1d6{'+1' * 480}\n" for number in range(48))
        rows = [f'{HOG},Sheet{number},{",".join("1" * 25)},"{dice}"' for number in range(100)]
        self.discord.files["sheets.csv"] = "\n".join([f"user,charName,{','.join(names)},dice", *rows]).encode()
        for server in range(servers):
            await (await self.say(server, f"!template stat {', '.join(names)}"))
            reply = await (await self.say(server, "!char import", "sheets.csv"))
            assert "100 sheets" in reply, reply


async def long_rolls(hog: Hog) -> list[asyncio.Future[str]]:
    return [await hog.say(each, "!roll20 1000000d1000000mt") for each in range(BURST)]


async def long_rolls_here(hog: Hog) -> list[asyncio.Future[str]]:
    return [await hog.discord.ask(0, HOG, "!roll20 1000000d1000000mt") for _ in range(BURST)]


async def odds(hog: Hog) -> list[asyncio.Future[str]]:
    return [await hog.say(each, "!odds 100d1000kh50") for each in range(BURST)]


async def patterns(hog: Hog) -> list[asyncio.Future[str]]:
    folded = [{"pattern": "(?i)z" + r"\p{Any}" * 40, "cmd": "1", "regexp": True}]
    large = [{"pattern": rf"z{each}\w{{5}}", "cmd": "1", "regexp": True} for each in range(200)]
    hog.discord.files["macros.json"] = json.dumps(folded + large).encode()
    imports = [await hog.say(each, "!macro import", "macros.json") for each in range(BURST // 2)]
    return imports + [await hog.say(each, "!1d6") for each in range(BURST // 2)]


async def imports(hog: Hog) -> list[asyncio.Future[str]]:
    await hog.store_sheets(1)
    return [await hog.discord.ask(100 + each, HOG, "!char import", "sheets.csv", 100) for each in range(BURST)]


async def changes(hog: Hog) -> list[asyncio.Future[str]]:
    await hog.store_sheets(1)
    return [await hog.discord.ask(100 + each, HOG, f"!char set Statistica={each}", "", 100) for each in range(BURST)]


async def exports(hog: Hog) -> list[asyncio.Future[str]]:
    await hog.store_sheets(9)
    return [await hog.say(each, "!mydata") for each in range(BURST)]


async def refused_messages(hog: Hog) -> list[asyncio.Future[str]]:
    for each in range(20):
        await (await hog.say(0, f"!gm add <@{FIRST_CLOSED + each}>"))
    return [await hog.say(0, "!blind 1d6") for _ in range(BURST)]


MEANS: list[Callable[[Hog], Awaitable[list[asyncio.Future[str]]]]] = [
    long_rolls,
    long_rolls_here,
    odds,
    patterns,
    imports,
    changes,
    exports,
    refused_messages,
]


@asynccontextmanager
async def bot_with(binary: Path, settings: str) -> AsyncIterator[Process]:
    with tempfile.TemporaryDirectory() as name:
        Path(name, "dicegate.toml").write_text(f'state_dir = "."\n{settings}')
        with running([binary, "run", "--config", "dicegate.toml"], Path(name)) as bot:
            yield bot


async def worst_wait(discord: StandIn, is_on: Callable[[], bool]) -> float:
    """The 99th percentile, in milliseconds, of a plain roll every 5 ms."""
    waits: list[float] = []
    while len(waits) < 100 or (len(waits) < ROLLS and is_on()):
        began = time.perf_counter()
        await (await discord.ask(0, FIRST_OTHER + len(waits) % OTHERS, "!1d20+5"))
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(0.005)
    return statistics.quantiles(waits, n=100)[-1] * 1e3


async def jobs_ahead(discord: StandIn, theirs: list[asyncio.Future[str]]) -> int:
    """The most of their jobs that end while a long job of each kind waits."""
    most = 0
    for text in ("!odds 2d6", "!1200d6", "!macro my add axe 1d12"):
        before = sum(each.done() for each in theirs)
        await (await discord.ask(1, FIRST_OTHER, text))
        most = max(most, sum(each.done() for each in theirs) - before)
    return most


async def on_discord(binary: Path, means: Callable[[Hog], Awaitable[list[asyncio.Future[str]]]]) -> None:
    discord = StandIn(2)
    runner = await discord.start()
    async with bot_with(binary, f'[discord]\ntoken = "none"\napi_url = "{discord.url}"\n') as bot:
        await asyncio.wait_for(discord.ready.wait(), 30)
        await worst_wait(discord, lambda: False)
        quiet = await worst_wait(discord, lambda: True)
        theirs = await means(Hog(discord))
        ahead = await jobs_ahead(discord, theirs)
        loud = await worst_wait(discord, lambda: not all(each.done() for each in theirs))
        last = (await asyncio.gather(*theirs))[0]
        print(
            f"{means.__name__.replace('_', ' ')}: a roll waits {loud:.1f} ms, {loud / quiet:.1f} times {quiet:.1f};"
            f" a long job waits for {ahead}; {bot.megabytes('VmHWM'):.0f} MB; {discord.refused} refusals\n  {last[:100]!r}"
        )
    await runner.cleanup()


async def on_irc(binary: Path) -> None:
    """A network that takes two lines a second. They flood a channel, and write in private under forty nicks."""
    done = asyncio.Event()

    async def network(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        replies = -1
        while not done.is_set() and (line := (await reader.readline()).decode().strip()):
            verb, _, rest = line.partition(" ")
            if verb == "USER":
                writer.write(b":irc 001 dicegate :hello\r\n:irc 376 dicegate :end\r\n")
            elif verb == "PING":
                writer.write(f":irc PONG irc :{rest.lstrip(':')}\r\n".encode())
            elif verb == "JOIN":
                writer.write(b":dicegate!d@h JOIN #t\r\n" + b":hog!h@h PRIVMSG #t :!rr 8 30d100\r\n" * 230)
                writer.writelines(f":nick{each}!h@h PRIVMSG dicegate :1d6\r\n".encode() for each in range(40))
            elif verb == "PRIVMSG" and replies < 0:
                await asyncio.sleep(2)
                writer.write(b":tam!t@t PRIVMSG #t :!1d20\r\n:irc PING :mark\r\n")
                replies, began = 0, time.perf_counter()
            elif verb == "PONG":
                replies = 0
            elif "🎲 tam" in line:
                print(f"IRC: a roll waits {time.perf_counter() - began:.1f} s, behind {replies} replies")
                done.set()
            else:
                replies += "🎲" in line

    async with await asyncio.start_server(network, LOOPBACK, 0) as server:
        address = f'server = "{LOOPBACK}"\nport = {server.sockets[0].getsockname()[1]}\ntls = false'
        settings = f'[irc.t]\n{address}\nchannels = ["#t"]\nlines_per_second = 2\nformatting = false\n'
        async with bot_with(binary, settings):
            await asyncio.wait_for(done.wait(), 600)


async def by_each_means(binary: Path) -> None:
    for means in MEANS:
        await on_discord(binary, means)
    await on_irc(binary)
