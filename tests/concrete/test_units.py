import numpy as np
import pandas as pd
import pytest

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.units import convert, convertible, known_unit


@pytest.mark.parametrize(
    ("value", "unit", "wanted", "expected"),
    [
        # From the definitions of the pound, the yard and the inch.
        (1, "lb/yd³", "kg/m3", 0.45359237 / 0.9144**3),
        (1000, "psi", "MPa", 0.45359237 * 9.80665 / 25.4**2 * 1000),
        (100, "kg/cm2", "MPa", 9.80665),
        (2, "inches", "mm", 50.8),
        (212, "deg F", "°C", 100),
        (-40, "°C", "°F", -40),
        (4, "wks", "d", 28),
        (3, "mo", "d", 91.3125),
        (400, "ppm", "%", 0.04),
        (3200, "cm2/g", "m2/kg", 320),
        (2.65, "g/cc", "kg/m3", 2650),
    ],
)
def test_conversions(value, unit, wanted, expected):
    assert convert(value, known_unit(unit), wanted) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("unit", "wanted"), [("mm", "d"), ("oz/cwt", "%"), ("bags", "kg/m3"), ("9**9**9**9", "d")]
)
def test_what_cannot_be_converted(unit, wanted):
    assert not convertible(unit, wanted)


def test_shares_and_litres_become_masses():
    rows = pd.DataFrame({"c": [300.0], "s": 25.0, "a": 1.0, "b": 1.0, "w": 160.0})
    roles = {"cement": ["c"], "slag": ["s"], "superplasticizer": ["a", "b"], "water": ["w"]}
    mixes = Mixes(rows, roles, {"s": "%", "a": "%", "b": "% of cement", "w": "l/m3"})
    assert [mixes.mass(name).item() for name in rows] == pytest.approx([300, 100, 4, 3, 160])
    assert mixes.derived("water_binder").item() == pytest.approx(0.4)
    assert np.isnan(Mixes(rows.assign(s=np.nan), roles, {}).derived("water_binder"))
