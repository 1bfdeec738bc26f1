"""The list of components, in CycloneDX 1.6."""

import json
import uuid
from importlib.metadata import PathDistribution
from pathlib import Path

from components import Component, required_names
from release import APPLICATION, Release


def write(release: Release, components: list[Component], file: Path) -> None:
    [metadata] = APPLICATION.glob("*.dist-info")
    direct = ["python", "qt", *required_names(PathDistribution(metadata))]
    text = json.dumps(document(release, components, direct), indent=2)
    file.write_text(f"{text}\n", encoding="utf-8")


def document(release: Release, components: list[Component], direct: list[str]) -> dict[str, object]:
    present = {component.name for component in components}
    needs = {"recledger": direct} | {component.name: component.needs for component in components}
    application = {"type": "application", "bom-ref": "recledger", "name": "recledger", "version": release.version}
    commit = {"properties": [{"name": "recledger:commit", "value": release.commit}]} if release.commit else {}
    content = {
        "metadata": {"timestamp": release.made.isoformat(), "component": application | commit},
        "components": [_entry(component) for component in components],
        "dependencies": [{"ref": name, "dependsOn": sorted(present & {*needed})} for name, needed in needs.items()],
    }
    serial = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(content))  # the same content, the same number
    return {"bomFormat": "CycloneDX", "specVersion": "1.6", "serialNumber": serial.urn, "version": 1, **content}


def _entry(component: Component) -> dict[str, object]:
    licence = {"expression": component.licence} if component.is_spdx else {"license": {"name": component.licence}}
    entry: dict[str, object] = {
        "type": "library",
        "bom-ref": component.name,
        "name": component.name,
        "version": component.version,
        "purl": component.purl,
        "licenses": [licence],
    }
    if component.homepage:
        entry["externalReferences"] = [{"type": "website", "url": component.homepage}]
    if component.carries:
        entry["components"] = [{"type": "file", "name": name} for name in component.carries]
    return entry
