"""The application's icon in each system's format, drawn from the one SVG."""

import struct
from pathlib import Path

LINUX_SIZES = (16, 32, 48, 64, 128, 256)
_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)
_MACOS_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw(drawing: Path, folder: Path) -> None:
    images = {size: _png(drawing, size) for size in {*LINUX_SIZES, *_WINDOWS_SIZES, *_MACOS_KINDS.values()}}
    for size in LINUX_SIZES:
        (folder / f"{size}.png").write_bytes(images[size])
    (folder / "recledger.svg").write_bytes(drawing.read_bytes())
    (folder / "recledger.ico").write_bytes(_ico(images))
    (folder / "recledger.icns").write_bytes(_icns(images))


def _png(drawing: Path, size: int) -> bytes:
    from PySide6.QtCore import QBuffer, Qt
    from PySide6.QtGui import QImage, QImageWriter, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(drawing)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico(images: dict[int, bytes]) -> bytes:
    directory, body = struct.pack("<3H", 0, 1, len(_WINDOWS_SIZES)), b""
    start = len(directory) + 16 * len(_WINDOWS_SIZES)
    for size in _WINDOWS_SIZES:
        side = size % 256  # one byte, in which 0 means 256
        directory += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(images[size]), start + len(body))
        body += images[size]
    return directory + body


def _icns(images: dict[int, bytes]) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return chunk(b"icns", b"".join(chunk(kind, images[size]) for kind, size in _MACOS_KINDS.items()))
