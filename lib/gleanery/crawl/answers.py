"""What a server's answer means: a page, a redirect or a failure."""

from gleanery.archive.write import Response
from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.urls import resolve, without_credentials

MAX_REDIRECTS = 10
TRIES = 3
TRANSIENT = frozenset({"connection_error", "bad_response", "proxy_error", "server_error", "rate_limited"})

_REDIRECTS = frozenset({301, 302, 303, 307, 308})


def header(response: Response, name: str) -> str:
    return next((value for key, value in response.headers if key.lower() == name), "")


def as_page(response: Response) -> Page:
    headers = {name.lower(): value for name, value in response.headers}
    # Each X-Robots-Tag may address another robot.
    for name, separator in (("x-robots-tag", "\n"), ("link", ", ")):
        if name in headers:
            headers[name] = separator.join(value for key, value in response.headers if key.lower() == name)
    for name in ("content-encoding", "transfer-encoding", "content-length"):
        headers.pop(name, None)
    return Page(response.url, response.body, headers, response.status, response.fetched_at)


def checked(response: Response) -> Response:
    """The response, if it is a success."""
    if 200 <= response.status < 300:
        return response
    raise status_error(response.status)


def status_error(status: int) -> Rejected:
    reasons = {404: "not_found", 410: "not_found", 429: "rate_limited"}
    reason = reasons.get(status, "server_error" if status >= 500 else "http_error")
    return Rejected(reason, f"the server answered with status {status}")


def is_redirect(response: Response) -> bool:
    return response.status in _REDIRECTS


def redirect_target(response: Response) -> str:
    url = location(response)
    if url is None:
        raise Rejected("bad_redirect", f"status {response.status} leads to no http or https URL")
    return url


def redirect_loop(url: str, looped: bool) -> Rejected:
    if looped:
        return Rejected("redirect_loop", f"the redirects come back to {url}")
    return Rejected("redirect_loop", f"more than {MAX_REDIRECTS} redirects in a row")


def disallowed(rule: str | None) -> Rejected:
    return Rejected("robots_disallowed", f"the site's robots.txt says `{rule}`")


def location(response: Response) -> str | None:
    raw = header(response, "location").encode("utf-8", "surrogateescape")
    escaped = "".join(chr(byte) if byte < 128 else f"%{byte:02X}" for byte in raw)
    url = resolve(escaped, response.url) if escaped else None
    return without_credentials(url) if url else None
