import re
import struct
import sys

import icons
import pytest
from common import CHECKOUT
from contents import _EXCLUDED, is_wanted
from PySide6.QtGui import QImageReader


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/Qt6VirtualKeyboard.dll", False),
        ("PySide6/Qt/lib/QtVirtualKeyboard.framework/Versions/A/QtVirtualKeyboard", False),
        ("PySide6/plugins/platforminputcontexts/qtvirtualkeyboardplugin.dll", False),
        ("botocore/data/endpoints.json", True),
        ("botocore/data/bedrock-runtime/2023-09-30/service-2.json.gz", True),
        ("botocore/data/ec2/2016-11-15/service-2.json.gz", False),
    ],
)
def test_pruning_keeps_what_each_system_needs_and_drops_gpl_parts_of_qt(place, wanted):
    assert is_wanted(place, f"{sys.prefix}/{place}", "BINARY") is wanted


def test_nothing_that_we_import_is_left_out():
    sources = [
        file for layer in ("allowlist", "core", "desktop", "ledger") for file in (CHECKOUT / layer).rglob("*.py")
    ]
    text = "\n".join(file.read_text(encoding="utf-8") for file in sources)
    imported = {".".join(filter(None, parts)) for parts in re.findall(r"(?m)^ *(?:from (\S+) )?import ([\w.]*)", text)}
    assert "scipy.special.stdtrit" in imported
    assert [name for name in imported for left_out in _EXCLUDED if f"{name}.".startswith(f"{left_out}.")] == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no package manager to lean on")
def test_libraries_that_the_system_patches_or_its_drivers_use_are_not_bundled():
    found = ["libssl.so.3", "libstdc++.so.6", "libglib-2.0.so.0", "libxcb.so.1", "libxcb-cursor.so.0"]
    assert [name for name in found if is_wanted(name, f"/system/{name}", "BINARY")] == ["libxcb-cursor.so.0"]


def test_the_windows_and_macos_icons_can_be_read_back(tmp_path):
    icons.draw(CHECKOUT / "resources/icons/recledger.svg", tmp_path)
    for name, largest in (("recledger.ico", 256), ("recledger.icns", 1024)):
        reader = QImageReader(str(tmp_path / name))
        images = [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
        assert max(image.width() for image in images) == largest
        assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)
    icns = (tmp_path / "recledger.icns").read_bytes()
    assert struct.unpack(">4sI", icns[:8]) == (b"icns", len(icns))
