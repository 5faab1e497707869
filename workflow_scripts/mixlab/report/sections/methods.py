"""A methods section, written from the config that ran."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.analysis.differences import RESAMPLES
from mixlab.config.recipe import TUNED
from mixlab.data.notices import counted, plural
from mixlab.data.schema import Schema
from mixlab.report.exhibits import Exhibit, Paragraph
from mixlab.report.sections.estimators import estimators
from mixlab.report.wording import listed, over

COMBINERS = {"ridge": "ridge regression", "nnls": "non-negative least squares, scaled to sum to 1,"}
WEIGHED_ON = {"oof": "out-of-fold", "train": "in-sample"}


def methods(analysis: DatasetAnalysis) -> Iterator[Exhibit]:
    for part in _splitting, _fitting, estimators, _judging:
        if text := " ".join(part(analysis)):
            yield Paragraph(text)


def _splitting(analysis: DatasetAnalysis) -> Iterator[str]:
    table, protocol, seeds = analysis.table, analysis.protocol, analysis.protocol.seeds
    rows = counted(len(table.frame), "synthetic row" if protocol.synthetic else "row")
    inputs = counted(len(table.schema.inputs), "input")
    yield f"{table.schema.label(table.schema.target)} was modelled from {inputs} in {rows}."
    yield _one_mix(table.schema)
    folds = len(set(analysis.split.folds))
    whole = "" if protocol.split == "row" else f", each {protocol.split} staying whole"
    yield (
        f"For {'each of seeds' if len(seeds) > 1 else 'seed'} {listed(seeds)}, "
        f"{protocol.test_size:.0%} of the {plural(protocol.split)} were held out at random for "
        f"testing, and the rest were divided into {folds} folds{whole}."
    )
    yield "Median imputation, scaling and the coding of categories were fitted inside each fold."


def _one_mix(schema: Schema) -> str:
    if schema.has_recipe():
        return "Rows whose ingredients agree to within rounding count as one mix."
    others = [name for name in schema.inputs if name not in schema.identity()]
    but = f" but {listed(others)}" if others else ""
    return f"Rows that agree in every input{but} count as one mix."


def _fitting(analysis: DatasetAnalysis) -> Iterator[str]:
    models = analysis.protocol.methods
    yield f"The models were: {listed(method.label for method in models.values())}."
    if informed := [method.label for method in models.values() if method.uses_knowledge]:
        yield (
            f"Concrete knowledge, such as log time and the ratios that the columns' roles allow, "
            f"was added for {listed(informed)} alone."
        )
    else:
        yield "All took the columns as they are, with no derived inputs."
    yield from _searching(analysis)
    for model, method in models.items():
        if method.combiner:
            rows = WEIGHED_ON[analysis.job(model).parameters[TUNED]["weigh_on"]]
            members = listed(models[member].label for member in method.members)
            yield (
                f"{method.label} weighted {members} by {COMBINERS[method.combiner]} on their "
                f"{rows} predictions."
            )


def _searching(analysis: DatasetAnalysis) -> Iterator[str]:
    models = analysis.protocol.methods.values()
    if searches := {method.label: method.search for method in models if method.search}:
        trials = _grouped((counted(s.trials, "trial"), label) for label, s in searches.items())
        search = next(iter(searches.values()))
        started = ", starting from known good settings" if search.start else ""
        yield (
            f"Optuna's {'multivariate ' if search.multivariate else ''}TPE sampler minimised the "
            f"mean MSE over the folds, {'with' if search.prune else 'without'} pruning{started}: "
            f"{trials}. The spaces are those of the {analysis.protocol.budget} budget, and are "
            "listed under Tuning."
        )
    if fixed := [method.label for method in models if not (method.search or method.members)]:
        yield f"No parameters were searched for {listed(fixed)}."


def _judging(analysis: DatasetAnalysis) -> Iterator[str]:
    protocol = analysis.protocol
    yield f"The model with the lowest cross-validated RMSE, {over(protocol.seeds)}, was the best."
    yield (
        f"Intervals for errors and their differences are from a paired bootstrap of the test "
        f"{plural(protocol.independent_unit)} ({RESAMPLES:,} resamples, expanded percentiles), "
        "with the fitted models held fixed and no correction for comparing several."
    )
    yield (
        f"The {analysis.level:.0%} prediction intervals are conformal, calibrated on "
        "out-of-fold residuals, and for a blend of Gaussian processes scaled by each row's spread."
    )
    explainers = _grouped(
        (analysis.job(model).explanation.method, method.label)
        for model, method in protocol.methods.items()
    )
    yield f"SHAP values are in the table's own columns and add up to the prediction: {explainers}."
    versions = analysis.job(analysis.best).record["versions"]
    yield f"Software: mixlab, with {listed(f'{name} {v}' for name, v in versions.items())}."


def _grouped(pairs: Iterable[tuple[str, str]]) -> str:
    """Each fact once, with the models of which it holds."""
    models = defaultdict(list)
    for fact, label in pairs:
        models[fact].append(label)
    return "; ".join(f"{fact} ({listed(labels)})" for fact, labels in models.items())
