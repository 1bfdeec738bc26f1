"""The Debian package: the program in /usr/lib/recledger, with its command, menu entry, icons and description."""

import gzip
import hashlib
import re
import shutil
from email.utils import format_datetime
from pathlib import Path
from xml.sax.saxutils import escape

from common import CACHE, DIST, HERE, emptied, files_in, run
from icons import LINUX_SIZES
from linux_tree import copy_program, pack_package, write
from release import ICONS, Release, filled

# Qt goes without these plugins where their libraries are missing, so those are not demanded.
_OPTIONAL_PLUGINS = ("libqgtk3.so", "libcupsprintersupport.so")
# Needed, though nothing links to them.
_UNLINKED = "ca-certificates, fonts-dejavu-core | fonts-liberation | fonts-noto-core"


def package_file(release: Release) -> Path:
    return DIST / f"recledger_{release.version}_{run('dpkg', '--print-architecture')}.deb"


def make(release: Release, licences: Path) -> None:
    staging = emptied(CACHE / "deb")
    root = staging / "debian/recledger"  # where dpkg-shlibdeps looks for a package's own libraries
    program = root / "usr/lib/recledger"
    copy_program(program, licences)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/recledger").symlink_to("../lib/recledger/recledger")
    _add_to_the_desktop(root / "usr/share", release)
    _add_documents(root / "usr/share", release)
    files = files_in(root)
    sums = (f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
    write(root / "DEBIAN/md5sums", "".join(sums))
    control = filled(
        "linux/control",
        version=package_version(release),
        architecture=run("dpkg", "--print-architecture"),
        maintainer=_maintainer(release),
        kilobytes=sum(-(-file.stat().st_size // 1024) for file in files),
        depends=f"{_linked_packages(staging, program)}, {_UNLINKED}",
        homepage=f"\nHomepage: {release.publisher.homepage}" if release.publisher.homepage else "",
    )
    write(root / "DEBIAN/control", control)
    pack_package(root, package_file(release), release, program / "recledger")
    shutil.rmtree(staging)


def appstream_data(release: Release) -> str:
    publisher = release.publisher
    optional = {
        "<metadata_license>{}</metadata_license>": publisher.metadata_licence,
        "<project_license>{}</project_license>": publisher.licence,
        '<url type="homepage">{}</url>': publisher.homepage,
    }
    return filled(
        "linux/recledger.metainfo.xml",
        id=publisher.application_id,
        optional="".join(f"\n  {element.format(escape(value))}" for element, value in optional.items() if value),
        version=release.version,
        date=release.made.date(),
    )


def package_version(release: Release) -> str:
    """The revision is the commit's time, so that apt takes a later build of one version for an upgrade."""
    upstream = re.sub(r"\.?(a|b|rc|dev)(?=\d)", r"~\1", release.version)  # only ~ sorts before the release itself
    return f"{upstream}-{release.made:%Y%m%d%H%M%S}"


def _maintainer(release: Release) -> str:
    return f"{release.publisher.name} <{release.publisher.email}>"


def _add_to_the_desktop(share: Path, release: Release) -> None:
    write(share / "applications/recledger.desktop", (HERE / "linux/recledger.desktop").read_bytes())
    write(share / f"metainfo/{release.publisher.application_id}.metainfo.xml", appstream_data(release))
    write(share / "icons/hicolor/scalable/apps/recledger.svg", (ICONS / "recledger.svg").read_bytes())
    for size in LINUX_SIZES:
        write(share / f"icons/hicolor/{size}x{size}/apps/recledger.png", (ICONS / f"{size}.png").read_bytes())


def _add_documents(share: Path, release: Release) -> None:
    documents = share / "doc/recledger"
    own_terms = f"recledger's licence is {release.publisher.licence}.\n\n" if release.publisher.licence else ""
    others = "The copyright notices and licences of the software that comes with recledger\nare in {}.\n"
    write(documents / "copyright", own_terms + others.format("/usr/lib/recledger/licences"))
    (documents / "licences").symlink_to("../../../lib/recledger/licences")
    change = f"Built from commit {release.commit}." if release.commit else "Built from a source folder."
    signature = f" -- {_maintainer(release)}  {format_datetime(release.made)}"
    changelog = f"recledger ({package_version(release)}) stable; urgency=medium\n\n  * {change}\n\n{signature}\n"
    write(documents / "changelog.Debian.gz", gzip.compress(changelog.encode(), mtime=0))
    write(share / "man/man1/recledger.1.gz", gzip.compress((HERE / "linux/recledger.1").read_bytes(), mtime=0))


def _linked_packages(staging: Path, program: Path) -> str:
    """The packages, and their least versions, of all libraries that the program links to and does not carry."""
    write(staging / "debian/control", "Source: recledger\n\nPackage: recledger\nArchitecture: any\n")
    binaries = [file for file in files_in(program) if _is_elf(file) and file.name not in _OPTIONAL_PLUGINS]
    own_folders = sorted({f"-l{file.parent}" for file in binaries if file.name.startswith("lib")})
    said = run("dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", *own_folders, *binaries, cwd=staging)
    return said.removeprefix("shlibs:Depends=")


def _is_elf(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"
