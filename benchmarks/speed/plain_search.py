"""The carbonation paper's search as a plain script would run it: plain_search.py MODEL TRIALS."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import optuna
import pandas as pd
import yaml
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

ROOT = Path(__file__).parents[2]
SEED = 42
SEEDED = {"random_state": SEED}
ESTIMATORS: dict[str, tuple[str, dict[str, Any]]] = {
    "knn": ("sklearn.neighbors.KNeighborsRegressor", {}),
    "svr": ("sklearn.svm.SVR", {}),
    "random_forest": ("sklearn.ensemble.RandomForestRegressor", SEEDED),
    "extra_trees": ("sklearn.ensemble.ExtraTreesRegressor", SEEDED),
    "xgboost": ("xgboost.XGBRegressor", SEEDED | {"n_jobs": 1}),
    "lightgbm": ("lightgbm.LGBMRegressor", SEEDED | {"n_jobs": 1, "verbose": -1}),
    "catboost": (
        "catboost.CatBoostRegressor",
        SEEDED | {"thread_count": 1, "verbose": False, "allow_writing_files": False},
    ),
}


def suggest(trial: optuna.Trial, name: str, values: Any) -> Any:
    if isinstance(values, list):
        return trial.suggest_categorical(name, values)
    if isinstance(values["low"], int):
        return trial.suggest_int(name, **values)
    value = trial.suggest_float(name, **values)
    return round(value, 4) if value >= 0.001 else float(f"{value:.4g}")


def search(model: str, trials: int) -> float:
    """The best mean squared error."""
    table = pd.read_csv(ROOT / "data/rascc.csv").drop(columns="NO.").to_numpy()
    train, _ = train_test_split(table, test_size=0.2, random_state=SEED)
    space = yaml.safe_load((ROOT / f"config/models/{model}.yaml").read_text())["spaces"]["paper"]
    path, settings = ESTIMATORS[model]

    def objective(trial: optuna.Trial) -> float:
        parameters = {name: suggest(trial, name, space[name]) for name in sorted(space)}
        estimator = resolve_name(path)(**settings, **parameters)
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), estimator)
        folds = KFold(5, shuffle=True, random_state=SEED)
        X, y = train[:, :-1], train[:, -1]
        return -cross_val_score(pipeline, X, y, cv=folds, scoring="neg_mean_squared_error").mean()

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=SEED, multivariate=False, constant_liar=False)
    study = optuna.create_study(sampler=sampler)
    study.optimize(objective, n_trials=trials)
    return study.best_value


if __name__ == "__main__":
    print(search(sys.argv[1], int(sys.argv[2])))
