"""JSON over HTTP, to the stack's own servers."""

import json
import urllib.request
from typing import Any

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(url: str, body: object = None, method: str | None = None, token: str | None = None) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    with _DIRECT.open(urllib.request.Request(url, data, headers, method=method), timeout=120) as answer:
        return json.load(answer)


def peek(url: str, token: str | None = None) -> Any:
    """Empty while the server, or the thing, is not there yet."""
    try:
        return ask(url, token=token)
    except OSError:
        return {}
