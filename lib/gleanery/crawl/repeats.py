"""Learns which parameters and folders of a site bring nothing new, and marks the URLs that they set apart.

Two URLs are twins by a parameter if they are the same without it. A parameter is idle where pages that had
a fetched twin mostly showed nothing new. Of the twins by idle parameters one keeps its place in the order,
and the rest go last. All this is worked out afresh from the frontier, so a wrong guess does not last.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl.columns import among, flags, numbers, with_columns
from gleanery.crawl.novelty import ENOUGH, is_token

NOTHING_NEW = "nothing_new"
EXACT = 1000
"""Is added to the `setback` of a URL that is expected to repeat a page word for word."""

_FEWEST = 6
_LATEST = 24
_IDLE_SHARE = 0.8
_PAGES_STUDIED = 1000
_NAMES_STUDIED = 32
_PATH_TOKEN = "/"
_PAGING_NAME = re.compile(r"p|pg|.*(?:page|offset|cursor).*|start|skip|from|after|before|seite|pagina", re.I)
_PAGING_PATH = re.compile(r"/(?:p|pages?|seite|pagina)[-/_]?\d+(?:/|\.\w+)?$", re.I)


class _Address(NamedTuple):
    """A URL in parts. The tokens of its path stand among its parameters."""

    path: str
    parameters: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, key: str) -> "_Address":
        path, _, query = key.partition("?")
        parts = path.split("/")
        pairs = [pair.partition("=")[::2] for pair in query.split("&") if pair]
        for place in range(3, len(parts)):
            if is_token(parts[place]):
                pairs.append((_PATH_TOKEN, parts[place]))
                parts[place] = "*"
        return cls("/".join(parts), tuple(pairs))

    def without(self, names: frozenset[str]) -> "_Address":
        return _Address(self.path, tuple(pair for pair in self.parameters if pair[0] not in names))

    @property
    def section(self) -> str:
        return "/".join(self.path.split("/", 4)[:4])

    @property
    def shape(self) -> str | None:
        """Its first folder, then `#` for each part that ends in a digit and `*` for each other one."""
        parts = self.path.rstrip("/").split("/")[3:]
        if len(parts) < 2 or _PAGING_PATH.search(self.path):
            return None
        return "/".join(["", parts[0], *("#" if part[-1:].isdigit() else "*" for part in parts[1:])])


class _Fetched(NamedTuple):
    address: _Address
    novelty: int


class _Idle(NamedTuple):
    """Parameters that bring nothing new, apart from the sections in which they were seen to matter."""

    names: frozenset[str]
    spared: frozenset[str]
    is_exact: bool
    detail: str

    def reduce(self, address: _Address) -> _Address:
        return address if self.spared and address.section in self.spared else address.without(self.names)


def mark_repeats(shard: pa.Table) -> pa.Table:
    """Sets the `setback` of every row, and the reason of each queued URL that goes last."""
    novelty, queued = numbers(shard["novelty"], -1), among(shard["state"], ["queued"])
    stale = pc.value_counts(shard["host"].filter((novelty >= 0) & (novelty < ENOUGH))).to_pylist()
    hosts = [found["values"] for found in stale if found["counts"] >= _FEWEST]
    if not hosts and shard["setback"].null_count == len(shard):
        return shard
    is_page = (queued | among(shard["state"], ["fetched"])) & ~flags(shard["listing"])
    places = np.flatnonzero(is_page & among(shard["host"], hosts))
    places = places[np.lexsort([numbers(shard[name])[places] for name in ("found_order", "fetch_order")])]
    sites = defaultdict[str, list[tuple[int, str]]](list)
    hosts_and_keys = (shard[name].take(places).to_pylist() for name in ("host", "url_key"))
    for place, host, key in zip(places.tolist(), *hosts_and_keys, strict=True):
        sites[host].append((place, key))
    setbacks, details = np.zeros(len(shard), np.int32), np.full(len(shard), None, object)
    for rows in sites.values():
        addresses = {place: _Address.of(key) for place, key in rows}
        fetched = [_Fetched(addresses[place], novelty[place]) for place, _ in rows if novelty[place] >= 0]
        # A fetched twin stands for the others, or else the plainest.
        order = sorted(addresses, key=lambda place: queued[place] * (1 + len(addresses[place].parameters)))
        urls, sources = (shard[name].take(order).to_pylist() for name in ("url", "found_on"))
        dull = {url: p for url, p in zip(urls, order, strict=True) if 0 <= novelty[p] < ENOUGH}
        bred = {p: addresses[dull[url]].shape for p, url in zip(order, sources, strict=True) if url in dull}
        in_order = {place: addresses[place] for place in order}
        for place, setback, detail in _setbacks(fetched[-_PAGES_STUDIED:], in_order, bred):
            if queued[place] or (setback > EXACT and novelty[place] == 0):
                setbacks[place], details[place] = setback, detail
    reasons = pa.array(np.full(len(shard), NOTHING_NEW), mask=setbacks == 0)
    return with_columns(
        shard,
        setback=pa.array(setbacks, mask=setbacks == 0),
        reason=pc.if_else(queued, reasons, shard["reason"]),
        detail=pc.if_else(queued, pa.array(details, pa.string()), shard["detail"]),
    )


def _setbacks(
    fetched: list[_Fetched], addresses: dict[int, _Address], bred: dict[int, str | None]
) -> Iterator[tuple[int, int, str]]:
    """Gives the place, setback and cause of each URL that goes last. Simple URLs lead among those.

    `bred` has the URLs that were found on a page with nothing new, each with the shape of that page.
    """
    sizes = {place: own.path.count("/") + len(own.parameters) for place, own in addresses.items()}
    for limit in (1, ENOUGH):
        for names in _suspects(fetched, limit):
            if not (idle := _as_idle(fetched, names, limit)):
                continue
            fetched = _firsts(_Fetched(idle.reduce(page.address), page.novelty) for page in fetched)
            kept: dict[_Address, int] = {}
            for place, address in addresses.items():
                if kept.setdefault(idle.reduce(address), place) != place:
                    yield place, sizes[place] + EXACT * idle.is_exact, idle.detail
            addresses = {place: address for address, place in kept.items()}
    for place, detail in _in_idle_paths(fetched, addresses, bred):
        yield place, sizes[place], detail


def _in_idle_paths(
    fetched: list[_Fetched], addresses: dict[int, _Address], bred: dict[int, str | None]
) -> Iterator[tuple[int, str]]:
    """Finds the URLs of an idle shape, and those beneath one that only repeated another page.

    Short pages that lead nowhere, as a shop's items may be, have an end, and so they keep their place.
    """
    by_shape = defaultdict[str | None, list[int]](list)
    for page in fetched:
        by_shape[page.address.shape].append(page.novelty)
    idle: dict[str | None, str] = {
        shape: f"paths like {shape} brought nothing new on {evidence}"
        for shape, own in by_shape.items()
        if shape and (evidence := _evidence(own, ENOUGH))
    }
    repeats = {own.path.rstrip("/"): idle.get(own.shape) for own, novelty in fetched if not novelty}
    offspring = Counter(bred.values())
    for place, address in addresses.items() if idle else ():
        if place not in bred and (not address.shape or offspring[address.shape] < _FEWEST):
            continue
        above = accumulate(address.path.split("/")[:-1], "{}/{}".format)
        if detail := idle.get(address.shape) or next(filter(None, map(repeats.get, above)), None):
            yield place, detail


def _suspects(fetched: list[_Fetched], limit: int) -> list[frozenset[str]]:
    """Gives each name alone, the least fruitful first, and then those of all tokens together."""
    fruitful, tokens = defaultdict[str, list[bool]](list), set[str]()
    for address, novelty in fetched:
        for name, value in address.parameters:
            if limit == 1 or not _PAGING_NAME.fullmatch(name):
                fruitful[name].append(novelty >= limit)
                tokens.update([name] if is_token(value) else ())
    shares = {name: sum(own) / len(own) for name, own in fruitful.items() if own.count(False) >= _FEWEST}
    names = sorted(shares, key=lambda name: (shares[name], name))[:_NAMES_STUDIED]
    return [frozenset([name]) for name in names] + [frozenset(tokens)] * (len(tokens) > 1)


def _as_idle(fetched: list[_Fetched], names: frozenset[str], limit: int) -> _Idle | None:
    seen, twins, by_section = set[_Address](), list[int](), defaultdict[str, list[int]](list)
    for address, novelty in fetched:
        if (plain := address.without(names)) in seen and plain != address:
            twins.append(novelty)
            by_section[address.section].append(novelty)
        seen.add(plain)
    if not (evidence := _evidence(twins, limit)):
        return None
    spared = (name for name, own in by_section.items() if sum(n >= limit for n in own[-_LATEST:]) >= _FEWEST)
    named = " and ".join("a token in the path" if n == _PATH_TOKEN else f"`{n[:80]}`" for n in sorted(names))
    detail = f"it differs from another URL only in {named}, which brought nothing new on {evidence}"
    return _Idle(names, frozenset(spared), limit == 1, detail)


def _evidence(novelties: list[int], limit: int) -> str | None:
    """Counts in words the latest pages that had less than `limit` to show, if they are enough to go by."""
    latest = novelties[-_LATEST:]
    stale = sum(novelty < limit for novelty in latest)
    return (
        f"{stale} of the last {len(latest)} pages"
        if stale >= max(_FEWEST, _IDLE_SHARE * len(latest))
        else None
    )


def _firsts(pages: Iterable[_Fetched]) -> list[_Fetched]:
    firsts: dict[_Address, _Fetched] = {}
    for page in pages:
        firsts.setdefault(page.address, page)
    return list(firsts.values())
