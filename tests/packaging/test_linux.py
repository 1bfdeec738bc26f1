import shlex
import shutil
import subprocess
import sys
from configparser import RawConfigParser
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from common import HERE
from debian_package import appstream_data, package_version
from release import Publisher, Release

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's installers")

RELEASE = Release("1.2.0", None, datetime(2026, 9, 30, tzinfo=UTC), Publisher.read())


@pytest.mark.skipif(not shutil.which("dpkg"), reason="dpkg is the judge")
def test_apt_takes_each_later_build_for_an_upgrade():
    tomorrow = RELEASE.made + timedelta(days=1)
    builds = [replace(RELEASE, version="1.2.0rc1", made=tomorrow), RELEASE, replace(RELEASE, made=tomorrow)]
    for earlier, later in pairwise(map(package_version, [*builds, replace(RELEASE, version="1.10.0")])):
        assert subprocess.run(["dpkg", "--compare-versions", earlier, "lt", later]).returncode == 0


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
