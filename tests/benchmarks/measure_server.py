"""Puts `rb serve` under load: python tests/benchmarks/measure_server.py [--model BUNDLE]

The load comes from this process, on the same cores. Each connection sends its next request as soon
as it has an answer. Every request has its own bowl and allergy, and every fourth its own pantry.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from recipebowl import RecipeBowl

SECONDS = 10


def requests(count):
    rb, draw = RecipeBowl(), random.Random(0)
    common = [food.name for food in sorted(rb.foods, key=lambda food: -food.popularity)[:300]]
    for number in range(count):
        fields = {"foods": draw.sample(common, draw.randint(1, 6))}
        fields["avoid"] = draw.choice(rb.allergens[:8])
        if number % 4 == 0:
            fields["pantry"] = draw.sample(common, 15)
        body = json.dumps(fields).encode()
        head = b"POST /recommend HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        yield head % len(body) + body


async def keep_asking(port, asked, until, times):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while (start := time.perf_counter()) < until:
        writer.write(random.choice(asked))
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        times.append(time.perf_counter() - start)
    writer.close()


async def load(port, asked, connections, seconds):
    times, until = [], time.perf_counter() + seconds
    await asyncio.gather(*(keep_asking(port, asked, until, times) for _ in range(connections)))
    return len(times) / seconds, *np.percentile(times, [50, 99]) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    model = ["--model", chosen] if (chosen := parser.parse_args().model) else []
    command = [Path(sys.executable).with_name("rb"), "serve", "--port", "0", "--workers", "2"]
    command += ["--no-cookbook", "--json", *model]
    asked = list(requests(4000))
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port
            time.sleep(3)  # both workers should be up, or one takes every connection
            asyncio.run(load(port, asked, 8, 2))
            for connections in (1, 4, 8, 32):
                figures = asyncio.run(load(port, asked, connections, SECONDS))
                print(
                    connections,
                    "connections: {:,.0f} a second, {:.1f} ms ({:.1f})".format(*figures),
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
