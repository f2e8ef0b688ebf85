"""Whatever the bytes, a reader gives a bot or an `ArchiveError`, and writes only in its folder."""

import gzip
import json
import re
import stat
import tarfile
import zipfile
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from spades_arena.bots.archives.manifest import read_manifest
from spades_arena.bots.archives.members import MEGABYTE, ArchiveLimits
from spades_arena.errors import ArchiveError
from tests.arena.bots.archives.parcels import (
    CLEAN,
    FOLDER,
    FULL_MANIFEST,
    Special,
    link,
    opened,
    tar_of,
    zip_of,
)
from tests.sizes import examples

LIMITS = ArchiveLimits(packed_mb=1, unpacked_mb=1, files=100)
VARIED = CLEAN | {"empty/": FOLDER, "é" * 60: b"long", "alias": link("src/main.py")}
thorough = examples(300)


def survives(data):
    with suppress(ArchiveError):
        files = opened(data, limits=LIMITS).files
        assert len(files) <= LIMITS.files
        assert sum(map(len, files.values())) <= MEGABYTE


@st.composite
def mutated(draw, original):
    data = bytearray(original)
    # A tar is mostly padding, where a change would show nothing.
    places = st.sampled_from([at for at in range(len(data)) if any(data[max(0, at - 4) : at + 1])])
    extremes = [b"\xff" * 4, b"\xff\xff\xff\x7f", bytes(4), b"\x80", b"-1", b"7" * 11, b"S", b"g"]
    for _ in range(draw(st.integers(1, 4))):
        at, patch = (
            draw(places),
            draw(st.binary(min_size=1, max_size=4) | st.sampled_from(extremes)),
        )
        data[at : at + draw(st.sampled_from([len(patch)] * 5 + [0, 9]))] = patch
    return bytes(data)


def with_checksums_mended(tar):
    """Or nearly every changed header would be turned away before it was read."""
    blocks = [bytearray(tar[at : at + 512]) for at in range(0, len(tar), 512)]
    for block in blocks:
        if block[257:262] == b"ustar":
            block[148:156] = b" " * 8
            block[148:156] = b"%06o\0 " % sum(block)
    return b"".join(blocks)


@thorough
@given(mutated(zip_of(VARIED)) | mutated(zip_of(VARIED, zipfile.ZIP_STORED)))
def test_a_damaged_zip(data):
    survives(data)


@thorough
@given(mutated(tar_of(VARIED, "w")) | mutated(tar_of(VARIED, "w", format=tarfile.GNU_FORMAT)))
def test_a_damaged_tar(data):
    survives(with_checksums_mended(data))
    survives(gzip.compress(with_checksums_mended(data)))


@given(mutated(tar_of(VARIED)))
def test_a_damaged_gzip(data):
    survives(data)


SPARSE = "size name map offset numbytes major minor realsize".split()
PAX_KEYS = ["path", "linkpath", "size", "hdrcharset", *(f"GNU.sparse.{key}" for key in SPARSE)]
PAX_VALUES = ["0", "1", "-1", "9" * 30, "0,5", "5,-5", "0,9999999", "x", "../x", "a\0", "\udcff"]


@thorough
@given(st.dictionaries(st.sampled_from(PAX_KEYS), st.sampled_from(PAX_VALUES), max_size=4))
def test_any_extended_header(headers):
    info = tarfile.TarInfo("bot.py")
    info.size, info.pax_headers = 512, headers
    survives(gzip.compress(info.tobuf() + b"1\n0\n5\n".ljust(512, b"\0") + bytes(1024)))


PARTS = ["a", "b", "a", "b", "bot.py", "bot.toml", "..", ".", "", "C:", "e\u0301", "\\", ".git"]
paths = st.lists(st.sampled_from(PARTS), min_size=1, max_size=3).map("/".join).filter(bool)
kinds = st.sampled_from([stat.S_IFLNK, stat.S_IFLNK, stat.S_IFREG, stat.S_IFDIR])
entries = st.dictionaries(paths, st.just(b"") | st.builds(Special, kinds, paths), max_size=6)


@thorough
@given(entries, st.sampled_from([zip_of, tar_of]))
def test_any_tangle_of_paths_and_links(files, pack):
    survives(pack({"bot.py": b""} | files))


WORDS = ["python", "sh", "-m", "bot.py", "./x", "**", "..", "", "a>=1", "a; os_name<'1'", "a[b]"]
words = st.sampled_from(WORDS) | st.text(max_size=8)
values = st.recursive(words | st.integers() | st.booleans(), st.lists, max_leaves=4)
keys = st.sampled_from("name ladder run build include requirements target run.x".split())
lines = st.builds(
    lambda key, value: f"{key} = {json.dumps(value, ensure_ascii=False)}",
    keys,
    st.lists(words, max_size=3) | values,
) | st.sampled_from(["[target.linux-x86_64]", "[[target]]", "[target]", "[[target.linux-x64]]"])
manifests = st.lists(lines, max_size=3).map(lambda each: "\n".join(each).encode())


@thorough
@given(
    manifests
    | mutated(FULL_MANIFEST.encode())
    | mutated(FULL_MANIFEST.encode("utf-16"))
    | st.binary()
)
def test_a_manifest_is_read_or_refused_at_one_of_its_lines(data):
    try:
        read_manifest(data)
    except ArchiveError as error:
        line = int(re.match(r"bot\.toml, line (\d+): ", str(error))[1])
        assert 1 <= line <= data.count(b"\n") + data.count(b"\r") + 1


@thorough
@given(manifests, st.sampled_from([b"", b"#!", b"#!/usr/bin/env -S", b"\x7fELF"]), st.binary())
def test_any_manifest_with_any_program(manifest, start, rest):
    survives(zip_of({"bot.toml": manifest, "bot.py": b"", "x": start + rest}))
