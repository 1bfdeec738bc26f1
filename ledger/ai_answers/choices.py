"""Which models this workstation asks. It stays out of git, so a pull cannot redirect a question or a key."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from core.files.faults import validation_faults
from core.files.toml import read_toml
from core.text import one_line
from ledger.errors import Refusal
from ledger.models.gate.replication import BATCH, MOST_RUNS
from ledger.models.keys import provider_of
from ledger.workspace.editing import update_toml
from ledger.workspace.folders import ASSISTANTS_FILE, find_private_folder, private_folder
from ledger.workspace.manifest import LOCAL
from ledger.workspace.settings import BUILT_IN_READER, Settings

CHOICES = f"{LOCAL}/{ASSISTANTS_FILE}"


class Model(BaseModel):
    model_config = ConfigDict(frozen=True)

    model: str
    api_base: str | None = None

    @field_validator("model")
    @classmethod
    def _is_a_model(cls, model: str) -> str:
        if one_line(model) in ("", BUILT_IN_READER):
            raise ValueError("must be a litellm name, such as gemini/gemini-flash-latest")
        return one_line(model)

    @field_validator("api_base")
    @classmethod
    def _is_a_web_address(cls, address: str | None) -> str | None:
        try:
            return Settings(api_base=address).api_base
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


class Choices(BaseModel):
    assistants: tuple[Model, ...] = ()
    judges: tuple[Model, ...] = ()
    most_runs: int = Field(default=MOST_RUNS, ge=BATCH, le=200)

    def judge_of(self, assistant: Model) -> Model | None:
        """The first that comes from another provider."""
        return next((judge for judge in self.judges if provider_of(judge.model) != provider_of(assistant.model)), None)

    def changed(self, **fields: object) -> "Choices":
        try:
            return Choices.model_validate(self.model_dump() | fields)
        except ValidationError as error:
            faults = validation_faults(error, CHOICES, lambda _: None)
            raise Refusal(" ".join(f"The setting {fault.field} {fault.message}." for fault in faults)) from None


def read_choices(root: Path) -> Choices:
    path = find_private_folder(root) / ASSISTANTS_FILE
    if not path.exists():
        return Choices()
    choices, faults = read_toml(root, CHOICES if path == root / CHOICES else str(path), Choices)
    if choices is None:
        raise Refusal("\n".join(map(str, faults)))
    return choices


def save_choices(root: Path, choices: Choices) -> None:
    update_toml(private_folder(root), ASSISTANTS_FILE, choices.model_dump(mode="json", exclude_none=True))
