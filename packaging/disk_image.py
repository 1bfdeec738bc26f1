"""The macOS disk image: the application beside a link to Applications. Signed and notarised if there are keys."""

import json
import os
import shutil
from pathlib import Path

from common import CACHE, HERE, emptied, expect, run
from release import FROZEN, Release


def make(release: Release, licences: Path) -> None:
    staging, image = emptied(CACHE / "image"), release.file(".dmg")
    application, identity = staging / "recledger.app", os.environ.get("RECLEDGER_MACOS_IDENTITY")
    run("ditto", FROZEN / application.name, application)
    shutil.copytree(licences, application / "Contents/Resources/licences")
    # PyInstaller has signed what is inside; the licences broke only the outer seal. "-" signs with no identity.
    # The entitlements let ctypes make callbacks, and let Qt be replaced by a build that someone else has signed.
    hardened = ("--options=runtime", "--timestamp", "--entitlements", HERE / "macos/entitlements.plist")
    run("codesign", "--force", "--sign", identity or "-", *(hardened if identity else ()), application)
    run("codesign", "--verify", "--deep", "--strict", application)
    (staging / "Applications").symlink_to("/Applications")
    layout = ("-volname", "recledger", "-fs", "HFS+", "-format", "ULMO")
    run("hdiutil", "create", "-srcfolder", staging, *layout, image)
    shutil.rmtree(staging)
    if identity:
        run("codesign", "--sign", identity, "--timestamp", image)
        if key := os.environ.get("RECLEDGER_NOTARY_KEY"):
            _notarise(image, key)


def _notarise(image: Path, key: str) -> None:
    account = ("--key-id", os.environ["RECLEDGER_NOTARY_KEY_ID"], "--issuer", os.environ["RECLEDGER_NOTARY_ISSUER"])
    said = run("xcrun", "notarytool", "submit", image, "--key", key, *account, "--wait", "--output-format", "json")
    expect(json.loads(said)["status"] == "Accepted", f"Apple did not notarise the image: {said}")  # its status is 0
    run("xcrun", "stapler", "staple", image)
