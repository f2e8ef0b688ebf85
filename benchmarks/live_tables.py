"""Thirty tables and two hundred spectators beside a ladder: `python -m benchmarks.live_tables`.

Each table has two guests, who take two and a half seconds a move, and two copies of
`house/textbook`. A spectator asks as often as the table's page does.
"""

import asyncio
import json
import random
import re
import sys
import time
from statistics import fmean, median, quantiles

from .scale import new_server, within

TABLES, SPECTATORS, SECONDS = 30, 200, 40
THINKING_SECONDS, WATCHING_SECONDS = 2.5, 5
SEATS = {"N": "invite", "E": "house/textbook", "S": "me", "W": "house/textbook"}


class Client:
    """One connection. httpx would take more of the two cores than the server does."""

    def __init__(self, server, token=None):
        self.port, self.streams = server.port, None
        self.headers = "Host: localhost\r\nContent-Type: application/json\r\n"
        self.headers += f"Authorization: Token {token}\r\n" if token else ""

    async def ask(self, path, body=""):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{start}{self.headers}\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))


async def guest(server, token, table, sent, delays):
    """`sent` has the moment at which each guest sent each of its moves."""
    client, route, turn = Client(server, token), f"/api/v1/tables/{table}/", -1
    while True:
        view = json.loads(await client.ask(f"{route}view/?wait=20&after={turn}"))
        for made in range(max(turn, 0), turn := view["turn"]):
            if sent.get(made, (token,))[0] != token:
                delays.append(time.perf_counter() - sent[made][1])
        if legal := view["legal_moves"]:
            await asyncio.sleep(THINKING_SECONDS * random.uniform(0.5, 1.5))
            sent[turn] = token, time.perf_counter()
            move = {"turn": turn, "move": legal[3 * (view["phase"] == "bid")]}
            await client.ask(f"{route}moves/", json.dumps(move))
            turn += 1


async def spectator(server, table):
    client, count = Client(server), ""
    await asyncio.sleep(WATCHING_SECONDS * random.random())
    while True:
        count = json.loads(await client.ask(f"/tables/{table}/news/{count}"))["count"]
        await asyncio.sleep(WATCHING_SECONDS)


async def pages_and_ladder(server):
    """The median time of the standings, and the ladder's matches a minute."""
    client, times, before = Client(server), [], len(server.log())
    started = time.perf_counter()
    while (asked := time.perf_counter()) < started + SECONDS:
        await client.ask("/ladders/open/")
        times.append(time.perf_counter() - asked)
        await asyncio.sleep(0.5)
    # Each worker's first match began earlier.
    seconds = list(map(float, re.findall(r", in ([0-9.]+) s", server.log()[before:])))[2:]
    return median(times), 2 * 60 / fmean(seconds)


def megabytes(server):
    processes = server.process.children(recursive=True)
    return sum(each.memory_full_info().pss for each in processes) / 2**20


async def measure(server, tokens):
    before, delays, tasks = megabytes(server), [], []
    for n in range(TABLES):
        host, friend, sent = tokens[2 * n], tokens[2 * n + 1], {}
        table = server.request("POST", "tables/", host, json={"seats": SEATS}).json()
        joining = {"invitation": table["invitation"].split("/")[-2]}
        server.request("POST", f"tables/{table['id']}/join/", friend, json=joining)
        tasks += [guest(server, token, table["id"], sent, delays) for token in (host, friend)]
        tasks += [spectator(server, table["id"]) for _ in range(n, SPECTATORS, TABLES)]
    # Two more for the job's own bubblewrap, and three for each bot.
    server.wait_for("the bots", lambda: len(server.process.children(recursive=True)) > 9 * TABLES)
    await asyncio.sleep(5)
    each = (megabytes(server) - before) / TABLES
    within(server, "queue", 100, 32)
    idle_page, idle_rate = await pages_and_ladder(server)
    running = list(map(asyncio.create_task, tasks))
    await asyncio.sleep(5)
    delays.clear()
    page, rate = await pages_and_ladder(server)
    for task in running:
        assert task.cancel(), task.exception()
    usual, slow = (1000 * each for each in (median(delays), quantiles(delays, n=20)[-1]))
    print(f"Of {len(delays)} moves, half took {usual:.0f} ms to arrive, and 95% {slow:.0f} ms.")
    print(f"The standings took {1000 * page:.0f} ms: {page / idle_page:.2f} times that before.")
    print(f"The ladder kept {rate / idle_rate:.0%} of its {idle_rate:.0f} matches a minute.")
    print(f"A table with two bots takes {each:.0f} MB.")


if __name__ == "__main__":
    with new_server("--postgres" in sys.argv) as server:
        server.env["ARENA_WEB_PROCESSES"] = "2"
        server.admin("ladder", "open", "--pause")
        tokens = within(server, "add_people", 2 * TABLES)
        with server:
            server.wait_for("the workers", lambda: "is ready" in server.log())
            time.sleep(3)
            asyncio.run(measure(server, tokens))
