"""The CPU that the client spends on starting, and on one request as the history grows."""

import asyncio
import statistics
import subprocess
import sys
import time

from ctor_desktop.session.builtin_tools import built_in_tools
from tests.benchmarks.rows import Figure, ms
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


def protocols():
    """The CPU of the model's client alone, with the built-in tools and 2 KB of output for each call in the history.
    Medians of nine. Starting is the import of pydantic-ai and the provider's SDK, which the window does in the
    background.
    """
    for protocol in PROTOCOLS:
        start = float(subprocess.check_output([sys.executable, "-c", START.format(protocol)]))
        costs = ", ".join(map(ms, asyncio.run(request_costs(protocol))))
        yield Figure(f"`{protocol}`: starting; a request after 10, 50 and 300 calls", f"{ms(start)}; {costs}")
