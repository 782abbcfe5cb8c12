"""Erase pages from what a harvest has learned: its topic, and its relearned wrappers."""

from gleanery import storage
from gleanery.archive.erase import find_records
from gleanery.lake import Lake
from gleanery.lake.forgotten import Forgotten
from gleanery.pds.wrapper import Wrapper


def topic_examples(lake: Lake, harvest: str, forgotten: Forgotten) -> list[str]:
    """The archived examples that hold a forgotten page, or are too damaged to tell."""
    files = storage.list_files(f"{lake.location}/_topics/{harvest}/examples")
    return [file.location for file in files if any(find_records(file.location, forgotten.has))]


def erase_topic(lake: Lake, harvest: str, forgotten: Forgotten) -> None:
    """A model holds words of its examples. The next run learns one from those that are left."""
    with lake.lease(harvest, "topic"):
        if examples := topic_examples(lake, harvest, forgotten):
            files = storage.list_files(f"{lake.location}/_topics/{harvest}")
            storage.delete(file.location for file in files if file.location.endswith(".model"))
            storage.delete(examples)


def erase_repairs(lake: Lake, harvest: str, forgotten: Forgotten) -> None:
    for location, *_ in storage.list_files(f"{lake.location}/_repairs/{harvest}"):
        if location.endswith(".json"):
            if (bare := _without_values(wrapper := Wrapper.load(location), forgotten)) != wrapper:
                bare.save(location)
        elif location.endswith("/sample.txt"):
            pages = storage.read_bytes(location).decode().split("\n\n")
            if (kept := [page for page in pages if not forgotten.has(page.partition("\n")[0])]) != pages:
                storage.write_bytes(location, "\n\n".join(kept).encode())


def _without_values(wrapper: Wrapper, forgotten: Forgotten) -> Wrapper:
    """It extracts the same. A profile does not say from which pages its texts are, so they all go."""
    spec = wrapper.spec.model_dump()
    spec["examples"] = [example for example in spec["examples"] if not forgotten.has(example["page"])]
    for field in spec["fields"].values():
        field["warnings"] = []
        field["profile"] |= {"values": [], "labels": []}
    return Wrapper(type(wrapper.spec).model_validate(spec))
