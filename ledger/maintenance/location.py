"""Tells a folder on a network share or under a sync tool, where SQLite's locks do not hold."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePath

_NETWORK_SYSTEMS = {"9p", "afpfs", "afs", "ceph", "cifs", "davfs", "glusterfs", "nfs", "nfs4", "smb3", "smbfs"}
_NETWORK_SYSTEMS |= {"webdav", "vboxsf", "fuse.sshfs", "fuse.rclone", "fuse.gvfsd-fuse", "fuse.glusterfs"}
_BY_NAME = {
    "dropbox": "Dropbox",
    "onedrive": "OneDrive",
    "google drive": "Google Drive",
    "googledrive": "Google Drive",
    "my drive": "Google Drive",
    "shared drives": "Google Drive",
    "iclouddrive": "iCloud",
    "mobile documents": "iCloud",
    "nextcloud": "Nextcloud",
    "owncloud": "ownCloud",
}
_BY_MARKER = {".dropbox.cache": "Dropbox", ".stfolder": "Syncthing", ".sync_*.db": "Nextcloud"}


@cache
def shared_folder(folder: Path) -> str | None:
    """What kind of place it is, worded to follow "is"; None for a folder on this computer alone."""
    import psutil

    folder = folder.resolve()
    mounts = [(mount.mountpoint, mount.fstype, mount.opts) for mount in psutil.disk_partitions(all=True)]
    if is_on_network(folder, mounts):
        return "on a network share"
    tool = next(filter(None, map(_sync_tool, folder.parents)), None)
    return f"in a folder that {tool} syncs" if tool else None


def is_on_network(folder: PurePath, mounts: Iterable[tuple[str, str, str]]) -> bool:
    """`mounts` holds each mount's path, file system and options."""
    holding = [mount for mount in mounts if folder.is_relative_to(mount[0])]
    _, system, options = max(reversed(holding), key=lambda mount: len(mount[0]), default=("", "", ""))
    return folder.drive.startswith("\\\\") or system.lower() in _NETWORK_SYSTEMS or "remote" in options.split(",")


def _sync_tool(folder: Path) -> str | None:
    name = folder.name.lower().partition("-")[0].partition("(")[0].strip()  # as in "OneDrive - Example Ltd"
    return _BY_NAME.get(name) or next((tool for marker, tool in _BY_MARKER.items() if any(folder.glob(marker))), None)
