"""Column names as people type them: matching them, and reading the units in them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from mixlab.concrete.units import DURATIONS, SIZES, known_unit

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# A unit may also end a name, as in `depth_mm`, `binder_kg_m3` and `Age, days`.
_BEFORE_SUFFIX = re.compile(r"[\s_,/]+|(?=%)")
# A bare C or F is a unit only after the name of a temperature.
_TEMPERATURE = re.compile(r"temp|^t\b|温", re.IGNORECASE)
_OF_TIME = re.compile(r"\bage\b|time|龄期|时间", re.IGNORECASE)
_ENDS_IN_A_NUMBER = re.compile(r"(?<![^\W\d_])(?<!\d)\d+$")
_LIQUID = re.compile(r"water|plastici|admix|^sp\b|wr", re.IGNORECASE)
_SCALES = {"c": "°C", "f": "°F"}
MAX_NAME = 1000


def tidy(text: str) -> str:
    """The text without stray spaces, line breaks and invisible marks."""
    return " ".join(text.replace("\ufeff", "").replace("\u200b", "").split())


def fold(text: str) -> str:
    """What is left of a name when spaces, letter case and character width do not count."""
    return tidy(unicodedata.normalize("NFKC", text)).casefold().replace(" ", "")


def unit_after(stem: str, text: str) -> str | None:
    """The unit that a text gives, where it follows this name."""
    if text.strip("()[] ") in ("M", "S"):
        return None  # a molarity or a symbol, and no metre or second
    if text.strip("()[] ") == "a" and _OF_TIME.search(stem):
        return "years"
    if text.strip("()[] ") in ("L", "l") and _LIQUID.search(stem):
        return "l"
    scale = _SCALES.get(text.strip("()[] ").casefold()) if _TEMPERATURE.search(stem) else None
    return scale or known_unit(text)


@lru_cache(maxsize=4096)
def split_unit(name: str) -> tuple[str, str | None]:
    """A header without its unit, and the unit.

    >>> split_unit("binder_kg_m3")
    ('binder', 'kg/m3')
    """
    name = unicodedata.normalize("NFKC", name).strip()
    brackets = list(_BRACKETED.finditer(name))
    for bracket in reversed(brackets):
        if unit := unit_after(name[: bracket.start()], bracket[1]):
            return f"{name[: bracket.start()].rstrip('/ ')} {name[bracket.end() :]}".strip(), unit
    for gap in _BEFORE_SUFFIX.finditer(name, brackets[-1].end() if brackets else 0):
        stem, suffix = name[: gap.start()], name[gap.end() :]
        unit = unit_after(stem, suffix)
        if stem and unit and _is_a_suffix(stem, suffix, unit) and not name.lower().endswith("w/cm"):
            return stem, unit
    return name, None


def _is_a_suffix(stem: str, suffix: str, unit: str) -> bool:
    """Part of a symbol is no unit (`f_y`), nor is part of a name (`fc 28 days`, `Gravel 20 mm`)."""
    if len(suffix) == 1 and suffix.isascii() and suffix.isalpha():
        is_time = unit in DURATIONS and _OF_TIME.search(stem.replace("_", " "))
        return unit in _SCALES.values() or bool(is_time and not stem[-1].isdigit())
    if unit in DURATIONS:
        return not re.search(r"\d(st|nd|rd|th)?$", stem)
    return not (unit in SIZES and _ENDS_IN_A_NUMBER.search(stem))


def unknown_unit(name: str) -> str | None:
    """What a header's last brackets hold, unless it is a known unit or a name such as `CEM I`."""
    text = next(reversed(_BRACKETED.findall(unicodedata.normalize("NFKC", name))), "").strip()
    is_name = re.search(r"[A-Z]{3}|\d", text) and not re.search("[/%]", text)
    return text if text and not is_name and not split_unit(name)[1] else None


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
