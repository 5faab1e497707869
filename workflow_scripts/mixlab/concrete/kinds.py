"""The kinds of column. A column's kind decides whether it is an input, and tells mixes apart."""

from enum import StrEnum


class Kind(StrEnum):
    # How much of something went in, or a ratio of such amounts. These alone make the recipe.
    ingredient = "ingredient"
    # What an ingredient is like, such as its absorption or class.
    material = "material"
    # How a mix was kept or tested, such as its age, curing or specimen.
    condition = "condition"
    # What was measured on the concrete.
    result = "result"
    # Where a row comes from.
    study = "study"
    # Ids, dates, notes, and figures such as a footprint.
    other = "other"

    @property
    def is_input(self) -> bool:
        """Unless the config says otherwise."""
        return self in (Kind.ingredient, Kind.material, Kind.condition)
