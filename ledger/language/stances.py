"""What a sentence can say of a product."""

from enum import StrEnum


class Stance(StrEnum):
    RECOMMENDS = "recommends"
    CONDITIONAL = "conditional"  # "get it if you travel"
    AGAINST = "against"
    NO_LONGER = "no longer"  # "we no longer recommend it"
    USED_TO = "used to"  # "it was once our pick"
    SECOND_HAND = "second-hand"  # "many reviewers recommend it"
    MENTIONS = "mentions"

    @property
    def is_for(self) -> bool:
        return self in (Stance.RECOMMENDS, Stance.CONDITIONAL)

    @property
    def is_against(self) -> bool:
        return self in (Stance.AGAINST, Stance.NO_LONGER)
