"""Whose code is in the frozen program, found by tracing each collected file back to where it came from."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from common import HERE, Failure, expect, run
from release import WORK

_TEXTS = HERE / "licences"
_NOTICE = re.compile(r"(licen[cs]e|copying|notice|authors)(?!.*\.py[ci]?$)", re.I)
# A library that a wheel carries along, such as psycopg_binary.libs/libpq-2d6290c1.so.5.18.
_CARRIED = re.compile(r"(?:\.libs|\.dylibs)/([\w+]+)[^/]*$|/(libicuuc)\.so")


@dataclass
class Component:
    name: str
    version: str
    licence: str  # an SPDX expression if `is_spdx`, else as its makers word it
    is_spdx: bool = False
    purl: str = ""
    homepage: str = ""
    notices: dict[str, Path] = field(default_factory=dict)  # by the name that each is shipped under
    needs: list[str] = field(default_factory=list)
    carries: list[str] = field(default_factory=list)  # files of native libraries that came inside it


def bundled_components() -> list[Component]:
    collected = json.loads((WORK / "collected.json").read_text(encoding="utf-8"))
    places = {Path(source): PurePath(place).as_posix() for place, source, _ in collected if source}
    found = [_python(), *_system_libraries(places)]
    for distribution in distributions(path=sorted({sysconfig.get_path("purelib"), sysconfig.get_path("platlib")})):
        files = (Path(str(file.locate())) for file in distribution.files or [])
        taken = [places[file] for file in files if file in places]
        if taken or distribution.name == "pyinstaller":  # whose launcher is the program's own file
            found.append(_library(distribution, taken))
    found.append(_qt())
    bare = [component.name for component in found if not component.notices]
    expect(not bare, f"No licence text was found for {', '.join(bare)}. Add it to packaging/licences.")
    return sorted(found, key=lambda component: component.name)


def _library(distribution: Distribution, taken: list[str]) -> Component:
    name, metadata = canonicalize_name(distribution.name), distribution.metadata
    spdx = metadata.get("License-Expression")
    classes = [line.rpartition(":: ")[2] for line in metadata.get_all("Classifier", []) if line.startswith("License")]
    worded = metadata.get("License", "").strip()
    licence = spdx or (worded if 0 < len(worded) < 120 else "; ".join(classes)) or "See its licence file"
    links = [metadata.get("Home-page"), *(link.partition(",")[2] for link in metadata.get_all("Project-URL", []))]
    files = [file for file in distribution.files or [] if ".." not in file.parts]
    notices = {
        re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", file.as_posix()): Path(str(file.locate()))
        for file in files
        if _NOTICE.match(file.name) or (file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses")
    } or _standard_texts(licence)
    # Some makers list what they have compiled in, such as Rust crates.
    notices |= {f"sboms/{f.name}": Path(str(f.locate())) for f in files if "sboms" in f.parts and f.suffix == ".json"}
    carried = {PurePath(place).name: match[1] or match[2] for place in taken if (match := _CARRIED.search(place))}
    for library in carried.values():
        notices |= _debian_notice_for(library)
    return Component(
        name,
        distribution.version,
        licence,
        is_spdx=bool(spdx),
        purl=f"pkg:pypi/{name}@{distribution.version}",
        homepage=next(filter(None, links), "").strip(),
        notices=notices,
        needs=required_names(distribution),
        carries=sorted(carried),
    )


def required_names(distribution: Distribution) -> list[str]:
    wanted = map(Requirement, distribution.requires or [])
    return [canonicalize_name(each.name) for each in wanted if not each.marker or each.marker.evaluate({"extra": ""})]


def _standard_texts(licence: str) -> dict[str, Path]:
    """For a wheel that names its licence but holds no copy. The LGPL is worded as an addition to the GPL."""
    names = ("LGPL-3.0", "GPL-3.0") if "LGPL-3.0" in licence else ("Apache-2.0",) if "Apache" in licence else ()
    return {f"{name}.txt": _TEXTS / f"{name}.txt" for name in names}


def _python() -> Component:
    version = platform.python_version()
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    notices = {file.name: file for file in places if file.exists()}
    return Component("python", version, "Python-2.0.1", True, f"pkg:generic/python@{version}", notices=notices)


def _qt() -> Component:
    from PySide6.QtCore import qVersion

    version, licence = qVersion(), "LGPL-3.0-only"
    return Component("qt", version, licence, True, f"pkg:generic/qt@{version}", notices=_standard_texts(licence))


def _system_libraries(places: dict[Path, str]) -> Iterator[Component]:
    if sys.platform != "linux":
        return
    libraries = (file for file, place in places.items() if place.startswith("lib") and "/" not in place)
    for package in sorted({package for file in libraries if (package := _debian_package_of(file))}):
        version = run("dpkg-query", "--show", "--showformat=${Version}", package)
        purl = f"pkg:deb/{platform.freedesktop_os_release()['ID']}/{package}@{version.replace('+', '%2B')}"
        notices = {"copyright": Path("/usr/share/doc", package, "copyright")}
        yield Component(package, version, "See its copyright file", purl=purl, notices=notices)


def _debian_notice_for(library: str) -> dict[str, Path]:
    """Wheels often carry a library without its notice. Debian has one for its own build of the same library."""
    builds = (file for name in (library, f"{library}-[0-9]*") for file in Path("/usr/lib").glob(f"*/{name}.so.*"))
    package = next(filter(None, map(_debian_package_of, builds)), None)
    notice = Path("/usr/share/doc", package or "", "copyright")
    return {f"carried/{package}.txt": notice} if package and notice.exists() else {}


def _debian_package_of(library: Path) -> str | None:
    real = library.resolve()
    for name in (str(real), str(real).removeprefix("/usr")):  # dpkg may know /usr/lib as /lib
        try:
            return run("dpkg-query", "--search", name).partition(":")[0]
        except Failure:
            continue
    return None
