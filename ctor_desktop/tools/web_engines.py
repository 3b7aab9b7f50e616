"""Asks one public search engine, with no key."""

from ddgs import DDGS
from ddgs.engines import ENGINES
from ddgs.exceptions import DDGSException

from ctor_desktop.tools.tool import ToolError
from ctor_desktop.tools.web_hosts import system_proxy


def search(engine: str, host: str, query: str, count: int) -> list[tuple[str, str, str]]:
    """Return the title, URL and summary of each hit. It blocks, and raises ToolError if the engine fails."""
    if engine not in ENGINES["text"]:  # the library would turn to all of its other hosts
        raise ToolError("the installed search library no longer offers it")
    try:
        found = DDGS(system_proxy("https", host), timeout=10).text(query, backend=engine, max_results=count)
    except DDGSException as error:
        raise ToolError(str(error)[:200]) from None
    return [(hit["title"], hit["href"], hit["body"]) for hit in found]
