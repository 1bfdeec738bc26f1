"""This workstation's settings for a workspace. They stay out of git, so a pull cannot redirect page text."""

from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError, field_validator

from core.files.faults import Fault, validation_faults
from core.files.toml import read_toml
from ledger.errors import Refusal
from ledger.workspace.editing import update_toml
from ledger.workspace.folders import SETTINGS_FILE, find_private_folder, private_folder
from ledger.workspace.machine import defaults_file, read_defaults
from ledger.workspace.manifest import LOCAL, MANIFEST, read_manifest

SETTINGS = f"{LOCAL}/{SETTINGS_FILE}"
CAPS = {"spend_cap", "token_cap"}
BUILT_IN_READER = "rules"


class Settings(BaseModel):
    model: str = Field(default=BUILT_IN_READER, min_length=1)
    api_base: str | None = None
    judge: str | None = None
    judge_api_base: str | None = None
    prompt: str | None = Field(default=None, max_length=4000)  # a team's own instructions, in place of ours
    read_unasked: bool = False  # new pages go to the model without an estimate being shown first
    calls_at_once: int = Field(default=8, ge=1, le=16)
    timeout_seconds: float = Field(default=600, gt=0, le=3600)  # a local model on a CPU can need minutes
    context_tokens: int | None = Field(default=None, ge=1024)  # where the model's server does not say
    spend_cap: float = Field(default=5.0, ge=0, allow_inf_nan=False)  # US dollars a UTC day
    token_cap: int = Field(default=2_000_000, ge=0)  # a UTC day, for models whose price is unknown
    refresh_days: int = Field(default=7, ge=0, le=3650)  # while the window is open; 0 is never
    backup_folder: str | None = None
    back_up_daily: bool = True

    @field_validator("api_base", "judge_api_base")
    @classmethod
    def _is_a_web_address(cls, address: str | None) -> str | None:
        if not address:
            return None
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("must be an address such as http://localhost:11434")
        if parts.username or parts.password or parts.query:
            raise ValueError("must not hold a key or password, since it is stored with every run")
        return address.rstrip("/")

    @property
    def reader(self) -> str:
        return reader_name(self.model)

    @property
    def models(self) -> dict[str, tuple[str, str | None]]:
        """The name and address of each model that is called, by its role."""
        reader = {} if self.model == BUILT_IN_READER else {"reader": (self.model, self.api_base)}
        return reader | ({"judge": (self.judge, self.judge_api_base)} if self.judge else {})

    @property
    def fingerprint(self) -> str:
        """Equal on two workstations that would send a page to the same places."""
        return repr(self.models)

    @property
    def calls_a_model(self) -> bool:
        return bool(self.models)

    def for_model(self, model: str | None) -> "Settings":
        """Another model inherits neither this one's address nor its judge."""
        if model in (None, self.model):
            return self
        return self.changed(model=model, api_base=None, context_tokens=None, judge=None, judge_api_base=None)

    def changed(self, **fields: object) -> "Settings":
        try:
            return Settings.model_validate(self.model_dump() | fields)
        except ValidationError as error:
            faults = validation_faults(error, SETTINGS, lambda _: None)
            raise Refusal("; ".join(f"The setting {fault.field} {fault.message}." for fault in faults)) from None


def reader_name(model: str | None) -> str:
    return {None: "a checker", BUILT_IN_READER: "the built-in reader"}.get(model) or str(model)


def read_settings(root: Path) -> tuple[Settings, list[Fault]]:
    """The team's caps, where it has set them, over this workstation's file, over the machine's defaults."""
    folder, (defaults, faults) = find_private_folder(root), read_defaults()
    settings = None
    if (folder / SETTINGS_FILE).exists():
        settings, own_faults = read_toml(
            root, SETTINGS if folder == root / LOCAL else str(folder / SETTINGS_FILE), Settings
        )
        faults += own_faults
    settings = settings or Settings()
    if defaults.model and "model" not in settings.model_fields_set:
        try:
            settings = settings.changed(model=defaults.model, api_base=defaults.api_base)
        except Refusal as refusal:
            faults.append(Fault(str(defaults_file()), None, "api_base", str(refusal)))
    return settings.model_copy(update=_team_caps(root)), faults


def save_settings(root: Path, settings: Settings) -> None:
    update_toml(private_folder(root), SETTINGS_FILE, settings.model_dump())
    if (caps := _team_caps(root)) and caps != settings.model_dump(include=CAPS):
        update_toml(root, MANIFEST, settings.model_dump(include=CAPS))


def _team_caps(root: Path) -> dict[str, object]:
    return read_manifest(root)[0].model_dump(include=CAPS, exclude_none=True)
