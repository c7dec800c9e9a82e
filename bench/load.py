#!/usr/bin/env python3
"""Loads a dicegate of its own through a stand-in for Discord, to size a machine. Linux only.

    pip install aiohttp
    bench/load.py target/release/dicegate channels --channels 1000 10000

It takes no address: the bot, its store and the stand-in are all started here, on loopback.
"""

import argparse
import asyncio
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from hog import by_each_means
from measure import LOOPBACK, Process, free_port, running
from stand_in import FIRST_CHANNEL, OWNER, StandIn

IN_FLIGHT = 200
FIRST_PLAYER = 1_000_000
# The most dice that are rolled on the threads that serve the platforms, where they delay others most.
HEAVY_ROLL = "!1000d6s"


@dataclass
class Table:
    discord: StandIn
    bot: Process
    folder: Path
    metrics: str

    async def play(self, commands: int) -> str:
        """Rolls in each channel in turn, as fast as the answers come, and tells how that went."""
        discord, began, spent = self.discord, time.perf_counter(), self.bot.seconds()
        for count in range(commands):
            channel = count % discord.channels
            await discord.say(channel, FIRST_PLAYER + channel, "!1d20+5" if channel % 10 else "!sword")
            await discord.wait_until_behind_by(IN_FLIGHT)
        await discord.wait_until_behind_by(0)
        rate, cost = commands / (time.perf_counter() - began), (self.bot.seconds() - spent) / commands * 1e6
        return f"{rate:,.0f} replies a second, {cost:.0f} µs of processor each, {self.bot.megabytes():.0f} MB"

    async def metric(self, name: str) -> float:
        async with aiohttp.ClientSession() as session, session.get(self.metrics) as response:
            lines = (await response.text()).splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


@asynccontextmanager
async def table_of(binary: Path, channels: int) -> AsyncIterator[Table]:
    """A bot with history on, a macro in every tenth channel, and each channel heard from once."""
    discord, address = StandIn(channels), f"{LOOPBACK}:{free_port()}"
    runner = await discord.start()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "dicegate.toml").write_text(
            f'state_dir = "."\nmetrics.listen = "{address}"\nlimits.user_commands_per_minute = 0\n'
            f'[discord]\ntoken = "none"\napi_url = "{discord.url}"\n'
        )
        with running([binary, "run", "--config", "dicegate.toml"], folder) as bot:
            await asyncio.wait_for(discord.ready.wait(), 30)
            table = Table(discord, bot, folder, f"http://{address}/metrics")
            for channel in range(0, channels, 10):
                await discord.say(channel, OWNER, "!macro add sword 1d8+3")
                await discord.wait_until_behind_by(0)
            await table.play(channels)
            yield table
            lost, errors = await table.metric("dicegate_history_lost"), await table.metric("dicegate_store_errors")
            print(f"  at most {bot.megabytes('VmHWM'):.0f} MB; {lost:.0f} rolls missing from the history")
    await runner.cleanup()
    if discord.out_of_order or errors:
        sys.exit(f"{discord.out_of_order} replies were out of order, and the store failed {errors:.0f} times")


async def throughput(binary: Path, channels: int, commands: int) -> None:
    async with table_of(binary, channels) as table:
        print(f"{channels:,} channels: {await table.play(commands)}")


async def soak(binary: Path, channels: int, commands: int) -> None:
    async with table_of(binary, channels) as table:
        for tenth in range(1, 11):
            played, own = await table.play(commands // 10), table.bot.megabytes("RssAnon")
            print(f"after {commands * tenth // 10:,}: {played}, of which {own:.1f} are not pages of files")


async def overload(binary: Path, seconds: int) -> None:
    """Fifty channels are sent twice what they can carry: first for slow replies, then for want of processor."""
    for cause, delay, roll in (("slow replies", 0.05, "!1d20+5"), ("heavy rolls", 0.0, HEAVY_ROLL)):
        async with table_of(binary, 51) as table:
            table.discord.delay = delay
            carried = await capacity(table, roll)
            print(f"{cause}: it carries {carried:,.0f} a second, and is sent twice that")
            await flood(table, roll, 2 * carried, seconds)


async def capacity(table: Table, roll: str) -> float:
    discord, began, commands = table.discord, time.perf_counter(), 5_000
    for count in range(commands):
        await discord.say(1 + count % 50, FIRST_PLAYER + count % 50, roll)
        await discord.wait_until_behind_by(IN_FLIGHT)
    await discord.wait_until_behind_by(0)
    return commands / (time.perf_counter() - began)


async def flood(table: Table, roll: str, rate: float, seconds: int) -> None:
    """Channel 0 is the quiet one, with a roll each second."""
    discord, began, sent = table.discord, time.perf_counter(), 0
    for tick in range(1, seconds * 40 + 1):
        while sent < rate * tick / 40:
            await discord.say(1 + sent % 50, FIRST_PLAYER + sent % 50, roll)
            sent += 1
        if tick % 40 == 0:
            await discord.say(0, OWNER, "!sword", timed=True)
        if tick % 800 == 0:
            shed, queued = await table.metric("dicegate_messages_shed"), await table.metric("dicegate_queue_depth")
            print(f"  {tick // 40} s: {queued:,.0f} queued, {shed:,.0f} shed, {table.bot.megabytes():.0f} MB")
        await asyncio.sleep(began + tick / 40 - time.perf_counter())
    await asyncio.sleep(1)
    print(f"  the quiet channel: {len(discord.waits)} of {seconds} answered, within {max(discord.waits):.3f} s")


async def history(binary: Path, rolls: int, commands: int) -> None:
    """The past rolls are 1,000 to a channel."""
    async with table_of(binary, 1_000) as table:
        start, discord = int(time.time() * 1e6) - 10**9, table.discord
        rows = (
            (f"discord:1/{FIRST_CHANNEL + each // 1_000}", start + each, f"discord:{each % 5_000}")
            for each in range(rolls)
        )
        await asyncio.sleep(2)
        with closing(sqlite3.connect(table.folder / "dicegate.db")) as store:
            insert = "INSERT INTO rolls VALUES (?, ?, ?, 'player', '1d6 [3] = 3', 1, 0, 0, 0, 0, 0, '6:3:1 ')"
            store.executemany(insert, rows)
            store.commit()
        print(f"{rolls:,} past rolls: {await table.play(commands)}")
        for command in ("!history", "!stats"):
            discord.waits.clear()
            for channel in range(20):
                await discord.say(channel, OWNER, command, timed=True)
                await discord.wait_until_behind_by(0)
            print(f"  {command}: {statistics.median(discord.waits) * 1e3:.1f} ms")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dicegate", type=Path)
    parser.add_argument("load", choices=["channels", "soak", "overload", "history", "hog"])
    parser.add_argument("--channels", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--commands", type=int, help="50,000 by default, and a million in a soak")
    asked = parser.parse_args()
    binary = asked.dicegate.resolve()
    match asked.load:
        case "channels":
            for channels in asked.channels:
                await throughput(binary, channels, asked.commands or 50_000)
        case "soak":
            await soak(binary, asked.channels[-1], asked.commands or 1_000_000)
        case "hog":
            await by_each_means(binary)
        case "overload":
            await overload(binary, 120)
        case _:
            for rolls in (100_000, 1_000_000):
                await history(binary, rolls, asked.commands or 20_000)


if __name__ == "__main__":
    asyncio.run(main())
