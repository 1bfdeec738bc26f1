import re
import tomllib

import pytest
from common import CHECKOUT, HERE
from environment import DEVELOPMENT_LOCK, LOCK
from pins import read_pins, unmet_requirements

SYSTEMS = {"linux": "Linux", "win32": "Windows", "darwin": "Darwin"}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_the_lock_provides_what_the_project_and_its_build_ask_for(system, python):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = re.findall(r"(?m)^\w\S*", (HERE / "tools.in").read_text(encoding="utf-8"))
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"], *tools]
    markers = {"sys_platform": system, "platform_system": SYSTEMS[system]}
    markers |= {"python_version": python, "python_full_version": f"{python}.0"}
    assert unmet_requirements(wanted, markers) == [], "./run package --lock renews it"
    assert unmet_requirements(project["project"]["optional-dependencies"]["dev"], markers, DEVELOPMENT_LOCK) == []


def test_a_missing_library_a_wrong_version_and_another_systems_pin_are_noticed():
    wanted = ["not-locked", "pydantic<2", "pefile"]
    assert unmet_requirements([*wanted, "pydantic", "not-locked; extra == 'dev'"], {"sys_platform": "linux"}) == wanted


def test_every_pin_is_exact_and_has_hashes():
    for pin in (*read_pins(), *read_pins(DEVELOPMENT_LOCK)):
        assert str(pin.requirement.specifier) == f"=={pin.version}"
        assert pin.hashes
        assert all(re.fullmatch(r"sha256:[0-9a-f]{64}", digest) for digest in pin.hashes)


def test_the_two_locks_can_be_installed_together():
    locked = {(pin.requirement.name, pin.version) for pin in read_pins()}
    shared = [pin for pin in read_pins(DEVELOPMENT_LOCK) if pin.requirement.name in dict(locked)]
    assert {(pin.requirement.name, pin.version) for pin in shared} <= locked


def test_the_lock_names_no_host_or_index():
    text = LOCK.read_text(encoding="utf-8") + DEVELOPMENT_LOCK.read_text(encoding="utf-8")
    assert "://" not in text
    assert set(re.findall(r"(?m)^\s*(-[\w-]+)", text)) == {"--hash"}
