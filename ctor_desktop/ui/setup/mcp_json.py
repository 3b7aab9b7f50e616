"""`mcpServers` as text, in the forms that people copy from a server's README or from another app."""

import json
from typing import Any

from pydantic import ValidationError

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.store.json_faults import json_fault
from ctor_desktop.store.settings_file import unique_keys
from ctor_desktop.ui.setup.sections import InvalidEdit


def servers_text(servers: dict[str, McpServer]) -> str:
    if not servers:
        return ""
    entries = {name: server.model_dump(mode="json", exclude_defaults=True) for name, server in servers.items()}
    return json.dumps({"mcpServers": entries}, indent=2, ensure_ascii=False)


def read_servers(text: str) -> dict[str, McpServer]:
    """Read servers from a whole file, bare entries, or one file pasted after another. Raises `InvalidEdit`."""
    servers: dict[str, McpServer] = {}
    for document in _documents(text):
        for name, entry in _entries(document).items():
            if name in servers:
                raise InvalidEdit(tr("There are two MCP servers named “{name}”. Remove or rename one.", name=name))
            servers[name] = _server(name, entry)
    return servers


def _documents(text: str) -> list[Any]:
    """The JSON values that follow one another in the text."""
    decoder, documents, rest = json.JSONDecoder(object_pairs_hook=unique_keys), [], text.lstrip()
    while rest:
        start = len(text) - len(rest)
        if rest.startswith('"'):  # entries without their braces
            text = text[:start] + "{" + rest.rstrip().removesuffix(",") + "}"
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line, column, cause = json_fault(error)
            raise InvalidEdit(
                tr("MCP servers, line {line}, column {column}: {cause}.", line=line, column=column, cause=cause)
            ) from None
        except (ValueError, RecursionError) as error:
            raise InvalidEdit(tr("MCP servers: {error}.", error=error)) from None
        documents.append(document)
        rest = text[end:].lstrip(", \t\n")
    return documents


def _entries(document: Any) -> dict[str, Any]:
    """The servers of one JSON value, by name."""
    match document:
        case {"mcpServers": dict(entries)} | {"servers": dict(entries)}:  # the second is VS Code's
            if astray := [name for name, entry in document.items() if _is_server(entry)]:
                raise InvalidEdit(
                    tr("The MCP server “{name}” is outside the braces of the list. Move it in.", name=astray[0])
                )
            return entries
        case dict() if _is_server(document):
            raise InvalidEdit(tr('An MCP server needs a name, as in {"name": {"command": "…"}}.'))
        case dict():
            return document
    raise InvalidEdit(tr('MCP servers go in a JSON object, as in {"mcpServers": {"name": {"command": "…"}}}.'))


def _is_server(entry: Any) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("command", entry.get("url")), str)


def _server(name: str, entry: Any) -> McpServer:
    try:
        return McpServer.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        cause = {"tuple_type": tr("It must be a list"), "model_type": tr("It must be an object")}.get(first["type"])
        place = ".".join(map(str, (name, *first["loc"])))
        raise InvalidEdit(tr("MCP servers, at {place}: {cause}.", place=place, cause=cause or first["msg"])) from None
