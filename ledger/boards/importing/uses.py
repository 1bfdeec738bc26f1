"""What a column can be, besides a field."""

from typing import NamedTuple

IGNORED = "ignore"
KEPT = "keep"  # stored under its heading, and never scored
SCORES = "scores"  # in a wide table: the values of one metric
FACT = "fact"  # one condition or feature
CLUSTER = "cluster"
DENOMINATOR = "denominator"
WEIGHT = "weight"  # of a panel's respondent
RAKED = "rake"  # a group of the population, such as an age band
SIZE = "sample_units"
VOTE = ("left", "right", "winner")


class Use(NamedTuple):
    role: str  # a field's name, or one of the roles above
    name: str = ""  # of the metric, condition or feature; for a raked column, the population's shares
    unit: str = ""  # of the metric
