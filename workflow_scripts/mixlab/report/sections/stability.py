"""How much the results move from one seed to the next."""

from collections.abc import Iterator

from mixlab.analysis.dataset import DatasetAnalysis
from mixlab.config.recipe import TUNED
from mixlab.figures.comparison import over_seeds
from mixlab.figures.text import in_unit, label
from mixlab.report.exhibits import Exhibit, Listing, Paragraph, Plot

INPUTS = 12


def stability(analysis: DatasetAnalysis) -> Iterator[Exhibit]:
    seeds, schema, best = analysis.protocol.seeds, analysis.schema, analysis.best
    table = analysis.ranked(analysis.results.read("stability"))
    each = [f"rmse_seed_{seed}" for seed in seeds]
    means = ["rmse_mean", "rmse_sd", "r2_mean", "r2_sd"]
    view = table[["model", *each, *means, "cv_wins", "test_wins", "shap_rank_agreement"]]
    caption = (
        "Test RMSE of each seed, and how often each model has the lowest error. Rank agreement is "
        "Spearman's r between two seeds' orders of the inputs, averaged over all pairs of seeds."
    )
    listing = Listing("stability", "Stability", caption, table, view, folded=len(seeds) == 1)
    if len(seeds) == 1:
        yield Paragraph("Only one seed was run, so how much the results vary is not known.")
        yield listing
        return

    metrics = analysis.read("metrics", seeds)
    test = metrics[(metrics["variant"] == TUNED) & (metrics["subset"] == "test")]
    headings = {"rmse": in_unit("Test RMSE", schema), "r2": "Test R²"}
    caption = "A seed sets the split, the folds, the search and the model's own randomness."
    figure = over_seeds(test.set_index("model"), headings, analysis.labels)
    yield Plot("stability", "Test scores by seed", caption, figure)
    yield listing

    importance = analysis.read("importance", seeds)
    own = importance[importance["model"] == best].set_index("input")
    largest = own.groupby("input")["mean_abs_shap"].mean().nlargest(INPUTS).index
    headings = {"mean_abs_shap": in_unit("Mean |SHAP|", schema)}
    figure = over_seeds(own, headings, {name: label(schema, name) for name in largest})
    caption = f"The {len(largest)} inputs that move {analysis.labels[best]} most."
    yield Plot("shap_stability", "Importance by seed", caption, figure)
