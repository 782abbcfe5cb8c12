"""The XMP packet of a PDF's catalogue."""

import io
import logging

from gleanery.page.mend import mend

MAX_PACKET_BYTES = 4_000_000

_WANTED = {"title", "creator", "publisher", "identifier", "isbn", "doi"}

# Damage that pypdf works around is no news to the user.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_xmp(data: bytes) -> dict[str, list[str]]:
    """The values of each property that the rules use, by its lower-case local name."""
    # A stream cannot lie inside a compressed object, so its dictionary is always in plain sight.
    if b"/Metadata" not in data:
        return {}
    from pypdf import PdfReader

    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted:
            reader.decrypt("")
        packet = reader.xmp_metadata
        if packet is None or len(packet.stream.get_data()) > MAX_PACKET_BYTES:
            return {}
        values: dict[str, list[str]] = {}
        for element in packet.rdf_root.getElementsByTagName("*"):
            if (name := (element.localName or "").lower()) in _WANTED:
                items = element.getElementsByTagName("rdf:li") or [element]
                texts = ("".join(child.nodeValue or "" for child in item.childNodes) for item in items[:100])
                values.setdefault(name, []).extend(filter(None, (mend(text[:500]) for text in texts)))
    except Exception:  # The pages are the better witness: a packet that cannot be read costs nothing else.
        return {}
    return values
