"""The CPU that the client spends on starting, and on one request as the history grows.

Run: python -m tests.benchmarks.models
"""

import asyncio
import statistics
import subprocess
import sys
import time

from ctor_desktop.agent.toolbox import built_in_tools
from tests.support.model_client import PROTOCOLS, Talk, results
from tests.support.model_server import Call, Calls, ModelServer

TOOLS = [tool.spec for tool in built_in_tools()]
SIZES = (10, 50, 300)  # calls in the history, each with 2 KB of output
ROUNDS = 9
START = """
import time
from ctor_desktop.models.client import ModelClient
from ctor_desktop.settings import ModelSettings
ModelClient(ModelSettings(provider="other", base_url="http://localhost", protocol="{}"), "")
print(time.process_time())
"""


async def request_costs(protocol):
    server = ModelServer()
    talk, messages, costs = Talk(server.url, protocol), ["hello"], []
    for size in range(1, max(SIZES) + 1):
        server.play(Calls(Call("read_file", path=f"{size}.py"), text="Reading.", reasoning="Let me see. " * 10))
        replied = await talk.reply()
        messages += [replied, *results(replied, "a line of some code\n" * 100)]
        if size in SIZES:
            costs.append(statistics.median([await cost(talk, messages) for _ in range(ROUNDS)]))
    await talk.client.close()
    server.close()
    return costs


async def cost(talk, messages):
    start = time.thread_time()  # the server has threads of its own
    await talk.reply(*messages, tools=TOOLS)
    return time.thread_time() - start


def main():
    for protocol in PROTOCOLS:
        start = float(subprocess.check_output([sys.executable, "-c", START.format(protocol)]))
        costs = asyncio.run(request_costs(protocol))
        each = ", ".join(f"{cost * 1000:.0f} ms at {size} calls" for size, cost in zip(SIZES, costs, strict=True))
        print(f"{protocol}: {start:.2f} s to start; {each}")


if __name__ == "__main__":
    main()
