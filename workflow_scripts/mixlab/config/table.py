"""How a dataset's file is read, and what its columns mean."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from mixlab.concrete.kinds import Kind
from mixlab.concrete.roles import KIND_OF_ROLE, ROLES
from mixlab.config.base import Names, Section
from mixlab.errors import suggest


def _known(name: str, known: Collection[str], what: str) -> str:
    if name not in known:
        raise ValueError(f"unknown {what} '{name}'. {suggest(name, known)}")
    return name


def _known_property(name: str) -> str:
    from mixlab.concrete.properties import PROPERTIES  # its laws bring NumPy

    return _known(name, PROPERTIES, "property")


Role = Annotated[str, AfterValidator(lambda name: _known(name, ROLES, "role"))]


class ColumnSpec(Section):
    """What one column is. Once it has a `kind` or a `role`, nothing about it is guessed."""

    kind: Kind | None = None
    role: Role | None = None
    unit: str | None = None
    input: bool | None = None
    categorical: bool = False
    blank: Literal["none", "unknown"] | None = None

    @property
    def is_input(self) -> bool:
        return bool(self.kind and self.kind.is_input) if self.input is None else self.input

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.role and self.kind and self.kind != KIND_OF_ROLE[self.role]:
            raise ValueError(
                f"the role {self.role} is for the kind {KIND_OF_ROLE[self.role]}, not "
                f"{self.kind}. Change or remove one of them"
            )
        if self.role and self.categorical:
            raise ValueError("a column with a role holds numbers, so it cannot be categorical")
        return self


class TableSpec(Section):
    file: Path
    sheet: str | None = None
    encoding: str | None = None
    target: str
    property: Annotated[str, AfterValidator(_known_property)] = "other"
    # The columns that together hold the target, each with its age, or None for a replicate.
    stack: dict[str, float | None] = {}
    # Other results of the file, whose datasets hold out the same mixes as this one.
    split_with: Names = []
    columns: dict[str, ColumnSpec] = {}
    drop_incomplete: bool = False
    read_ranges: bool = False

    # Short ways to say the same as `columns`, which they overrule.
    time: str | None = None
    conditions: Names = []
    study: Names = []
    ignore: Names = []
    inputs: Names | None = None
    categorical: Names = []
    roles: dict[Role, Names] = {}
    units: dict[str, str] = {}
