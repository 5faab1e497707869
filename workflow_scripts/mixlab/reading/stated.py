"""What a dataset's entry says of each column, under the names that its file uses."""

from typing import Any

from mixlab.concrete.kinds import Kind
from mixlab.concrete.roles import KIND_OF_ROLE, TIME
from mixlab.config.table import ColumnSpec, TableSpec
from mixlab.errors import InputError, suggest
from mixlab.reading.names import match_columns

_LISTS = ("conditions", "study", "ignore", "categorical", "split_with")
_MAPPINGS = ("stack", "columns", "units")


def named_columns(spec: TableSpec) -> dict[str, list[str]]:
    """The columns that the entry names, by the key that names them."""
    return {
        "target": [spec.target],
        "time": [spec.time] if spec.time else [],
        "inputs": spec.inputs or [],
        **{key: list(getattr(spec, key)) for key in (*_LISTS, *_MAPPINGS)},
        **{f"roles.{role}": names for role, names in spec.roles.items()},
    }


def made_by_stacking(spec: TableSpec) -> list[str]:
    """The target of a wide table and then its age, which are no columns of the file."""
    if not spec.stack:
        return []
    aged = [age is not None for age in spec.stack.values()]
    if any(aged) and not (all(aged) and spec.time):
        raise InputError("stack: give every column an age, and name that age under `time`.")
    return [spec.target, str(spec.time)] if any(aged) else [spec.target]


def respell(spec: TableSpec, columns: list[str]) -> TableSpec:
    """The entry with every name as the file spells it. Raises if it cannot fit the file."""
    for name in set(made_by_stacking(spec)) & set(columns):
        raise InputError(f"stack: the file has a column '{name}' already. Choose another name.")
    columns = [*columns, *made_by_stacking(spec)]
    found = {
        key: [_find(key, name, columns, spec) for name in names]
        for key, names in named_columns(spec).items()
    }
    spelt = {
        "target": found["target"][0],
        "time": next(iter(found["time"]), None),
        "inputs": list(dict.fromkeys(found["inputs"])) or None,
        "roles": {role: list(dict.fromkeys(found[f"roles.{role}"])) for role in spec.roles},
        **{key: list(dict.fromkeys(found[key])) for key in _LISTS},
        **{k: dict(zip(found[k], getattr(spec, k).values(), strict=True)) for k in _MAPPINGS},
    }
    spec = spec.model_copy(update=spelt)
    _require_consistent(spec)
    return spec


def stated_columns(spec: TableSpec, names: list[str]) -> dict[str, ColumnSpec]:
    """All that the entry says of each of these columns, under whichever key."""
    return {name: _stated(spec, name) for name in names}


def _stated(spec: TableSpec, name: str) -> ColumnSpec:
    said: dict[str, Any] = spec.columns.get(name, ColumnSpec()).model_dump()
    roles = [role for role, names in spec.roles.items() if name in names]
    if name == spec.time:
        said |= {"role": TIME, "kind": None, "input": None}
    elif roles:
        said |= {"role": roles[0], "kind": None, "input": None, "categorical": False}
    elif spec.time and said["role"] == TIME:
        said["role"] = None
    if name in spec.categorical:
        said |= {"categorical": True, "role": None}
    said["kind"] = said["kind"] or KIND_OF_ROLE.get(said["role"])
    if name in spec.conditions and said["kind"] != Kind.condition:
        said |= {"kind": Kind.condition, "input": None}
    if name in spec.study and not said["role"]:
        said |= {"kind": Kind.study, "input": None}
    elif spec.inputs or name in spec.ignore:
        said["input"] = name in (spec.inputs or [])
    elif name in spec.categorical and said["input"] is None:
        said["input"] = True
    said["unit"] = spec.units.get(name, said["unit"])
    return ColumnSpec().model_copy(update=said)


def _find(key: str, name: str, columns: list[str], spec: TableSpec) -> str:
    if name in columns:
        return name
    if match := match_columns([name], columns):
        return match[name]
    hint = suggest(name, columns)
    if not (name + hint).isascii():
        hint += " If the file's letters come out wrong, name its encoding."
    raise InputError(f"{key}: no column '{name}' in {spec.file}. {hint}")


def _require_consistent(spec: TableSpec) -> None:
    found = named_columns(spec)
    roles = [key for key in found if key.startswith("roles.")]
    as_input = ["time", "conditions", "study", "inputs", "categorical", *roles]
    clashes = [
        ("target", [*as_input, "ignore"]),
        ("stack", as_input),
        ("ignore", ["time", "inputs"]),
        ("categorical", ["time", *roles]),
        *((role, ["time", *roles[place + 1 :]]) for place, role in enumerate(roles)),
    ]
    for first, others in clashes:
        for key in others:
            for name in set(found[first]) & set(found[key]):
                raise InputError(f"{key}: '{name}' is already under `{first}`, and cannot be both.")
    labels = {name for name in spec.study if _stated(spec, name).kind == Kind.study}
    for key in ("inputs", "time"):
        for name in labels & set(found[key]):
            raise InputError(f"{key}: '{name}' labels the study. It is an input only with a role.")
    if found["inputs"] and not set(found["time"]) <= {*found["inputs"], *made_by_stacking(spec)}:
        raise InputError(f"time: '{found['time'][0]}' is not among the `inputs`.")
