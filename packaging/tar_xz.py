"""Writes a .tar.xz in which each large file is a block of its own, compressed once and then kept.

Compressing is most of a build's time. The two Linux installers hold the same large files, and few of those differ
from one build to the next. The result is an ordinary xz stream of several blocks, like those of `xz --threads`.
"""

import hashlib
import io
import lzma
import os
import platform
import struct
import tarfile
import time
import uuid
import zlib
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

_LARGE = 200_000
_KEPT_SECONDS = 14 * 24 * 3600
_EDGE = 12  # the length of a stream's header, and of its footer


def write(folder: Path, prefix: str, target: Path, *, mtime: int, programs: Collection[Path], cache: Path) -> None:
    """Owners, modes and dates are the same whoever builds; only `programs` are executable."""
    cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        streams = pool.map(lambda piece: _compressed(piece, cache), _pieces(folder, prefix, mtime, programs))
        target.write_bytes(_joined(streams))
    for file in cache.iterdir():
        if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
            file.unlink()


def _pieces(folder: Path, prefix: str, mtime: int, programs: Collection[Path]) -> Iterator[memoryview]:
    """The tar, cut before and after the content of each large file."""
    whole, cuts = io.BytesIO(), [0]
    with tarfile.open(fileobj=whole, mode="w", format=tarfile.GNU_FORMAT) as archive:
        # Links last, as dpkg wants them.
        for path in sorted([folder, *folder.rglob("*")], key=lambda path: (path.is_symlink(), path)):
            entry = archive.gettarinfo(path, "/".join((prefix, *path.relative_to(folder).parts)))
            entry.uid, entry.gid, entry.uname, entry.gname, entry.mtime = 0, 0, "root", "root", mtime
            entry.mode = 0o777 if entry.issym() else 0o755 if entry.isdir() or path in programs else 0o644
            archive.addfile(entry, io.BytesIO(path.read_bytes()) if entry.isfile() else None)
            if entry.size >= _LARGE:
                padded = entry.size + -entry.size % tarfile.BLOCKSIZE
                cuts += [whole.tell() - padded, whole.tell()]
    content = whole.getbuffer()
    return (content[start:end] for start, end in pairwise([*cuts, len(content)]))


def _compressed(piece: memoryview, cache: Path) -> bytes:
    file = cache / f"{hashlib.sha256(piece).hexdigest()}.xz"
    if not file.exists():
        is_machine_code = piece[:4] == b"\x7fELF" and platform.machine() == "x86_64"
        filters = [*([{"id": lzma.FILTER_X86}] if is_machine_code else []), {"id": lzma.FILTER_LZMA2, "preset": 6}]
        draft = cache / uuid.uuid4().hex
        draft.write_bytes(lzma.compress(piece, filters=filters))
        draft.replace(file)
    file.touch()
    return file.read_bytes()


def _joined(streams: Iterable[bytes]) -> bytes:
    """One stream with the blocks of all, since dpkg stops reading at the end of the first.

    A stream is a header, blocks, an index and a footer. Here each index holds a zero, a count of one, two sizes,
    padding and a CRC; the footer gives its length.
    """
    header, blocks, records = b"", [], []
    for stream in streams:
        index_start = len(stream) - _EDGE - 4 * (struct.unpack("<I", stream[-8:-4])[0] + 1)
        header = stream[:_EDGE]
        blocks.append(stream[_EDGE:index_start])
        records.append(stream[index_start + 2 : -_EDGE - 4].rstrip(b"\0"))  # a size never ends in a zero byte
    index = b"\0" + _number(len(records)) + b"".join(records)
    index += bytes(-len(index) % 4)
    closing = struct.pack("<I", len(index) // 4) + header[6:8]
    return b"".join([header, *blocks, index, _crc(index), _crc(closing), closing, b"YZ"])


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _crc(content: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(content))
