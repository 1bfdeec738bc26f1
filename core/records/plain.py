"""A quick way to read the evidence rows that need no forgiveness, which is nearly all of them.

`Evidence` calls Python to tidy each field, and that is most of the time it takes to open a large workspace. The
schema here runs wholly in pydantic's compiled core. It takes only lines that tidying would leave as they are, and
decides nothing else: any other line goes to `Evidence`, to be read or refused there.
"""

from dataclasses import fields
from functools import cache
from typing import get_args

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from core.records.evidence import ClaimType, Conflict, Evidence, Uncertainty
from core.records.fields import LARGEST_AMOUNT, LARGEST_NUMBER


def plain_evidence(line: str) -> Evidence | None:
    try:
        row: Evidence = _validator().validate_json(line)
    except ValidationError:
        return None
    if row.tested_at and row.tested_at > row.retrieved_at:
        return None
    stated = row.uncertainty
    if stated and (stated.low is None or stated.high is None or stated.low > stated.high):
        return None
    return row


@cache
def _validator() -> SchemaValidator:
    name = schema.str_schema(strict=True, pattern=r"\A[!-~À-ɏ]([ -~À-ɏ]*[!-~À-ɏ])?\z")
    number = schema.float_schema(strict=True, allow_inf_nan=False, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    count = schema.int_schema(strict=True, ge=0, le=LARGEST_AMOUNT)
    # The pattern keeps out a string of digits, which pydantic would read as a timestamp.
    written_day = schema.str_schema(strict=True, pattern=r"\A(19|[2-8][0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}\z")
    day = schema.chain_schema([written_day, schema.date_schema()])
    flag, whole = schema.bool_schema(strict=True), schema.int_schema(strict=True)
    fact = schema.union_schema([name, flag, whole, number, schema.none_schema()], mode="left_to_right")
    kind = schema.literal_schema(["ci95", "tolerance", "unknown"])
    given = _optional(schema.dict_schema(name, number, strict=True))
    end = _optional(number)
    uncertainty = _record(Uncertainty, low=end, high=end, kind=_optional(kind), derived_from=given)
    evidence = _record(
        Evidence,
        **dict.fromkeys(("id", "product", "version", "metric", "unit", "source_id", "origin_group"), name),
        value=_optional(number),
        uncertainty=_optional(uncertainty),
        sample_units=_optional(count),
        effective_sample_size=_optional(schema.none_schema()),
        repeats=_optional(count),
        protocol=_optional(name),
        conditions=schema.with_default_schema(schema.dict_schema(name, fact, strict=True), default_factory=dict),
        tested_at=_optional(day),
        retrieved_at=day,
        source_url=_optional(schema.str_schema(strict=True)),
        claim_type=schema.literal_schema(list(get_args(ClaimType))),
        conflict=schema.literal_schema(list(get_args(Conflict))),
        supersedes=_optional(name),
        retracted=_optional(flag),
        separate_test=_optional(flag),
        by_definition=_optional(flag),
        observations=_optional(schema.none_schema()),
    )
    return SchemaValidator(evidence)


def _optional(given: CoreSchema) -> CoreSchema:
    return schema.with_default_schema(schema.nullable_schema(given), default=None)


def _record(kind: type, /, **schemas: CoreSchema) -> CoreSchema:
    names = [field.name for field in fields(kind)]  # so a field added to the record cannot be forgotten here
    arguments = [schema.dataclass_field(name, schemas[name], kw_only=True) for name in names]
    return schema.dataclass_schema(
        kind, schema.dataclass_args_schema(kind.__name__, arguments, extra_behavior="ignore"), names, slots=True
    )
