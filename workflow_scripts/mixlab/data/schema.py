"""What a table's columns mean, once the config has been matched to the file."""

from dataclasses import dataclass, field, replace

from mixlab.config.roles import DERIVED, INGREDIENTS


@dataclass(frozen=True)
class Schema:
    """Column names are the user's own. Every model carries its schema with it."""

    target: str
    inputs: list[str]
    categorical: list[str] = field(default_factory=list)
    property: str = "other"
    time: str | None = None
    conditions: list[str] = field(default_factory=list)
    roles: dict[str, list[str]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)

    def numeric(self) -> list[str]:
        return [name for name in self.inputs if name not in self.categorical]

    def mix_columns(self) -> list[str]:
        """The inputs on which the rows of one mix agree."""
        return [name for name in self.inputs if name != self.time and name not in self.conditions]

    def columns(self, *roles: str) -> list[str]:
        """The inputs that play any of these roles."""
        return [name for role in roles for name in self.roles.get(role, [])]

    def never_negative(self) -> bool:
        """Whether the target is a strength or a depth."""
        return self.property != "other"

    def about_concrete(self) -> bool:
        return self.property != "other" or bool(self.columns(*INGREDIENTS, *DERIVED))

    def label(self, column: str) -> str:
        """The column's name, with its unit unless the name already gives it in brackets."""
        unit = self.units.get(column)
        if not unit or any(f"{bracket}{unit}" in column for bracket in "([（"):
            return column
        return f"{column} ({unit})"

    def without_knowledge(self) -> "Schema":
        """The same columns, for a model that must not use what they mean."""
        return replace(self, property="other", time=None, conditions=[], roles={})
