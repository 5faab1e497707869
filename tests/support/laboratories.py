"""Made-up laboratories that follow Abrams' law, each with its own level, slopes and quirks."""

import numpy as np
import pandas as pd

LEVEL_SD = 0.15


def random_mixes(random: np.random.Generator, count: int) -> pd.DataFrame:
    binder, recycled = random.uniform(300, 480, count), random.choice([0, 0.3, 1], count)
    fly_ash = binder * random.choice([0, 0.2, 0.4], count)
    return pd.DataFrame(
        {
            "cement": binder - fly_ash,
            "fly_ash": fly_ash,
            "slag": 0.0,
            "silica_fume": 0.0,
            "other_binder": 0.0,
            "water": random.uniform(160, 205, count),
            "superplasticizer": 2.0,
            "fine_aggregate": 700.0,
            "natural_aggregate": 1050 * (1 - recycled),
            "recycled_aggregate": 1050 * recycled,
            "age": 28.0,
        }
    )


def true_strength(rows: pd.DataFrame) -> pd.Series:
    """In the average laboratory."""
    water_cement = rows["water"] / (rows["cement"] + 0.5 * rows["fly_ash"])
    gain = np.exp(0.25 * (1 - np.sqrt(28 / rows["age"])))
    return 110 / 7**water_cement * gain * (1 - 0.15 * rows["recycled_aggregate"] / 1050)


def laboratories(count: int, seed: int, mixes: int = 10) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    studies = []
    for number in range(count):
        rows = random_mixes(random, mixes).assign(order=range(mixes))
        rows["quirk"] = random.normal(0, 0.04, mixes)
        rows = pd.concat([rows.assign(age=7.0), rows])
        departure = (
            random.normal(0, LEVEL_SD)
            + random.normal(0, 0.08) * (rows["recycled_aggregate"] / 1050 - 0.5)
            + random.normal(0, 0.06) * (rows["age"] == 7)
            + rows.pop("quirk")
            + random.normal(0, 0.03, len(rows))
        )
        strength = true_strength(rows) * np.exp(departure)
        studies.append(rows.assign(strength=strength, study=f"study {number}", family=number))
    return pd.concat(studies, ignore_index=True)
