"""One attempt at one URL: what is archived, what is found, and what becomes of its row."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial

from gleanery.archive.write import Original, Response, WarcWriter, payload_digest
from gleanery.crawl import answers as http
from gleanery.crawl import schedule
from gleanery.crawl.client import Request
from gleanery.crawl.fetcher import Fetcher, NotYet
from gleanery.crawl.findings import Findings, Row
from gleanery.crawl.leads import Fetched, Leads
from gleanery.crawl.render.choice import Choice, PageChooser
from gleanery.crawl.render.renderer import Renderer, Rendering
from gleanery.crawl.robots import Robots
from gleanery.errors import Rejected
from gleanery.page.urls import key_of_resolved, origin_of, resolve, route_of, without_credentials
from gleanery_schemas.harvest.crawl import CrawlSettings

_PAGES = (200, 203)
_VALIDATORS = {"etag": ("etag", "If-None-Match"), "last_modified": ("last-modified", "If-Modified-Since")}
_MAX_SITEMAPS = 100
_MAX_BOUNCES = 16


@dataclass
class Visitor:
    settings: CrawlSettings
    day: date
    fetcher: Fetcher
    warc: WarcWriter
    archive: str
    """The name by which rows refer to `warc`."""
    read: Callable[[Fetched], Awaitable[Leads]]
    is_stored: Callable[[str], bool]
    """Whether an earlier archive still exists, so that a revisit may point to it."""
    findings: Findings
    renderer: Renderer | None = None
    requests: int = 0
    pages: int = 0

    async def visit(self, row: Row, deadline: float) -> Row:
        """The row after the visit. Raises `NotYet` where the host's turn comes too late."""
        after = row | {"fetch_date": self.day, "fetched_at": datetime.now(UTC)}
        after |= dict.fromkeys(("status", "reason", "detail", "robots_rule", "leads_to"))
        try:
            response = await self._fetch(row, after, deadline)
            if http.is_redirect(response):
                self._redirected(row, after, response)
            elif response.status in _PAGES or (response.status == 304 and self._original(row)):
                await self._page(row, after, response)
            else:
                if 400 <= response.status < 500 and response.status != 429 and not row["listing"]:
                    self.warc.response(response)
                raise http.status_error(response.status)
        except Rejected as failure:
            self._failed(after, failure)
        return after

    async def _fetch(self, row: Row, after: Row, deadline: float) -> Response:
        """Redirects to another spelling of the same URL are followed here; the others go to the frontier."""
        url, route, asked = row["url"].partition("#")[0], route_of(row["url"]), list[str]()
        robots = await self._robots(row, deadline)
        headers = {sent: row[name] for name, (_, sent) in _VALIDATORS.items() if row[name]}
        while True:
            allowed, after["robots_rule"] = robots.judge(url)
            if not allowed:
                raise http.disallowed(after["robots_rule"])
            self.requests += 1
            try:
                response = await self.fetcher.get(
                    Request(url, headers if self._original(row) and self._is_as_sent(row) else {}), deadline
                )
            except NotYet:
                self.requests -= 1
                raise
            after |= {"status": response.status, "fetched_at": response.fetched_at}
            asked.append(url)
            if not http.is_redirect(response):
                after["url"] = response.url + route
                return response._replace(url=after["url"])
            url = http.redirect_target(response)
            if key_of_resolved(url + route) != row["url_key"]:
                return response._replace(url=response.url + route)
            if self.fetcher.is_loop(url, asked) or len(asked) > http.MAX_REDIRECTS:
                raise http.redirect_loop(url, looped=url in asked)
            deadline += self.fetcher.host(url).pace(self.settings.delay) + self.settings.timeout

    async def _robots(self, row: Row, deadline: float) -> Robots:
        host = self.fetcher.host(row["url"])
        try:
            if refusal := host.unavailable(self.settings.delay):
                raise refusal
            robots = await self.fetcher.robots(row["url"], deadline)
        except Rejected:
            host.turned_away += 1
            raise
        if row["depth"] == 0 and self.settings.sitemaps:
            found_on = origin_of(row["url"]) + "/robots.txt"
            for url in filter(None, (resolve(named, found_on) for named in robots.sitemaps[:_MAX_SITEMAPS])):
                self.findings.add(without_credentials(url), "robots.txt", 1, found_on=found_on)
        return robots

    def _redirected(self, row: Row, after: Row, response: Response) -> None:
        target, chain = http.redirect_target(response), [*(row["redirects"] or ()), row["url_key"]]
        if self.renderer:
            target += route_of(http.header(response, "location")) or route_of(row["url"])
        after["leads_to"] = target
        looped = key_of_resolved(target) in chain
        if looped and self.fetcher.secrets.jar.cookies_for(target):
            # The site may have sent us round to set a cookie, so the first URL is asked for again.
            host = self.fetcher.host(target)
            host.bounces += 1
            looped = host.bounces > _MAX_BOUNCES
        if looped or len(chain) > http.MAX_REDIRECTS:
            raise http.redirect_loop(target, looped)
        if not row["listing"]:
            self.warc.response(response)
        self.findings.add(
            target,
            row["via"] if row["listing"] and row["depth"] else "redirect",
            row["depth"],
            row["fetch_order"],
            found_on=row["url"],
            redirects=chain,
            **{name: row[name] for name in ("anchor", "barren", "substance")},
        )
        days, failures = schedule.FIRST_DAYS, 0
        if response.status in (301, 308):
            days, failures = schedule.LONGEST_DAYS, row["failures"] + 1 if row["state"] == "redirected" else 1
        after |= {"state": "redirected", "failures": failures, "next_visit": schedule.later(self.day, days)}

    async def _page(self, row: Row, after: Row, response: Response) -> None:
        original = self._original(row)
        digest = row["warc_digest"] if response.status == 304 else payload_digest(response.body)
        leads, rendering = Choice(Leads())
        if response.status != 304 and not (original and digest == original.digest and self._is_as_sent(row)):
            leads, rendering = await self._choose(row, response)
            form = "rendered" if rendering else "other" if leads.need is None else "plain"
            after["form"] = form if self.renderer else None
            digest = payload_digest(rendering.response.body) if rendering else digest
        unchanged = original is not None and digest == original.digest
        if rendering and rendering.moved_to:
            self.findings.add(
                rendering.moved_to, "link", row["depth"] + 1, row["fetch_order"], found_on=row["url"]
            )
        if leads.remark:
            after |= {"reason": leads.remark.reason, "detail": leads.remark.detail}
        for name, (header, _) in _VALIDATORS.items():
            value = http.header(response, header)
            if value or response.status != 304:
                after[name] = value if value and value.isascii() and value.isprintable() else None
        # A page that was last read without a browser has not given its hash routes yet.
        if not unchanged or after["form"] != row["form"]:
            self.findings.add_page(row, leads)
        if not unchanged:
            after |= {"score": leads.score, "relevant": leads.relevant, "leads_to": leads.canonical}
            after |= {
                "listing": leads.is_listing,
                "warc_digest": digest,
                "archive": None,
                "captured_at": None,
            }
            if leads.pieces:
                novelty = self.fetcher.host(row["url"]).shown.add(leads.pieces)
                after["novelty"] = max(novelty, row["novelty"] or 0)
        elif row["state"] == "fetched" and leads.need is None:
            after |= {name: row[name] for name in ("leads_to", "reason", "detail")}
        if not after["listing"]:
            self.pages += 1
            self._archive(after, response, rendering, original if unchanged else None, leads.noindex)
        wanted = after["listing"] or (after["relevant"] and not after["leads_to"])
        days = schedule.interval(row["revisit_days"], digest != row["warc_digest"], bool(wanted))
        after |= {"state": "fetched", "failures": 0, "revisit_days": days}
        after["next_visit"] = schedule.later(self.day, days)

    def _is_as_sent(self, row: Row) -> bool:
        """Whether the same answer means the same page. A shell stays the same while its data changes."""
        forms = {"never": (None, "plain", "other"), "auto": ("plain", "other"), "always": ("other",)}
        return row["form"] in forms[self.settings.render]

    async def _choose(self, row: Row, response: Response) -> Choice:
        read = partial(self._read, row)
        if not self.renderer:
            return Choice(await read(response))
        chooser = PageChooser(self.settings, self.renderer, self.fetcher.host(row["url"]), read)
        try:
            return await chooser.choose(response, was_rendered=row["form"] == "rendered")
        except Rejected as failure:
            if failure.reason == "render_failed":
                self.warc.shell(response)
            raise

    async def _read(self, row: Row, response: Response) -> Leads:
        """A page that cannot be read is archived all the same, and the later stages reject it."""
        try:
            page = http.as_page(response)
            return await self.read(Fetched(page, row["depth"], row["listing"], self.settings.renders))
        except Rejected as failure:
            if row["listing"]:
                raise
            return Leads(remark=Rejected(failure.reason, f"its links were not read: {failure.detail}"))

    def _archive(
        self,
        after: Row,
        response: Response,
        rendering: Rendering | None,
        original: Original | None,
        noindex: bool,
    ) -> None:
        if noindex and self.settings.obey_robots:
            after |= {"reason": "noindex", "detail": "the page asks robots not to keep it"}
            self.warc.failure(response.url, response.fetched_at, after["reason"], after["detail"])
        elif original:
            self.warc.revisit(rendering.response if rendering else response, original)
        else:
            if rendering:
                self.warc.rendered(rendering.response, response, after["warc_digest"], rendering.is_partial)
            else:
                self.warc.response(response, after["warc_digest"])
            after |= {"archive": self.archive, "captured_at": response.fetched_at}

    def _failed(self, after: Row, failure: Rejected) -> None:
        # The nights on which the site was down say nothing of how long a page has been gone.
        is_news = failure.reason == "not_found" and after["state"] != "gone"
        failures = 1 if is_news or after["state"] == "redirected" else after["failures"] + 1
        states = {"not_found": "gone", "robots_disallowed": "disallowed"}
        after |= {"state": states.get(failure.reason, "failed"), "failures": failures}
        after |= {"reason": failure.reason, "detail": failure.detail}
        host = self.fetcher.host(after["url"])
        transient = failure.reason in http.TRANSIENT
        if transient and failures < http.TRIES and not host.turned_away:
            after["next_visit"] = self.day
            return
        # A host that is down says nothing about its pages, so they are not put off for longer.
        days = 1 if host.turned_away else schedule.after_failures(failures - (http.TRIES - 1) * transient)
        after["next_visit"] = schedule.later(self.day, days)
        if failure.reason not in ("not_found", "http_error") or after["status"] < 400 or after["listing"]:
            self.warc.failure(after["url"], after["fetched_at"], failure.reason, failure.detail)

    def _original(self, row: Row) -> Original | None:
        if row["archive"] and self.is_stored(row["archive"]):
            return Original(row["url"], row["captured_at"], row["warc_digest"])
        return None
