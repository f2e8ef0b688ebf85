"""The limits on size, which are judged without unpacking it all."""

import gzip
import io
import struct
import tarfile
from random import Random

import pytest

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.members import MEGABYTE, ArchiveLimits
from spades_arena.errors import ArchiveError
from spades_arena.hosting.settings import archive_limits
from tests.arena.bots.archives.parcels import (
    CLEAN,
    FOLDER,
    LIMITS,
    WORKERS,
    either_format,
    link,
    opened,
    refusal,
    tar_of,
    zip_of,
)

SMALL = ArchiveLimits(packed_mb=1, unpacked_mb=2, files=10)


class Metered(io.BytesIO):
    taken = 0

    def read(self, size=-1):
        data = super().read(size)
        self.taken += len(data)
        return data


def refusal_and_bytes_read(data, limits):
    file = Metered(data)
    with pytest.raises(ArchiveError) as caught:
        Bundle.of_archive(file, "bot.zip", WORKERS, limits)
    return str(caught.value), file.taken


def header(name, size, kind=tarfile.REGTYPE):
    info = tarfile.TarInfo(name)
    info.size, info.type = size, kind
    return info.tobuf(tarfile.GNU_FORMAT)


def test_the_limits_are_settings(monkeypatch):
    assert archive_limits() == ArchiveLimits(packed_mb=100, unpacked_mb=500, files=20_000)
    for name, value in (("PACKED_MB", 1), ("UNPACKED_MB", 2), ("FILES", 10)):
        monkeypatch.setenv(f"ARENA_MAX_{name}", str(value))
    assert archive_limits() == SMALL


@either_format
def test_a_bot_may_reach_each_limit(pack):
    files = {"bot.py": bytes(2 * MEGABYTE)} | {str(n): b"" for n in range(9)}
    assert opened(pack(files), limits=SMALL).files == files


def test_too_large_an_archive_is_not_read_at_all():
    message, taken = refusal_and_bytes_read(bytes(3 * MEGABYTE // 2), SMALL)
    assert message.startswith("The archive is 1.5 MB, over the limit of 1 MB. Leave out")
    assert taken == 0


@either_format
def test_too_much_unpacked_is_judged_from_the_headers(pack):
    noise = Random(1).randbytes(MEGABYTE // 2)
    data = pack({"bot.py": noise.ljust(2 * MEGABYTE + 1, b"\0")})
    message, taken = refusal_and_bytes_read(data, SMALL)
    assert message.startswith("The bot is more than 2 MB unpacked. Leave out")
    assert taken < len(data) / 3


@either_format
@pytest.mark.parametrize("entry", [b"", FOLDER, link("bot.py")], ids=["files", "folders", "links"])
def test_too_many_entries_are_refused(pack, entry):
    files = {"bot.py": b""} | {str(n): entry for n in range(11)}
    assert "more than 10 files" in refusal(pack(files), limits=SMALL)


def test_the_default_limits_hold():
    assert "more than 500 MB" in refusal(gzip.compress(header("bot.py", 500 * MEGABYTE + 1)))
    assert "more than 20,000 files" in refusal(zip_of({f"{n}.py": b"" for n in range(20_001)}))


@either_format
def test_copies_made_for_links_count(pack):
    files = {"bot.py": bytes(MEGABYTE), "one": link("bot.py"), "two": link("bot.py")}
    assert "more than 2 MB" in refusal(pack(files), limits=SMALL)


def test_a_zip_that_understates_a_size_is_damaged():
    data = bytearray(zip_of({"bot.py": bytes(5 * MEGABYTE)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 1000)
    assert "damaged" in refusal(data, limits=SMALL)


def test_entries_of_a_zip_may_not_share_their_bytes():
    data = zip_of({"bot.py": Random(1).randbytes(1000)})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    index = data[start:end] * 3
    footer = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 3, 3, len(index), start, 0)
    assert "overlap" in refusal(data[:start] + index + footer)


@pytest.mark.parametrize("kind", [tarfile.GNUTYPE_LONGNAME, tarfile.XHDTYPE])
def test_a_vast_tar_header_is_not_read(kind):
    data = gzip.compress(header("name", 400 * MEGABYTE, kind))
    assert "index is far too large" in refusal(data, limits=LIMITS)


def test_padding_after_a_tar_counts_as_unpacked():
    data = gzip.compress(tar_of(CLEAN, "w") + bytes(5 * MEGABYTE))
    assert "more than 2 MB" in refusal(data, limits=SMALL)
