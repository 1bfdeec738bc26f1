import shlex
import shutil
import subprocess
import sys
import tarfile
from configparser import RawConfigParser
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from common import HERE
from debian_package import appstream_data, package_version
from linux_tree import pack_archive, pack_package, write
from release import Publisher, Release

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's installers")

RELEASE = Release("1.2.0", None, datetime(2026, 9, 30, tzinfo=UTC), Publisher.read())


@pytest.mark.skipif(not shutil.which("dpkg"), reason="dpkg is the judge")
def test_apt_takes_each_later_build_for_an_upgrade():
    tomorrow = RELEASE.made + timedelta(days=1)
    builds = [replace(RELEASE, version="1.2.0rc1", made=tomorrow), RELEASE, replace(RELEASE, made=tomorrow)]
    for earlier, later in pairwise(map(package_version, [*builds, replace(RELEASE, version="1.10.0")])):
        assert subprocess.run(["dpkg", "--compare-versions", earlier, "lt", later]).returncode == 0


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="dpkg packs it")
@pytest.mark.parametrize("pack", [pack_archive, pack_package])
def test_an_installer_is_the_same_whoever_packs_it(tmp_path, pack):
    def packed(builder, mode):
        folder, target = tmp_path / builder / "top", tmp_path / builder / "out"
        control = "Package: p\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n"
        for name, content in {"DEBIAN/control": control, "é/program": "1", "é/notes": "2"}.items():
            write(folder / name, content)
            (folder / name).chmod(mode)
        (folder / "a link").symlink_to("é/notes")
        pack(folder, target, RELEASE, folder / "é/program")
        return target

    file = packed("ada", 0o600)
    assert file.read_bytes() == packed("ben", 0o777).read_bytes()
    if pack is pack_package:
        file.write_bytes(subprocess.check_output(["dpkg-deb", "--fsys-tarfile", file]))
    with tarfile.open(file) as archive:
        assert [each.name.partition("/")[2] for each in archive if each.isfile() and each.mode & 0o111] == ["é/program"]
        assert {(each.uid, each.mtime) for each in archive} == {(0, RELEASE.made.timestamp())}


def test_appstream_data_states_only_what_the_publisher_has_set():
    publisher = replace(RELEASE.publisher, homepage="https://desk.example/?a&b", licence="")
    component = ElementTree.fromstring(appstream_data(replace(RELEASE, publisher=publisher)))
    assert component.findtext("url") == "https://desk.example/?a&b"
    assert component.find("project_license") is None
    assert component.find("releases/release").attrib == {"version": "1.2.0", "date": "2026-09-30"}


def test_the_portable_folder_joins_and_leaves_the_menu_from_an_awkward_place(tmp_path):
    folder = tmp_path / 'Zoë\'s "apps" & 100%'
    (folder / "_internal").mkdir(parents=True)
    shutil.copy(HERE / "linux/recledger.desktop", folder / "_internal")
    script = ["sh", shutil.copy(HERE / "linux/add-to-menu", folder)]
    environment = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    file = tmp_path / ".local/share/applications/recledger.desktop"

    subprocess.run(script, env=environment, check=True)
    entry = RawConfigParser()
    entry.read(file, encoding="utf-8")
    command = entry["Desktop Action sample"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    assert shlex.split(command) == [str(folder / "recledger"), "demo"]
    assert entry["Desktop Entry"]["Icon"] == str(folder / "recledger.svg")

    subprocess.run([*script, "--remove"], env=environment, check=True)
    assert not file.exists()
