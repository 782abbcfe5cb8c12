"""A harvest's topic model: trained once, and kept with its example pages in `LAKE/_topics/<harvest>/`."""

import hashlib
import io
import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from gleanery import storage
from gleanery.errors import Rejected
from gleanery.lake.forgotten import Forgotten
from gleanery.page import Page
from gleanery.senses import missed
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import digest
from gleanery_schemas.harvest.topic import TopicSettings

if TYPE_CHECKING:
    from gleanery.topic import TopicModel

# Asking again would bring the same answer.
_FINAL = ("not_found", "robots_disallowed", "redirect_loop", "bad_redirect", "forgotten")
_log = logging.getLogger("gleanery")


def harvest_topic(run: Run) -> "TopicModel | None":
    """For the stages that may fetch: it archives new example URLs first, and takes up new searches."""
    take_up_searches(run)
    archive_examples(run)
    return kept_topic(run)


def kept_topic(run: Run) -> "TopicModel | None":
    if (settings := _with_searches(run)) is None:
        return None
    from gleanery.topic import TopicModel, topic_from_settings

    location = run.lake.kept(f"_topics/{run.harvest.name}/{topic_version(run)}.model")
    if storage.stat(location) is None:
        model = topic_from_settings(settings, partial(_archived, run), partial(_log.warning, "%s"))
        storage.write_bytes(location, model.to_bytes())
    return TopicModel.from_bytes(storage.read_bytes(location), location)


def topic_version(run: Run) -> str | None:
    """Changes when the model would. It neither fetches nor trains."""
    if (settings := _with_searches(run)) is None:
        return None
    if settings.senses:
        from gleanery.senses.wordnet import wordnet

        # So that an unknown key is refused before any stage starts.
        for key in settings.senses:
            wordnet().sense(key)
    from gleanery.topic import topic_signature

    archived = [_example(run, url) for url in settings.example_urls]
    contents = [
        storage.stat(place) and hashlib.sha256(storage.read_bytes(place)).hexdigest() for place in archived
    ]
    return digest([topic_signature(settings), contents])


def take_up_searches(run: Run) -> None:
    """The topic reads this copy, so that a search made during a run does not change it between two stages."""
    if run.harvest.topic and run.harvest.topic.searches and not run.backfill:
        wanted, taken = missed.wanted(run.lake.location, run.harvest.name), _searches(run)
        if wanted != taken:
            storage.write_bytes(f"{_folder(run)}/searches.json", missed.as_bytes(wanted))
        if new := sorted({*wanted.senses, *wanted.keywords} - {*taken.senses, *taken.keywords}):
            said = (
                "the topic now includes %s; `gleanery backfill` looks for that in the pages of earlier days"
            )
            _log.info(said, ", ".join(new))


def archive_examples(run: Run) -> None:
    urls = run.harvest.topic.example_urls if run.harvest.topic and not run.backfill else []
    if not urls:
        return
    from gleanery.archive.write import Response, WarcWriter
    from gleanery.crawl import fetch_pages

    with run.lake.lease(run.harvest.name, "topic"):
        missing = [url for url in urls if storage.stat(_example(run, url)) is None]
        ban = Forgotten.read(run.lake.location).refusal
        pages = fetch_pages(missing, run.harvest.crawl, ban=ban) if missing else []
        for url, page in zip(missing, pages, strict=True):
            writer = WarcWriter(record := io.BytesIO(), {"software": "gleanery"})
            if isinstance(page, Page):
                at = page.fetched_at or datetime.now(UTC)
                writer.response(
                    Response(page.url, at, page.status, "", tuple(page.headers.items()), page.body)
                )
            elif page.reason in _FINAL:
                writer.failure(url, datetime.now(UTC), page.reason, page.detail)
            else:
                _log.warning("the example %s was not fetched (%s); the next run asks again", url, page)
                continue
            storage.write_bytes(_example(run, url), record.getvalue())


def _with_searches(run: Run) -> TopicSettings | None:
    settings = run.harvest.topic
    if not (settings and settings.searches):
        return settings
    senses, keywords = _searches(run)
    return settings.model_copy(
        update={"senses": settings.senses + senses, "keywords": settings.keywords + keywords}
    )


def _searches(run: Run) -> missed.Missed:
    location = f"{_folder(run)}/searches.json"
    return missed.read(location)[0] if storage.stat(location) else missed.Missed([], [])


def _archived(run: Run, urls: list[str]) -> list[Page | Rejected]:
    absent = Rejected(
        "not_archived", "a backfill never fetches" if run.backfill else "it could not be fetched"
    )
    return [next(_captures(_example(run, url)), absent) for url in urls]


def _captures(location: str) -> Iterator[Page | Rejected]:
    from gleanery.archive import read_files

    for found in read_files([location] if storage.stat(location) else []):
        if isinstance(found, Page):
            yield found
        elif found.reason != "not_a_capture":
            yield Rejected(found.reason, found.detail)


def _example(run: Run, url: str) -> str:
    return f"{_folder(run)}/examples/{digest(url)}.warc.gz"


def _folder(run: Run) -> str:
    return f"{run.lake.location}/_topics/{run.harvest.name}"
