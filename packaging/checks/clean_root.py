"""A minimal Debian with no Python, in a folder, and commands run inside it. Needs root."""

import hashlib
import os
import platform
import shutil
from pathlib import Path

from common import CACHE, Failure, expect, run, step

_ROOTS = CACHE / "roots"
_ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND": "noninteractive"}
_APT = ("apt-get", "-qq", "--yes", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io")
# In a namespace of their own, the mounts and every process that is left end with the command.
_UNSHARE = ("unshare", "--mount", "--pid", "--kill-child")


class CleanRoot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def holding(cls, depends: str) -> "CleanRoot":
        """A new root with what the package declares and nothing more. The slow parts are kept for the next time."""
        mirror, release = _debian_of_this_machine()
        base = _ROOTS / release
        prepared = _ROOTS / f"{release}-{hashlib.sha256(depends.encode()).hexdigest()[:12]}"
        draft = _ROOTS / "draft"
        if not base.exists():
            with step(f"Making a minimal {release} with debootstrap"):
                _remove(draft)
                _ROOTS.mkdir(parents=True, exist_ok=True)
                run(*_UNSHARE, "--mount-proc", "debootstrap", "--variant=minbase", release, draft, mirror)
                draft.rename(base)
        if not prepared.exists():
            with step("Installing the system libraries that the package declares"):
                for outdated in _ROOTS.glob(f"{release}-*"):
                    _remove(outdated)
                root = cls(_copy(base, draft))
                root.apt("update")
                root.apt("satisfy", depends)
                root.apt("clean")
                draft.rename(prepared)
        return cls(_copy(prepared, _ROOTS / "checking"))

    def prefix(self, user: int = 0, folder: str = "/") -> list[str]:
        """Put before a command to run it in the root."""
        inside = (f"--root={self.folder}", "--mount-proc", f"--wd={folder}", f"--setuid={user}", f"--setgid={user}")
        return [shutil.which(_UNSHARE[0]) or _UNSHARE[0], *_UNSHARE[1:], *inside]

    def run(self, *command: str) -> str:
        return run(*self.prefix(), *command, env=_ENVIRONMENT | _proxies())

    def apt(self, *arguments: str) -> None:
        self.run(*_APT, *arguments)

    def path(self, inside: str) -> Path:
        return self.folder / inside.lstrip("/")


def why_no_root_can_be_entered() -> str | None:
    try:
        expect(os.geteuid() == 0, "this user is not root")
        expect(shutil.which("debootstrap"), "debootstrap is not installed")
        run(*_UNSHARE, "--mount-proc", "--root=/", "true")
        _debian_of_this_machine()
    except Failure as reason:
        return str(reason)
    return None


def _debian_of_this_machine() -> tuple[str, str]:
    release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", f"Release: {release}").split()
    expect(mirrors, "apt knows no Debian mirror here (on Debian, run apt-get update)")
    return mirrors[0], release


def _proxies() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}


def _copy(source: Path, target: Path) -> Path:
    _remove(target)
    run("cp", "--archive", "--reflink=auto", source, target)
    return target


def _remove(folder: Path) -> None:
    run("rm", "--recursive", "--force", "--one-file-system", folder)
