"""Read the front pages of a scan with Tesseract."""

import csv
import io
import os
import shutil
import subprocess
from dataclasses import replace
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter
from typing import Any

from gleanery.books.file import BookFile, Sheet
from gleanery.errors import Rejected, UsageError
from gleanery.page.mend import Line, mend_lines

OCR_PAGES = 8

_DOTS_PER_POINT = 200 / 72
_MAX_SIDE = 3000
_LEAST_CONFIDENCE = 45
_PAGE_SECONDS = 60
_DESCENDERS, _ASCENDERS = set("gjpqyQ,;()/"), set("bdfhiklt()/")


def require_tesseract() -> None:
    if find_spec("PIL") is None:
        raise UsageError("OCR needs the extra `ocr`. Install gleanery[ocr].")
    if shutil.which("tesseract") is None:
        raise UsageError("OCR needs the program `tesseract`. On Debian, install the package tesseract-ocr.")


def tesseract_release() -> str:
    return _tesseract("--version").partition("\n")[0]


def languages() -> str:
    """Names English and up to three more of the installed languages, as Tesseract takes them."""
    installed = set(_tesseract("--list-langs").splitlines()[1:]) - {"osd"}
    return "+".join(sorted(installed, key=lambda code: (code != "eng", code))[:4])


def with_recognised_text(file: BookFile, pdf: Any) -> BookFile:
    """Those of its first pages that are images, or whose text is garbled, are read from their picture."""
    wanted = [sheet for sheet in file.front[:OCR_PAGES] if sheet.is_picture or sheet.is_garbled]
    read = {sheet.number: _recognise(sheet, pdf) for sheet in wanted}
    front = tuple(read.get(sheet.number, sheet) for sheet in file.front)
    return replace(file, front=front, sheet=lambda number: read.get(number) or file.sheet(number))


def _recognise(sheet: Sheet, pdf: Any) -> Sheet:
    scale = min(_DOTS_PER_POINT, _MAX_SIDE / max(sheet.width, sheet.height))
    picture = io.BytesIO()
    pdf[sheet.number - 1].render(scale=scale, grayscale=True).to_pil().save(picture, "PPM")
    options = ("-l", languages(), "--dpi", str(max(round(72 * scale), 70)), "--psm", "4", "tsv")
    table = _tesseract("stdin", "stdout", *options, image=picture.getvalue())
    rows = csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE)
    words = [row for row in rows if (row["text"] or "").strip()]
    lines = (list(row) for _, row in groupby(words, itemgetter("block_num", "par_num", "line_num")))
    sure = (row for row in lines if sum(float(word["conf"]) for word in row) >= _LEAST_CONFIDENCE * len(row))
    return replace(sheet, lines=_in_few_sizes(mend_lines(_line(row, scale) for row in sure)))


def _line(words: list[dict[str, str]], scale: float) -> Line:
    text = " ".join(word["text"] for word in words)
    top = min(int(word["top"]) for word in words)
    bottom = max(int(word["top"]) + int(word["height"]) for word in words)
    left, right = int(words[0]["left"]), int(words[-1]["left"]) + int(words[-1]["width"])
    # The ink's height, in ems, depends on which letters the line has.
    above = 0.72 if _ASCENDERS & set(text) or not text.islower() else 0.5
    below = 0.21 * bool(_DESCENDERS & set(text))
    size = (bottom - top) / (above + below) / scale
    return Line(text, max(size, 1), "", left / scale, right / scale, bottom / scale - below * size)


def _in_few_sizes(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Measured sizes scatter, so those within an eighth of each other become one."""
    steps: dict[float, float] = {}
    step = 0.0
    for size in sorted({line.size for line in lines}, reverse=True):
        step = step if 0 < step < 1.14 * size else size
        steps[size] = round(step, 1)
    return tuple(line._replace(size=steps[line.size]) for line in lines)


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    command, env = ["tesseract", *arguments], os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, input=image, capture_output=True, env=env, timeout=_PAGE_SECONDS)
    except FileNotFoundError:
        raise UsageError("OCR needs `tesseract` on every worker. Install tesseract-ocr.") from None
    except subprocess.TimeoutExpired:
        raise Rejected("timeout", f"Tesseract took over {_PAGE_SECONDS} s for one page") from None
    if done.returncode:
        raise Rejected("ocr_failed", done.stderr.decode(errors="replace").strip()[-300:])
    return done.stdout.decode(errors="replace")
