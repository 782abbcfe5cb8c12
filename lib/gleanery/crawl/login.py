"""Signs in through a site's own form, and tells when the session has ended."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.archive.write import Response
from gleanery.crawl import answers
from gleanery.crawl.client import Request
from gleanery.crawl.secrets import Secrets
from gleanery.crawl.sign_out import is_sign_out
from gleanery.errors import GleaneryError, Rejected
from gleanery.page.parse import parse
from gleanery.page.urls import domain_of, host_of, origin_of, resolve

Send = Callable[[Request], Awaitable[Response]]

_COMPLAINTS = "[role=alert], [class*=error], [id*=error], [class*=alert], [class*=flash], [class*=invalid]"
_FORM = re.compile(rb"<form\b", re.I)
_REFUSAL = re.compile(r"invalid|wrong|failed|denied|falsch|ungültig|incorrect|errat[ao]", re.I)
_BOUNDARY = "gleanery-7d3f1c9a5b2e4086"


class SignIn:
    def __init__(self, url: str, secrets: Secrets, send: Send) -> None:
        self._url, self._secrets, self._send = resolve(url) or url, secrets, send
        self._fields = secrets.login_fields
        self._lock = asyncio.Lock()
        self.count = 0
        """How often it has signed in."""

    async def renew(self, count: int) -> None:
        """Signs in, unless that has happened since `count`. Raises `GleaneryError` with the cause."""
        async with self._lock:
            if count != self.count:
                return
            try:
                await self._sign_in()
            except Rejected as failure:
                raise GleaneryError(f"The sign-in at {self._url} failed: {failure.detail}.") from None
            self.count += 1

    def is_wall(self, response: Response) -> bool:
        """Whether an answer asks for a sign-in, in place of what was asked for."""
        if answers.is_redirect(response):
            target = answers.location(response) or ""
            return self._is_own_page(target) and not self._is_own_page(response.url)
        if domain_of(response.url) != domain_of(self._url):
            return False
        return response.status == 401 or self._shows_form(response)

    def is_detour(self, url: str) -> bool:
        """Whether a URL is the sign-in page with a parameter added, such as where to return to."""
        return url != self._url and self._is_own_page(url)

    def _is_own_page(self, url: str) -> bool:
        (path, _, query), (own_path, _, own_query) = url.partition("?"), self._url.partition("?")
        is_home = own_path == origin_of(own_path) + "/" and not own_query
        same_query = {*filter(None, own_query.split("&"))} <= {*query.split("&")}
        return path.rstrip("/") == own_path.rstrip("/") and same_query and not is_home

    async def _sign_in(self) -> None:
        self._secrets.jar.forget(self._url)
        shown = await self._follow(Request(self._url, signing_in=True))
        tree = parse(answers.as_page(shown))
        if (form := self._form(tree)) is None:
            raise _failure(self._no_form(tree) if shown.status < 400 else _status(shown))
        for node in form.css("input[type=password i]"):
            self._secrets.add_password(self._fields.get(node.attributes.get("name") or "", ""))
        answer = await self._follow(self._submission(form, tree, shown.url))
        if answer.status >= 400 or self._shows_form(answer):
            cause = _status(answer) if answer.status >= 400 else "the site showed its form again"
            raise _failure(f"{cause}{_complaint(answer)}. Check `login.fields`")
        if not self._secrets.jar.secrets_of(answer.url) and not self._secrets.jar.cookies_for(answer.url):
            raise _failure(f"the site set no cookie{_complaint(answer)}. Check `login.fields`")
        if (complaint := _complaint(answer)) and _REFUSAL.search(complaint):
            raise _failure(f"the site refused it{complaint}. Check `login.fields`")

    def _submission(self, form: LexborNode, tree: LexborHTMLParser, url: str) -> Request:
        tag, written = tree.css_first("base[href]"), form.attributes.get("action")
        base = (tag and resolve(tag.attributes["href"] or "", url)) or url
        action = resolve(written, base) if written else url
        if action is None or not self._may_have_password(action):
            raise _failure(
                f"its form is sent to {origin_of(action) if action else 'a script'}, and the fields go only "
                "to the host of `login.url`, never from https to http. Name the page of the form itself"
            )
        values = [(name, value) for name, value in _filled_in(form) if name not in self._fields]
        values += self._fields.items()
        headers = {"Referer": url, "Origin": origin_of(url)}
        if (form.attributes.get("method") or "").lower() != "post":
            return Request(f"{action.partition('?')[0]}?{urlencode(values)}", headers, signing_in=True)
        kind, body = "application/x-www-form-urlencoded", urlencode(values)
        if (form.attributes.get("enctype") or "").lower() == "multipart/form-data":
            part = '--{}\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
            kind = f"multipart/form-data; boundary={_BOUNDARY}"
            body = "".join(part.format(_BOUNDARY, *pair) for pair in values) + f"--{_BOUNDARY}--\r\n"
        return Request(action, headers | {"Content-Type": kind}, "POST", body.encode(), signing_in=True)

    async def _follow(self, request: Request) -> Response:
        for _ in range(answers.MAX_REDIRECTS + 1):
            response = await self._send(request)
            if not answers.is_redirect(response):
                return response
            url = answers.redirect_target(response)
            is_repeated = response.status in (307, 308) and self._may_have_password(url)
            request = request._replace(url=url) if is_repeated else Request(url, signing_in=True)
        raise answers.redirect_loop(request.url, looped=False)

    def _may_have_password(self, url: str) -> bool:
        is_downgrade = self._url.startswith("https:") and not url.startswith("https:")
        return host_of(url) == host_of(self._url) and not is_downgrade

    def _shows_form(self, response: Response) -> bool:
        names = (name.encode() in response.body for name in self._fields if name.isidentifier())
        if not (all(names) and _FORM.search(response.body)):
            return False
        try:
            tree = parse(answers.as_page(response))
        except Rejected:
            return False
        links = ((a.attributes.get("href") or "", a.text()) for a in tree.css("a[href]"))
        return self._form(tree) is not None and not any(is_sign_out(*link, signed_in=True) for link in links)

    def _form(self, tree: LexborHTMLParser) -> LexborNode | None:
        """Finds the form with all the fields. One to register has them too, and so the smallest is taken."""
        forms = [form for form in tree.css("form") if self._fields.keys() <= set(_names(form))]
        return min(forms, key=lambda form: len(form.css("input:not([type=hidden i])")), default=None)

    def _no_form(self, tree: LexborHTMLParser) -> str:
        forms = [form for form in tree.css("form") if form.css_first("input[type=password i]")]
        if names := ", ".join(
            dict.fromkeys(name for form in forms or tree.css("form") for name in _names(form))
        ):
            return (
                f"no form has all of {', '.join(self._fields)}. Name `login.fields` from these: {names:.300}"
            )
        return (
            "the page has no form. If a script builds it, sign in by hand and give the session in `cookies`"
        )


def _names(form: LexborNode) -> list[str]:
    return [node.attributes["name"] or "" for node in form.css(":is(input, select, textarea, button)[name]")]


def _filled_in(form: LexborNode) -> list[tuple[str, str]]:
    """Gives what a browser would send if Enter were pressed in the untouched form."""
    values, is_pressed = list[tuple[str, str]](), False
    for node in form.css("input, select, textarea, button"):
        attributes = node.attributes
        kind = (attributes.get("type") or ("submit" if node.tag == "button" else "")).lower()
        value = attributes.get("value") or ""
        if kind == "submit":
            is_sent, is_pressed = not is_pressed, True
        elif kind in ("checkbox", "radio"):
            is_sent, value = "checked" in attributes, value or "on"
        else:
            is_sent = kind not in ("button", "reset", "image", "file")
        if node.tag == "textarea":
            value = node.text()
        elif option := node.css_first("option[selected]") or node.css_first("option"):
            value = option.attributes.get("value", option.text().strip()) or ""
        if is_sent and "disabled" not in attributes and (name := attributes.get("name")):
            values.append((name, value))
    return values


def _complaint(response: Response) -> str:
    nodes = parse(answers.as_page(response)).css(f":is({_COMPLAINTS}):not(html, body, [hidden])")
    said = next(filter(None, (" ".join(node.text().split()) for node in nodes)), "")
    return f", and said “{said:.200}”" if said else ""


def _status(response: Response) -> str:
    return answers.status_error(response.status).detail


def _failure(cause: str) -> Rejected:
    return Rejected("sign_in_failed", cause)
