"""Column names as people type them: matching them, and reading the units in them."""

import re
import unicodedata
from collections.abc import Iterable

DURATIONS = ("h", "d", "weeks", "months", "years")

_SPELLINGS = {
    "kg/m3": r"kg ?(/|per|in a|[.·*])? ?(m ?\^?-?3|cum)( mixture)?",
    "lb/yd3": r"lbs? ?/? ?(yd\^?3|cy)|pcy",
    "l/m3": r"l ?/ ?m\^?3",
    "g/cm3": r"g ?/? ?(cm\^?3|cc)",
    "%": r"((wt|mass|vol)\.? ?)?%( (of|by) \w+)?|pct|percent",
    "MPa": r"mpa|n ?/? ?mm\^?2|megapascals?",
    "°C": r"[°ºo] ?c|deg ?c|c|celsius",
    "d": r"d|days?|天|tage",
    "h": r"h|hrs?|hours?",
    "weeks": r"weeks?|wks?",
    "months": r"months?",
    "years": r"y|yrs?|years?|年",
    "µm": r"[μu]m",
    **{unit: unit.lower() for unit in ("GPa", "kPa", "psi", "ksi", "kN", "ppm")},
    **{unit: unit for unit in ("mm", "cm", "m", "in", "kg", "g")},
}
_UNIT = re.compile("|".join(f"(?P<u{i}>{form})" for i, form in enumerate(_SPELLINGS.values())))
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# A unit may also end a name, as in `depth_mm`, `binder_kg_m3` and `Age, days`.
_BEFORE_SUFFIX = re.compile(r"[\s_,/]+|(?=%)")


def tidy(text: str) -> str:
    """The text without stray spaces, line breaks and invisible marks."""
    return " ".join(text.replace("\ufeff", "").replace("\u200b", "").split())


def fold(text: str) -> str:
    """What is left of a name when spaces, letter case and character width do not count."""
    return tidy(unicodedata.normalize("NFKC", text)).casefold().replace(" ", "")


def known_unit(text: str) -> str | None:
    """The usual spelling of a unit, or None if the text is not one."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ").replace("−", "-")
    match = _UNIT.fullmatch(plain.strip("()[] ").split(",")[0])
    return list(_SPELLINGS)[int(match.lastgroup[1:])] if match and match.lastgroup else None


def split_unit(name: str) -> tuple[str, str | None]:
    """A header without its unit, and the unit.

    >>> split_unit("binder_kg_m3")
    ('binder', 'kg/m3')
    """
    name = unicodedata.normalize("NFKC", name).strip()
    for bracket in reversed(list(_BRACKETED.finditer(name))):
        if unit := known_unit(bracket[1]):
            return f"{name[: bracket.start()]} {name[bracket.end() :]}".strip(), unit
    for gap in _BEFORE_SUFFIX.finditer(name):
        stem, suffix = name[: gap.start()], name[gap.end() :]
        unit = known_unit(suffix)
        # Part of a symbol is no unit (`w/cm`, `f_y`), and `fc 28 days` is no duration.
        subscript = (len(suffix) == 1 and suffix.isalpha()) or name.lower().endswith("w/cm")
        if stem and unit and not subscript and not (stem[-1].isdigit() and unit in DURATIONS):
            return stem, unit
    return name, None


def match_columns(wanted: Iterable[str], available: Iterable[str]) -> dict[str, str]:
    """The available name meant by each wanted one. A name with no match, or several, is absent.

    An exact match wins. Then spaces and case are forgiven, and then a unit in the header's
    brackets that the wanted name leaves out.
    """
    wanted, available = list(wanted), list(available)
    matches = {name: name for name in wanted if name in available}
    for key in (tidy, fold, _fold_without_brackets):
        keys = {column: key(column) for column in available if column not in matches.values()}
        for name in wanted:
            sought = tidy(name) if key is tidy else fold(name)
            found = [column for column, column_key in keys.items() if column_key == sought]
            if name not in matches and len(found) == 1:
                matches[name] = found[0]
    return {name: matches[name] for name in wanted if name in matches}


def _fold_without_brackets(name: str) -> str:
    return _BRACKETED.sub("", fold(name))
