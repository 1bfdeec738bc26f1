"""This workstation's settings for a workspace. They stay out of git, so a pull cannot redirect page text."""

from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError, field_validator

from core.files.faults import Fault, validation_faults
from core.files.toml import read_toml
from ledger.errors import Refusal
from ledger.workspace.editing import update_toml
from ledger.workspace.manifest import LOCAL

SETTINGS = f"{LOCAL}/settings.toml"
BUILT_IN_READER = "rules"


class Settings(BaseModel):
    model: str = Field(default=BUILT_IN_READER, min_length=1)
    api_base: str | None = None
    context_tokens: int | None = Field(default=None, ge=1024)  # where the model's server does not say
    spend_cap: float = Field(default=5.0, ge=0, allow_inf_nan=False)  # US dollars a UTC day
    token_cap: int = Field(default=2_000_000, ge=0)  # a UTC day, for models whose price is unknown
    refresh_days: int = Field(default=7, ge=0, le=3650)  # while the window is open; 0 is never

    @field_validator("api_base")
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

    def for_model(self, model: str | None) -> "Settings":
        """Another model does not inherit this one's address."""
        return self if model in (None, self.model) else self.changed(model=model, api_base=None, context_tokens=None)

    def changed(self, **fields: object) -> "Settings":
        try:
            return Settings.model_validate(self.model_dump() | fields)
        except ValidationError as error:
            faults = validation_faults(error, SETTINGS, lambda _: None)
            raise Refusal("; ".join(f"The setting {fault.field} {fault.message}." for fault in faults)) from None


def reader_name(model: str | None) -> str:
    return {None: "a checker", BUILT_IN_READER: "the built-in reader"}.get(model) or str(model)


def read_settings(root: Path) -> tuple[Settings, list[Fault]]:
    if not (root / SETTINGS).exists():
        return Settings(), []
    settings, faults = read_toml(root, SETTINGS, Settings)
    return settings or Settings(), faults


def save_settings(root: Path, settings: Settings) -> None:
    update_toml(root, SETTINGS, settings.model_dump())
