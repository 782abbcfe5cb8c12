"""Job postings and events, as markup declares them."""

import re
from datetime import UTC, date, datetime
from decimal import Decimal

from gleanery.facts.entity import Entity
from gleanery.facts.products.declared import offers_of
from gleanery.facts.products.weighing import availability_in, cheapest
from gleanery.facts.salaries import salary_of
from gleanery.facts.source import FactSource
from gleanery.facts.things import Thing, lines_of, text_of
from gleanery.values.dates import read_date

_EVENTS = ("festival", "hackathon", "courseinstance", "eventseries")
_NO_EVENTS = ("publicationevent", "broadcastevent", "ondemandevent", "deliveryevent")
_ADDRESS = ("streetaddress", "addresslocality", "addressregion", "postalcode", "addresscountry")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d?):(\d\d)(?::\d\d)? ?(?:([ap])\.?m\b)?", re.I)
_ONLINE = {
    "OnlineEventAttendanceMode": True,
    "MixedEventAttendanceMode": True,
    "OfflineEventAttendanceMode": False,
}


def job_postings_of(source: FactSource) -> list[Entity]:
    return source.entities("JobPosting", source.typed("jobposting"), _job_posting)


def events_of(source: FactSource) -> list[Entity]:
    kinds = {kind for thing in source.things for kind in thing.types if kind.endswith("event")}
    return source.entities("Event", source.typed(*kinds.difference(_NO_EVENTS), *_EVENTS), _event)


def _job_posting(thing: Thing, source: FactSource) -> dict[str, object]:
    kinds = (kind for text in thing.texts("employmenttype") for kind in text.split(","))
    identifiers = (
        one.text("value") if isinstance(one, Thing) else text_of(one) for one in thing.values("identifier")
    )
    return {
        "title": thing.text("title", "name"),
        "organization": thing.text("hiringorganization"),
        "identifier": next(identifiers, None),
        "locations": list(dict.fromkeys(filter(None, map(_place, thing.values("joblocation"))))),
        "is_remote": (thing.text("joblocationtype") or "").upper() == "TELECOMMUTE" or None,
        "employment_types": [re.sub("[ -]+", "_", kind.strip()).upper() for kind in kinds if kind.strip()],
        "date_posted": _day(thing.text("dateposted"), source),
        "valid_through": _day(thing.text("validthrough"), source),
        **salary_of(thing, source),
        "description": _description(thing),
        "link": source.link(thing.link("url")),
    }


def _event(thing: Thing, source: FactSource) -> dict[str, object]:
    places = [one for one in thing.values("location") if "virtuallocation" not in getattr(one, "types", ())]
    said = [(thing.source, one) for offer in thing.things("offers") for one in offers_of(offer, source)]
    lowest = None if any(one.doubtful for _, one in said) else cheapest(said)
    prices = [
        text_of(price) for offer in thing.things("offers") for price in offer.values("price", "lowprice")
    ]
    is_free = thing.values("isaccessibleforfree") == [True] or any(
        re.fullmatch(r"0(\.0+)?|free", one, re.I) for one in prices
    )
    start, end = thing.text("startdate"), thing.text("enddate")
    return {
        "name": thing.text("name"),
        "start_date": _day(start, source),
        "start_time": _time(start),
        "starts_at": _moment(start),
        "end_date": _day(end, source),
        "ends_at": _moment(end),
        "status": thing.term("eventstatus"),
        "venue": next((one.text("name") if isinstance(one, Thing) else text_of(one) for one in places), None),
        "address": next((_address(one) for one in places if isinstance(one, Thing)), None),
        "is_online": _ONLINE.get(thing.term("eventattendancemode") or ""),
        "performers": thing.texts("performer", "performers"),
        "organizer": thing.text("organizer"),
        "price": Decimal(0) if is_free else lowest and lowest[1].price,
        "currency": lowest and lowest[1].currency,
        "availability": availability_in(said)[1],
        "description": _description(thing),
        "link": source.link(thing.link("url")),
    }


def _description(thing: Thing) -> str:
    return "\n".join(line for value in thing.values("description")[:1] for line in lines_of(value))


def _place(value: object) -> str | None:
    return _address(value) or value.text("name") if isinstance(value, Thing) else text_of(value)


def _address(place: Thing) -> str:
    address = next(iter(place.values("address")), place)
    return (
        ", ".join(filter(None, map(address.text, _ADDRESS)))
        if isinstance(address, Thing)
        else text_of(address)
    )


def _day(text: str | None, source: FactSource) -> date | None:
    """Gives the day as it is written, whatever the time zone."""
    if found := _MOMENT.match(text or ""):
        text = found[1]
    day = read_date(text[:200], source.locale) if text else None
    # These are what programs write for no date.
    return day if day and day not in (date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1)) else None


def _time(text: str | None) -> str | None:
    """Gives the time of day as it is written, on the 24-hour clock."""
    if not (found := _MOMENT.match(text or "")):
        return None
    hour = int(found[2])
    if found[4] and hour <= 12:
        hour = hour % 12 + 12 * (found[4] in "pP")
    return f"{hour:02}:{found[3]}" if hour < 24 else None


def _moment(text: str | None) -> datetime | None:
    """Gives a time only where its offset from UTC is stated."""
    try:
        moment = datetime.fromisoformat(text or "")
        return moment.astimezone(UTC) if moment.tzinfo and moment.year > 1970 else None
    except (ValueError, OverflowError):
        return None
