"""What a column's header suggests that it holds. In each table, the first pattern found wins."""

import re
from collections.abc import Mapping
from functools import cache

import pandas as pd

from mixlab.config.roles import DERIVED, INGREDIENTS
from mixlab.config.table import Property
from mixlab.reading.names import DURATIONS, split_unit

_RECYCLED = r"recycl|\brc?a|再生"
_NATURAL = r"natural|coarse|\bnc?a|\bca\b|天然"
_DENSITY = r"densit|specific gravity|\bsg\b|midu|密度"
_ABSORPTION = r"absor|wa\b|吸水"
_WATER_TO = r"^(eff\w* )?(w|water)( eff)? ?(to )?"

# None marks headers that mention an ingredient without being an amount of it.
_ROLES = {
    r"^co ?2$|co ?2 (conc|content|level)|carbon dioxide|二氧化碳": "co2",
    r"\btemp(eratur\w*)?\b|温度": "temperature",
    r"humidity|\brh\b|湿度": "humidity",
    rf"{_WATER_TO}(b|cm|binder|cementitious\b.*)( ?r| ratio)?$|水胶比": "water_binder",
    rf"{_WATER_TO}(c|cement)( ?r| ratio)?$|水灰比": "water_cement",
    rf"(?=.*({_RECYCLED}))(?=.*({_ABSORPTION}))": "recycled_absorption",
    rf"(?=.*({_NATURAL}))(?=.*({_ABSORPTION}))": "natural_absorption",
    rf"(?=.*({_RECYCLED}))(?=.*({_DENSITY}))": "recycled_density",
    rf"(?=.*({_NATURAL}))(?=.*({_DENSITY}))": "natural_density",
    rf"(?=.*({_RECYCLED}))(?=.*(replac|substitut|ratio|取代))|^replacement": "replacement_ratio",
    r"cement ?(type|grade|class|strength)|(grade|class|strength) of cement": "cement_grade",
    r"max\w* ?(\w+ )?size|^d ?max$|最大粒径": "max_size",
    r"fineness|^fm$|细度": "fineness",
    rf"{_DENSITY}|absor|\bd ?\d0\b|blaine|size|modulus|strength": None,
    r"\bratio\b|/|type|cost|price|glass|paste|curing|efficiency|intensity": None,
    r"plastici[sz]er|^sp$|[hm]rwra?\b|water reduc|减水剂": "superplasticizer",
    r"fly ?ash|^(pfa|fac?)$|粉煤灰": "fly_ash",
    r"^(?!.*agg).*slag|^g*bf?s$|矿渣|矿粉": "slag",
    r"silica ?fume|micro ?silica|^sf$|硅灰": "silica_fume",
    r"fine ?agg|\bsand\b|^[nr]fa$|细骨料|^砂$": "fine_aggregate",
    r"recycl.*agg|^r(a|ca?|ac)$|再生.*骨料": "recycled_aggregate",
    r"(coarse|natural) ?agg|gravel|crushed|^(nc?a|ca|gc)$|粗骨料|石子": "natural_aggregate",
    r"^(?!.*agg).*limestone|pozzolan|metakaolin|^mk$|\bclay|husk ash": "other_binder",
    r"^scms?$|supplementary": "other_binder",
    r"binder|cementitious|胶凝": "binder",
    r"\b[cz]ement\b|clinker|^opc$|水泥": "cement",
    r"\bwater\b|^wasser$|^水$|用水量": "water",
}

# The likeliest time column comes first.
_TIMES = (
    r"^(exposure|carbonation)( (time|period|duration|age|days))?$|^time of exposure$|碳化时间",
    r"^(\w+ )?age( (at|of|in) \w+)?$|^alter$|龄期",
    r"^(time|duration|days?|years|months|weeks)$",
    r"^curing (time|period|duration|days?)$",
)

_USUAL_AGES = (1, 2, 3, 7, 14, 21, 28, 56, 60, 90, 91, 120, 180, 360, 365)

_SPECIMEN = (
    r"mix(ture)?|specimen|sample|test|batch|row|run|record|cube|cylinder|trial|exp\w*|data|series"
    r"|rep|sr|sl|lfd|probe"
)
_NUMBERING = r"id|no|nr|num|number|index|idx|serial|code|name|label|designation|#|s[ /]*n"
_ID = (
    rf"^(({_SPECIMEN}) ?)?({_NUMBERING})( no| number)?$|\bid$|^unnamed|编号|序号"
    rf"|^({_SPECIMEN}) (\w+ )?(no|nr|number|ref)$"
    r"|^(mix(ture)?|specimen|sample|batch|row|run|trial|entry|item|case|rep(licate|eat)?( no)?)$"
)
_STUDY = (
    r"^(ref(erence)?s?|stud(y|ies)|papers?|authors?|researchers?|(data )?sources?|citation|doi"
    r"|literature|publication|lab(oratory)?|forscher|quelle)( (id|no|name|number|year))?$|文献"
)
_REMARK = (
    r"^(notes?|comments?|remarks?|description|bemerkung\w*|(cast|tested) on)$"
    r"|\bdat(e|um)\b|备注|日期"
)
_STRENGTH = (
    r"strength|compressive|^f ?[ c]?c(m|u|k|yl|ube)?( ?\d+ ?d?| cube| cyl)?$|^u?cs\b|强度|festigk"
)
# The same test in another guise, and the other strengths of the same specimens.
_STRENGTH_TEST = (
    r"(failure|peak|max\w*|ultimate|crushing|breaking) (load|force)|^(f ?c?t|sts|mor)( \d+ ?d?)?$"
)
_OF_A_MATERIAL = (
    r"cement|agg(?!.*concrete)|parent|original|steel|yield|fib(er|re)|grade|class|design|target"
    r"|rock|^(opc|binder|[rn]c?a)\b|activity|ionic|水泥"
)
_NOT_COMPRESSIVE = (
    r"tensile|flexur|split|bond|shear|bending|yield|steel|pull|punch|beam|column|slab|\bconfined"
    r"|residual|^fcc$|抗拉|抗折"
)
# In kg/m3. More under `FA` is fine aggregate and not fly ash, and more under `CC` is no percentage.
_MOST_FLY_ASH = 450
_MOST_PERCENT = 100


def words(name: str) -> str:
    """A header in lower case, without its unit or punctuation.

    >>> words("FlyAsh_2 (kg/m3)")
    'fly ash 2'
    """
    stem = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", split_unit(name)[0]).casefold()
    stem = re.sub(r"\b(w|water) ?/ ?(?=[bc])", r"\1 ", stem)
    return " ".join(re.findall(r"[a-zß-ÿ]+|\d+|[#/]|[^\W\da-z_]+", stem))


@cache
def role_of(name: str) -> str | None:
    text = words(name)
    return next((role for pattern, role in _ROLES.items() if re.search(pattern, text)), None)


def role_by_values(column: pd.Series, kind: str) -> str | None:
    """A column's role, with the abbreviations settled that have two meanings."""
    name = str(column.name)
    if words(name) in ("fa", "fac") and column.median() > _MOST_FLY_ASH:
        return "fine_aggregate"
    if words(name) == "cc" and kind == "carbonation":
        return "co2" if column.max() <= _MOST_PERCENT else "cement"
    return role_of(name)


def time_among(numbers: pd.DataFrame, units: Mapping[str, str], kind: str) -> str | None:
    """The column that gives the age or the time of exposure, by its name or else its values."""
    names = [name for name in numbers if units.get(name, "d") in DURATIONS]
    named = [name for pattern in _TIMES for name in names if re.search(pattern, words(name))]
    symbols = [n for n in names if words(n) == "t" and (n in units or _is_time(numbers[n], kind))]
    unnamed = [name for name in names if not is_condition(name) and holds_ages(numbers[name])]
    return next(iter(named + symbols + unnamed), None)


def _is_time(values: pd.Series, kind: str) -> bool:
    """A bare `T` may be a temperature or a thickness too, but nothing carbonates above 100 °C."""
    return holds_days(values) or (kind == "carbonation" and values.max() > 100)


def holds_days(values: pd.Series) -> bool:
    """Whole weeks, counted in days."""
    return 28 in values.array and values.max() >= 56 and (values.dropna() % 7 == 0).mean() > 0.5


def holds_ages(values: pd.Series) -> bool:
    """Concrete is tested at 28 days, and at a few other ages that are the same everywhere."""
    usual = values[values.isin(_USUAL_AGES)]
    return 28 in usual.array and usual.nunique() > 1 and len(usual) > 0.7 * len(values)


def property_of(target: str) -> Property:
    if _says(r"carbonat\w* depth|depth of carbonat|^(depth|carbonation|cd|x ?c)$|碳化深度", target):
        return "carbonation"
    is_compressive = _says(_STRENGTH, target) and not _says(_NOT_COMPRESSIVE, target)
    return "strength" if is_compressive and split_unit(target)[1] != "kN" else "other"


def is_concrete_strength(name: str) -> bool:
    # With such a unit, `CS` is copper slag and `FC` a content of fibres.
    is_amount = words(name) in ("cs", "fc") and split_unit(name)[1] in ("kg/m3", "%")
    return _says(_STRENGTH, name) and not _says(_OF_A_MATERIAL, name) and not is_amount


def is_strength_result(name: str) -> bool:
    return is_concrete_strength(name) or _says(_STRENGTH_TEST, name)


def is_dose(name: str) -> bool:
    """Whether the column says how much of something went into the mix."""
    if role_of(name) in (*INGREDIENTS, *DERIVED):
        return True
    if _says(rf"{_DENSITY}|weight|mass|\bair\b|moisture", name):
        return False
    return split_unit(name)[1] == "kg/m3" or _says(r"fib(er|re)|nano|dos(e|age)|admixt|掺量", name)


def is_footprint(name: str) -> bool:
    return _says(r"^gwp\b|global warming|embodied|footprint|emission|^(total )?cost$", name)


def is_carbonation_result(name: str) -> bool:
    return property_of(name) == "carbonation" or _says(r"carbonat\w* (rate|coef)|碳化系数", name)


def is_condition(name: str) -> bool:
    return _says(r"\b(conditions?|exposure|environment|curing|cure|storage)\b|养护", name)


def is_id(name: str) -> bool:
    return _says(_ID, name)


def is_study(name: str) -> bool:
    return _says(_STUDY, name)


def is_remark(name: str) -> bool:
    return _says(_REMARK, name)


def is_label(name: str) -> bool:
    """Whether the column says where a row came from, rather than what was in the mix."""
    return is_id(name) or is_study(name) or is_remark(name) or _says(r"\byear\b|年份", name)


def _says(pattern: str, name: str) -> bool:
    return re.search(pattern, words(name)) is not None
