"""The Debian package and the portable archive, in a clean root where one can be entered."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

import windows_installer
from checks import files, journey
from checks.clean_root import CleanRoot, why_no_root_can_be_entered
from checks.person import NAME, Person
from checks.x11 import Display, check_the_demo, seconds_to_start, virtual_display
from common import emptied, expect, files_in, run, say, step
from debian_package import appstream_data, package_file
from release import APPLICATION, Release

_USER = 1000
_STARTS = 5
_MOST_START_RATIO = 1.5


def check(release: Release, scratch: Path) -> None:
    with virtual_display() as display:
        if reason := why_no_root_can_be_entered():
            _check_unpacked(release, scratch, display)
            say(f"NOT CHECKED: installing, upgrading and removing. No clean root can be entered: {reason}.")
        else:
            _check_in_a_clean_root(release, scratch, display)
        _check_the_portable_archive(release, scratch, display)
    with step("Compiling the Windows installer's script"):
        _compile_the_windows_script(release, scratch)


def _check_in_a_clean_root(release: Release, scratch: Path, display: Display) -> None:
    package = package_file(release)
    root = CleanRoot.holding(run("dpkg-deb", "--field", package, "Depends"))
    home = Path("/home", NAME)
    root.run("useradd", "--uid", str(_USER), "--user-group", "--create-home", "--home-dir", str(home), "checker")
    # No LANG, as in a bare session or a scheduled job: the accents must survive that too.
    environment = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    person = Person([*root.prefix(_USER, str(home)), "recledger"], environment, home, root.folder)
    with step("Installing the package in a root with no Python"):
        shutil.copy(package, root.path("/tmp/recledger.deb"))
        root.apt("install", "/tmp/recledger.deb")
        expect(not [*root.path("/usr").glob("bin/python*")], "The package has brought Python with it.")
        installed = root.run("dpkg-query", "--listfiles", "recledger").splitlines()
    _check_what_is_installed(root.folder, release, scratch)
    _use(person, release, display)
    with step("Upgrading"):
        before = files.fingerprint(person.outside(home))
        later = _as_a_later_version(root.path("/tmp/recledger.deb"), scratch)
        root.apt("install", "/tmp/recledger.deb")
        expect(root.run("dpkg-query", "-W", "-f=${Version}", "recledger") == later, "The upgrade did not happen.")
        expect(files.fingerprint(person.outside(home)) == before, "Upgrading has changed the home folder.")
        journey.expect_the_row(person)
    with step("Removing"):
        before = files.fingerprint(person.outside(home))
        root.apt("purge", "recledger")
        left = [name for name in installed if "recledger" in name and root.path(name).exists()]
        expect(not left, f"Removing has left {left[:5]} behind.")
        expect(files.fingerprint(person.outside(home)) == before, "Removing has changed the home folder.")
    with step("Opening the same workspace with the portable archive, unpacked there without root"):
        shutil.copy(release.file(".tar.xz"), root.path("/tmp/recledger.tar.xz"))
        # So minimal a Debian has no xz of its own.
        run("xz", "--decompress", "--force", "--threads=0", root.path("/tmp/recledger.tar.xz"))
        run(*root.prefix(_USER, str(home)), "tar", "--extract", "--file=/tmp/recledger.tar", env=environment)
        program = home / f"recledger-{release.version}/recledger"
        journey.expect_the_row(replace(person, command=[*root.prefix(_USER), program]))


def _check_unpacked(release: Release, scratch: Path, display: Display) -> None:
    unpacked, home = scratch / "unpacked", emptied(scratch / NAME)
    with step("Unpacking the package, to run it with an empty PATH"):
        run("dpkg-deb", "--extract", package_file(release), unpacked)
    _check_what_is_installed(unpacked, release, scratch)
    run("chmod", "--recursive", "a-w", unpacked)
    _use(Person([unpacked / "usr/bin/recledger"], {"HOME": str(home), "PATH": ""}, home), release, display)


def _check_what_is_installed(root: Path, release: Release, scratch: Path) -> None:
    files.check_installation(root / "usr/lib/recledger")
    run("desktop-file-validate", root / "usr/share/applications/recledger.desktop")
    expect([*root.glob("usr/share/metainfo/*recledger*.xml")], "No AppStream data is installed.")
    # AppStream demands two things that only the publisher can supply. All the rest is checked even without them.
    publisher = release.publisher
    whole = replace(publisher, metadata_licence=publisher.metadata_licence or "CC0-1.0")
    whole = replace(whole, homepage=publisher.homepage or "https://recledger.invalid/")
    description = scratch / f"{publisher.application_id}.metainfo.xml"
    description.write_text(appstream_data(replace(release, publisher=whole)), encoding="utf-8")
    run("appstreamcli", "validate", "--no-net", description)
    if not publisher.metadata_licence:
        say("Software centres will not list recledger until packaging/publisher.toml sets metadata_licence.")


def _use(person: Person, release: Release, display: Display) -> None:
    with step("Running the demo's window, as an ordinary user"):
        check_the_demo(person, display)
    journey.check_commands(person, release)
    journey.check_publishing(person, release)


def _as_a_later_version(package: Path, scratch: Path) -> str:
    """Rewrites the package's control file alone, which spares compressing the program again."""
    control = scratch / "control"
    run("dpkg-deb", "--control", package, control)
    version = f"{run('dpkg-deb', '--field', package, 'Version')}+later"
    fields = re.sub(r"(?m)^Version: .*", f"Version: {version}", (control / "control").read_text(encoding="utf-8"))
    (control / "control").write_text(fields, encoding="utf-8")
    run("tar", "--create", "--xz", "--file", scratch / "control.tar.xz", ".", cwd=control)
    run("ar", "rS", package, scratch / "control.tar.xz")
    return version


def _check_the_portable_archive(release: Release, scratch: Path, display: Display) -> None:
    home = emptied(scratch / "portable" / NAME)
    environment = {"HOME": str(home), "PATH": "", "LANG": "C.UTF-8"}
    with step("Running the portable archive's window, with an empty PATH"):
        run("tar", "--extract", "--use-compress-program=xz -T0", "--file", release.file(".tar.xz"), cwd=home)
        folder = (home / f"recledger-{release.version}").rename(home / "Déplacé 100%")
        unpacked = files_in(folder)
        frozen = Person([folder / "recledger"], environment, home)
        expect("SAMPLE" in frozen.run("-w", frozen.sample, "demo"), "With no display, the demo printed no results.")
        run(folder / "add-to-menu", env=environment | {"PATH": "/usr/bin:/bin"})
        run("desktop-file-validate", home / ".local/share/applications/recledger.desktop")
        _compare_starts(frozen, scratch, display)
        expect(files_in(folder) == unpacked, "The program has written into its own folder.")


def _compare_starts(frozen: Person, scratch: Path, display: Display) -> None:
    """Reported, and never a failure: a busy machine can spoil any timing."""
    application = shutil.copytree(APPLICATION, scratch / "unfrozen")  # where Python may keep its bytecode
    command = [sys.executable, "-P", "-c", "from desktop.cli.main import main; main()"]
    unfrozen = Person(command, frozen.environment | {"PYTHONPATH": str(application)}, frozen.home)
    seconds_to_start(unfrozen, display)  # not counted: it compiles that bytecode
    turns = [[seconds_to_start(person, display) for person in (frozen, unfrozen)] for _ in range(_STARTS)]
    # Each start is compared with its neighbour, which met the same load.
    ratios = sorted(ours / plain for ours, plain in turns)
    ours, plain = map(median, zip(*turns, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    say(f"Start of the window: {ours:.2f} s frozen, {plain:.2f} s unfrozen; ratio {median(ratios):.2f} ({spread})")
    if median(ratios) > _MOST_START_RATIO:
        say(f"OVER THE BUDGET of {_MOST_START_RATIO}. Measure again on an idle machine.")


def _compile_the_windows_script(release: Release, scratch: Path) -> None:
    """Around empty files, since PyInstaller cannot build for another system. It finds faults in the script alone."""
    program = scratch / "windows"
    for name in ("recledger.exe", "recledger-window.exe", "_internal/python.dll", "licences/README.txt"):
        (program / name).parent.mkdir(parents=True, exist_ok=True)
        (program / name).touch()
    windows_installer.compile_script(release, program, scratch / "recledger-setup.exe")
