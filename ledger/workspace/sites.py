"""allowlist.toml and the rights register, read together: what may be fetched, and what may be published."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, Field, StrictBool, field_validator

from allowlist.errors import Refused
from allowlist.policy import Policy, Site
from allowlist.urls import normalise
from core.files.faults import Fault
from core.files.sources import read_sources, save_source
from core.files.toml import read_toml
from core.records.source import RightsStatus, Source
from ledger.errors import Refusal
from ledger.workspace.editing import editing_toml
from ledger.workspace.lock import files_locked

ALLOWLIST = "allowlist.toml"


class _ListedSite(BaseModel):
    url: str
    source: str = Field(min_length=1)
    subdomains: StrictBool = False
    private_network: StrictBool = False

    @field_validator("url")
    @classmethod
    def _normalised(cls, url: str) -> str:
        try:
            return normalise(url)
        except Refused as error:
            raise ValueError(str(error)) from None


class _Allowlist(BaseModel):
    sites: list[_ListedSite] = Field(default_factory=list)


@dataclass(frozen=True)
class Permissions:
    sites: tuple[Site, ...]
    sources: dict[str, Source]
    faults: tuple[Fault, ...]

    @property
    def policy(self) -> Policy:
        """Refuses while either file is broken: the broken part may be the one that forbids."""
        if self.faults:
            raise Refused(f"No page is fetched or read until this is repaired: {self.faults[0]}")
        return self._policy

    @cached_property
    def _policy(self) -> Policy:
        return Policy(self.sites, [source.id for source in self.sources.values() if source.status == "forbidden"])

    @property
    def listed_sources(self) -> list[Source]:
        """The register, and the sources that only the allowlist names. Those are as good as private."""
        unregistered = {site.source for site in self.sites} - self.sources.keys()
        return [*self.sources.values(), *(Source(id=source, status="private") for source in unregistered)]

    def source_listed_for(self, url: str) -> str | None:
        try:
            return self._everything.admit(url).source
        except Refused:
            return None

    @cached_property
    def _everything(self) -> Policy:
        return Policy(self.sites)


def read_permissions(root: Path) -> Permissions:
    sources, source_faults = read_sources(root)
    sites, site_faults = _read_sites(root)
    return Permissions(sites, sources, (*site_faults, *source_faults))


def is_emptied(root: Path) -> bool:
    """An allowlist whose last site was taken off in the window is not: it says `sites = []`."""
    allowlist = read_toml(root, ALLOWLIST, _Allowlist)[0] if (root / ALLOWLIST).exists() else None
    return allowlist is None or "sites" not in allowlist.model_fields_set


@dataclass(frozen=True)
class Allowance:
    url: str
    source: str
    rights: RightsStatus  # for a source that is new
    subdomains: bool = False
    private_network: bool = False


def allow_all(root: Path, allowances: Sequence[Allowance]) -> None:
    """Add sites, and their sources where new. A known source keeps its rights."""
    sites = [_normalised(Site(a.url, a.source, a.subdomains, a.private_network)) for a in allowances]
    with files_locked(root):
        permissions = _sound(read_permissions(root))
        owners, registered = {site.url: site.source for site in permissions.sites}, set(permissions.sources)
        for site in sites:
            _refuse_second_owner(site, owners)
        # Sources first: a crash between the writes must not leave a forbidden site fetchable.
        for site, allowance in zip(sites, allowances, strict=True):
            if site.source not in registered:
                save_source(root, {"id": site.source, "url": site.url, "status": allowance.rights})
                registered.add(site.source)
        _write_sites(root, put=[s for s in sites if s.url not in owners or s.subdomains or s.private_network])


def add_source(root: Path, source: str, rights: RightsStatus, site: str | None = None) -> None:
    if source.strip() in read_sources(root)[0]:
        raise Refusal(f'There is already a source "{source.strip()}".')
    if site:
        allow_all(root, [Allowance(site, source, rights)])
    else:
        update_source(root, {"id": source.strip(), "status": rights})


def save_site(root: Path, site: Site, *, in_place_of: str | None = None) -> None:
    site = _normalised(site)
    with files_locked(root):
        others = {s.url: s.source for s in _sound(read_permissions(root)).sites if s.url != in_place_of}
        _refuse_second_owner(site, others)
        _write_sites(root, put=[site], remove=[in_place_of] if in_place_of and in_place_of != site.url else [])


def disallow(root: Path, urls: Sequence[str]) -> None:
    """Take sites off the allowlist. Their pages and rows stay."""
    with files_locked(root):
        _sound(read_permissions(root))
        _write_sites(root, remove=urls)


def update_source(root: Path, fields: dict[str, object]) -> None:
    """Change these fields of the register's entry with this `id`."""
    with files_locked(root):
        try:
            save_source(root, fields)
        except ValueError as error:
            raise Refusal(str(error)) from error


def _normalised(site: Site) -> Site:
    if not site.source.strip():
        raise Refusal("A site needs a source: a short name for its publisher.")
    try:
        return replace(site, url=normalise(site.url), source=site.source.strip())
    except Refused as error:
        raise Refusal(str(error)) from error


def _refuse_second_owner(site: Site, owners: dict[str, str]) -> None:
    if owners.get(site.url, site.source) != site.source:
        raise Refusal(f'{site.url} is already allowed, under the source "{owners[site.url]}".')


def _sound(permissions: Permissions) -> Permissions:
    if permissions.faults:
        raise Refusal("Repair this first:\n" + "\n".join(map(str, permissions.faults)))
    return permissions


def _read_sites(root: Path) -> tuple[tuple[Site, ...], list[Fault]]:
    if not (root / ALLOWLIST).exists():
        return (), []
    allowlist, faults = read_toml(root, ALLOWLIST, _Allowlist)
    return tuple(Site(**entry.model_dump()) for entry in (allowlist.sites if allowlist else [])), faults


def _write_sites(root: Path, *, put: Sequence[Site] = (), remove: Sequence[str] = ()) -> None:
    import tomlkit

    with editing_toml(root, ALLOWLIST) as document:
        if not document.get("sites"):
            document["sites"] = tomlkit.aot()
        entries = document["sites"]
        for position in reversed(range(len(entries))):
            if normalise(entries[position]["url"]) in remove:
                del entries[position]
        for site in put:
            existing = [entry for entry in entries if normalise(entry["url"]) == site.url]
            for entry in existing:
                entry.update({name: value for name, value in asdict(site).items() if name != "url"})
            if not existing:
                entries.append(asdict(site))
        if not entries:
            document["sites"] = []
