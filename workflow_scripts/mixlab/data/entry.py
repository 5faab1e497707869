"""Matching the column names in a dataset's entry to those in its file."""

from mixlab.config.table import TableSpec
from mixlab.errors import InputError, suggest
from mixlab.reading.names import match_columns


def named_columns(spec: TableSpec) -> dict[str, list[str]]:
    """The columns that the entry names, by the key that names them."""
    return {
        "target": [spec.target],
        "time": [spec.time] if spec.time else [],
        "conditions": spec.conditions,
        "study": spec.study,
        "ignore": spec.ignore,
        "inputs": spec.inputs or [],
        "categorical": spec.categorical,
        **{f"roles.{role}": names for role, names in spec.roles.items()},
        "units": list(spec.units),
    }


def respell(spec: TableSpec, columns: list[str]) -> TableSpec:
    """The entry with every name as the file spells it. Raises if it cannot fit the file."""
    found = {
        key: list(dict.fromkeys(_find(key, name, columns, spec) for name in names))
        for key, names in named_columns(spec).items()
    }
    spelt = {
        **{key: found[key] for key in ("conditions", "study", "ignore", "categorical")},
        "target": found["target"][0],
        "time": next(iter(found["time"]), None),
        "inputs": found["inputs"] or None,
        "roles": {role: found[f"roles.{role}"] for role in spec.roles},
        "units": {_find("units", name, columns, spec): unit for name, unit in spec.units.items()},
    }
    spec = spec.model_copy(update=spelt)
    _require_consistent(spec)
    return spec


def study_labels(spec: TableSpec) -> list[str]:
    """The study's columns that only name it. One with a role is a material's property as well."""
    return [name for name in spec.study if all(name not in ns for ns in spec.roles.values())]


def _find(key: str, name: str, columns: list[str], spec: TableSpec) -> str:
    if match := match_columns([name], columns):
        return match[name]
    hint = suggest(name, columns)
    if not (name + hint).isascii():
        hint += " If the file's letters come out wrong, name its encoding."
    raise InputError(f"{key}: no column '{name}' in {spec.file}. {hint}")


def _require_consistent(spec: TableSpec) -> None:
    found = named_columns(spec)
    roles = [key for key in found if key.startswith("roles.")]
    clashes = [
        ("target", ["time", "conditions", "study", "ignore", "inputs", "categorical", *roles]),
        ("ignore", ["time", "inputs"]),
        ("categorical", ["time", *roles]),
        *((role, ["time", *roles[place + 1 :]]) for place, role in enumerate(roles)),
    ]
    for first, others in clashes:
        for key in others:
            for name in set(found[first]) & set(found[key]):
                raise InputError(f"{key}: '{name}' is already under `{first}`, and cannot be both.")
    for key in ("inputs", "time"):
        for name in set(study_labels(spec)) & set(found[key]):
            raise InputError(f"{key}: '{name}' labels the study. It is an input only with a role.")
    if found["inputs"] and not set(found["time"]) <= set(found["inputs"]):
        raise InputError(f"time: '{found['time'][0]}' is not among the `inputs`.")
