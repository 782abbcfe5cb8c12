"""A compressed body is whole, or marked as cut, or refused."""

import gzip
import random
import zlib

import brotli
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from gleanery.archive.codings import decode
from gleanery.errors import Rejected

PACKERS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "zstd": zstandard.compress}
TEXT = random.Random(0).randbytes(100_000).hex().encode()
PACKED = {name: pack(TEXT) for name, pack in PACKERS.items()}


@given(st.binary(min_size=1), st.lists(st.sampled_from(list(PACKERS)), max_size=3))
def test_any_chain_of_codings(data, names):
    body = data
    for name in names:
        body = PACKERS[name](body)
    assert decode(body, ", ".join(names), 1 << 20) == (data, False)


@pytest.mark.parametrize("name", PACKERS)
def test_a_cut_body_gives_its_start_and_says_so(name):
    body, cut = decode(PACKED[name][:-5000], name, 1 << 20, may_be_plain=True)
    assert cut and TEXT.startswith(body) and len(body) > len(TEXT) / 2


@pytest.mark.parametrize("name", PACKERS)
def test_a_body_of_which_nothing_can_be_read_or_too_much(name):
    with pytest.raises(Rejected, match="cut short"):
        decode(PACKED[name][:6], name, 1 << 20)
    with pytest.raises(Rejected, match="too_large"):
        decode(PACKED[name], name, len(TEXT) - 1)


@pytest.mark.parametrize("name", ["gzip", "zstd"])
def test_members_in_a_row(name):
    assert decode(PACKED[name] * 2 + b"\n", name, 1 << 20) == (TEXT * 2, False)
