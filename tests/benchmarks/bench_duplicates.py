"""`duplicates` on real articles with planted copies: what it finds, its cost, and datatrove's."""

import argparse
import json
import random
import sys
import tempfile
from html import escape
from pathlib import Path

from cost import cost_of, peer_python

import gleanery

DAYS = 10
PEER = "datatrove==0.10.1 orjson regex spacy tokenizers xxhash==3.*"
COMMAND = (sys.executable, "-m", "gleanery_jobs")


def distinct_texts(data):
    """Those of 150 words or more, of which none has a tenth of its phrases from an earlier one."""
    seen = set()
    for page in gleanery.read_pages(data / "articles/*.warc.gz"):
        try:
            words = (text := gleanery.strip_page(page).text or "").split()
        except gleanery.GleaneryError:
            continue
        phrases = set(zip(words, words[1:], words[2:], words[3:], words[4:], strict=False))
        if len(words) >= 150 and len(phrases & seen) < len(phrases) / 10:
            seen |= phrases
            yield text


def edited(text, rng):
    """One word in 200 is changed, and a line is added."""
    words = text.split(" ")
    for place in rng.sample(range(len(words)), len(words) // 200):
        words[place] = rng.choice(words)
    return " ".join(words) + "\n\nThis story first appeared elsewhere."


def planted(texts, rng):
    """Rows of day, URL, text and the original's URL. Halves of two texts make a page that is no copy."""
    rows = [(rng.randint(1, DAYS), f"https://a{n}.example/", text, None) for n, text in enumerate(texts)]
    chosen = rng.sample(rows, len(rows) // 2)
    for n, (day, url, text, _) in enumerate(chosen):
        later, own = rng.randint(day, DAYS), f"https://planted{n}.example/"
        if n % 5:
            rows.append((later, own, edited(text, rng) if n % 5 > 1 else text, url))
        else:
            rows.append((later, own, text[: len(text) // 2] + rng.choice(texts)[-len(text) // 2 :], None))
    return rows


def write_days(rows, folder):
    for day, url, text, _ in rows:
        body = "".join(f"<p>{escape(part)}</p>" for part in text.split("\n\n"))
        with (folder / f"2025-01-{day:02}.jsonl").open("a") as file:
            print(json.dumps({"url": url, "html": f"<html><body><main>{body}</main>"}), file=file)
    settings = "name: copies\narchives: '{date}.jsonl'\nduplicates: true\nstrip: {sites: [{keep: main}]}\n"
    (folder / "copies.yaml").write_text(settings)


def backfill(folder, stages):
    days = ("--from", "2025-01-01", "--to", f"2025-01-{DAYS}")
    return cost_of(*COMMAND, "backfill", folder / "copies.yaml", *days, "--stages", stages)


def main(data, folder):
    rows = planted(list(distinct_texts(data)), random.Random(0))
    write_days(rows, folder)
    backfill(folder, "ingest,classify,strip")
    ours, lake = backfill(folder, "duplicates"), gleanery.open_lake(folder / "lake")
    query = "select d.url, a.url as original from duplicates d join articles a on a.page_id = original_id"
    found = {(row["url"], row["original"]) for row in lake.sql(query).to_pylist()}
    true = {(url, original) for _, url, _, original in rows if original}
    print(f"{len(rows)} articles over {DAYS} days, {len(true)} of them copies")
    print(f"precision {len(found & true) / len(found):.3f}, recall {len(found & true) / len(true):.3f}")
    (texts := folder / "texts").mkdir()
    articles = lake.sql("select page_id as id, text from articles").to_pylist()
    (texts / "all.jsonl").write_text("".join(json.dumps(row) + "\n" for row in articles))
    python = peer_python(folder / "datatrove", PEER)
    peer = cost_of(python, Path(__file__).with_name("peer_minhash.py"), texts, folder / "peer")
    print(f"CPU-s: gleanery {ours.cpu_seconds:.1f}, datatrove {peer.cpu_seconds:.1f}")
    print(f"datatrove to gleanery: {peer.cpu_seconds / ours.cpu_seconds:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().data, Path(scratch))
