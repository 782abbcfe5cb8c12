"""Tell which request a stored answer belongs to. Only the request record names the method."""

from collections.abc import Iterable, Iterator

from gleanery.archive.pieces import Damage
from gleanery.archive.records import Record

_ANSWERS = ("response", "revisit")


def with_methods(records: Iterable[Record | Damage]) -> Iterator[tuple[Record | Damage, str]]:
    """Each record but the requests, with its method. Writers put a request before its answer, or after it."""
    request: Record | None = None
    answer: Record | None = None
    for record in records:
        is_request = isinstance(record, Record) and record.type == "request"
        if answer:
            is_its = isinstance(record, Record) and is_request and _belong_together(record, answer)
            yield answer, _method(record if is_its else None)
            answer = None
            if is_its:
                continue
        if isinstance(record, Record) and is_request:
            request = record
        elif isinstance(record, Damage) or record.type not in _ANSWERS:
            yield record, "GET"
        elif request and _belong_together(request, record):
            yield record, _method(request)
            request = None
        else:
            answer = record
    if answer:
        yield answer, "GET"


def _belong_together(request: Record, answer: Record) -> bool:
    """By their ids where either names another record, and else by their URL."""
    links = [
        (one.fields.get("warc-concurrent-to"), other.fields.get("warc-record-id", "no id"))
        for one, other in ((request, answer), (answer, request))
    ]
    if any(named for named, _ in links):
        return any(named and own in named for named, own in links)
    return request.url == answer.url


def _method(request: Record | Damage | None) -> str:
    word = (request.block or b"")[:16].split(b" ")[0] if isinstance(request, Record) else b""
    return word.decode().upper() if word.isalpha() else "GET"
