"""An entry of the rights register: may we publish this source, and how far do we trust its protocol?"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, field_validator, model_validator

from core.records.fields import RECORD, Name, Number

RightsStatus = Literal["cleared", "attribution", "facts-only", "private", "forbidden"]
ProtocolGrade = Literal["auditable", "documented", "unsupported"]
Safeguard = bool | Literal["n/a"] | None


class Tolerance(BaseModel):
    model_config = RECORD

    plus_minus: Annotated[Number, Field(ge=0)]
    unit: Name
    url: str | None = None


class Safeguards(BaseModel):
    model_config = RECORD

    identities_hidden: Safeguard = None
    scripts_rotated: Safeguard = None
    failed_runs_kept: Safeguard = None
    public_endpoint: Safeguard = None

    @field_validator("*", mode="before")
    @classmethod
    def _one_of_three(cls, value: object) -> object:
        if value is None or isinstance(value, bool) or value == "n/a":
            return value
        raise ValueError('must be true, false or "n/a"')

    @property
    def all_met(self) -> bool:
        return all(getattr(self, name) in (True, "n/a") for name in Safeguards.model_fields)


class Source(BaseModel):
    model_config = RECORD

    id: Name
    status: RightsStatus
    name: str | None = None
    # The company behind it, whose sources are one voice in a consensus. No score rests on it, so no snapshot has it.
    owner: str | None = Field(default=None, exclude=True)
    url: str | None = None
    licence: str | None = None
    attribution: str | None = None
    supplies: str | list[str] | None = None
    protocol_grade: ProtocolGrade = "unsupported"
    tolerances: dict[Name, Tolerance] = Field(default_factory=dict)
    local_only: bool = False  # its pages' text goes to no model on another computer
    own_test: bool = False
    safeguards: Safeguards = Field(default_factory=Safeguards)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if value is not None}
        return fields

    @property
    def is_safeguarded_own_test(self) -> bool:
        return self.own_test and self.protocol_grade == "auditable" and self.safeguards.all_met


def may_publish(source: Source | None, *, linked_fact: bool = False) -> bool:
    """`linked_fact` is for a price with a link, which is all that a facts-only source may give."""
    status = source.status if source else None
    return status in ("cleared", "attribution") or (linked_fact and status == "facts-only")
