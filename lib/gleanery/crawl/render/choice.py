"""Chooses between the page that a server sent and the one that its scripts make of it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from gleanery.archive.write import Response
from gleanery.crawl.hosts import Host
from gleanery.crawl.leads import Leads
from gleanery.crawl.novelty import ENOUGH
from gleanery.crawl.render.renderer import PARTLY_RENDERED, Renderer, Rendering
from gleanery.crawl.scripts import Need
from gleanery.errors import Rejected
from gleanery.page.urls import key_of_resolved
from gleanery_schemas.harvest.crawl import FetchSettings


class Choice(NamedTuple):
    leads: Leads
    rendering: Rendering | None = None
    """None where the page is to be kept as it was sent."""


class PageChooser(NamedTuple):
    settings: FetchSettings
    renderer: Renderer
    host: Host
    read: Callable[[Response], Awaitable[Leads]]

    async def choose(self, response: Response, was_rendered: bool = False) -> Choice:
        """Raises `Rejected` where a page that needs the browser fails in it."""
        plain, key = await self.read(response), key_of_resolved(response.url)
        if plain.need is None:
            return Choice(plain)
        need = self._need(plain.need, plain)
        is_always = self.settings.render == "always"
        must = is_always or (need != Need.NONE and (was_rendered or "#" in key))
        if not must and not self.host.trials.wants(key, need):
            return Choice(plain)
        try:
            rendering = await self.renderer.render(response)
        except Rejected as failure:
            if must or need == Need.SHELL:
                raise
            self.host.trials.note(key, need, has_gained=False)
            return Choice(replace(plain, remark=Rejected(PARTLY_RENDERED, f"kept as sent: {failure.detail}")))
        leads = await self.read(rendering.response)
        has_gained = plain.pieces != leads.pieces or bool({*leads.keys} - {*plain.keys} or rendering.moved_to)
        # A shell whose data failed to come says nothing about the next one.
        if has_gained or not (rendering.is_partial or (rendering.remark and need == Need.SHELL)):
            self.host.trials.note(key, need, has_gained)
        is_kept = is_always or has_gained or rendering.is_partial
        chosen = leads if is_kept else plain
        chosen.remark = rendering.remark or chosen.remark
        chosen.noindex |= plain.noindex
        return Choice(chosen, rendering if is_kept else None)

    def _need(self, need: Need, plain: Leads) -> Need:
        """An endless list looks complete, and so does a shell with long menus until it comes again."""
        if need != Need.UNLIKELY or not plain.pieces:
            return need
        novelty = self.host.shown.novelty(plain.pieces)
        return Need.POSSIBLE if self.settings.scroll or novelty < ENOUGH else need
