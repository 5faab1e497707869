"""The workflow does what Snakemake's manual says."""

import itertools
import re
import shutil
import zipfile

import pytest

from mixlab.layout import WORKFLOW
from tests.support.project import Project

pytestmark = pytest.mark.xdist_group("finished")


def add_rules(project, text):
    (project.folder / "rules").mkdir(exist_ok=True)
    (project.folder / "rules/mine.smk").write_text(text)


def results(project):
    files = (path for path in project.folder.glob("results/**/*") if path.is_file())
    return {path.relative_to(project.folder).as_posix() for path in files}


def test_any_result_can_be_a_target(finished, copy):
    targets = [file for file in results(finished) if not file.endswith((".source.json", "stamp"))]
    assert copy.planned(*targets) == set()
    shutil.rmtree(copy.folder / "results")
    before = {"prepare_table small", "split_rows small 1"}
    assert copy.planned("results/small/knn/1/shap.csv") == {*before, "train_model small knn 1"}
    assert "refit_predictor small" in copy.planned("results/small/predictor.skops")
    assert "illustrate_dataset small" in copy.planned("results/small/figures/parity.png")


def test_a_figure_that_does_not_exist_is_refused(copy):
    output = copy.run("results/small/figures/partiy.png", succeeds=False)
    assert "no partiy.png" in output
    advice = re.search("`(--forcerun .*?)`", output)[1].split()
    assert "illustrate_dataset small" in copy.planned(*advice)


def test_delete_all_output_leaves_no_result_and_all_of_the_users_files(copy):
    (copy.folder / "results/small/mine.csv").touch()
    copy.run("--delete-all-output")
    assert results(copy) == {"results/small/mine.csv", "results/small/.source.json"}
    assert (copy.folder / "data/small.csv").exists()


def test_touch_marks_results_as_current(copy):
    copy.configure(interval=0.8)
    before = copy.result("predictions.csv")
    copy.run("--touch")
    assert copy.planned() == set()
    assert copy.result("predictions.csv").equals(before)


def test_forcerun_takes_a_rule_or_a_file(copy):
    assert copy.retrained("--forcerun", "combine_models") == {"stacking 0", "stacking 1"}
    assert copy.retrained("--forcerun", "results/small/knn/1/shap.csv") == {"knn 1", "stacking 1"}


def test_the_rule_graph_reads_as_the_method(finished):
    graph = finished.run("--rulegraph")
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    edges = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}
    method = ["prepare_table", "split_rows", "train_model", "combine_models", "compare_models"]
    method += ["illustrate_dataset", "write_report"]
    assert set(itertools.pairwise(method)) <= edges


def test_snakemakes_report_has_our_figures(copy):
    copy.run("--report", "report.zip")
    names = {
        name.rpartition("/")[2] for name in zipfile.ZipFile(copy.folder / "report.zip").namelist()
    }
    assert {"shap.png", "comparison.png", "tables.xlsx"} <= names


@pytest.mark.parametrize("flags", [["--no-hooks"], ["--workflow-profile", "none"]], ids=" ".join)
def test_the_results_depend_on_neither_hooks_nor_our_profile(finished, tmp_path, flags):
    project = Project.create(tmp_path / "plain")
    project.run("results/small/knn/0/mlflow_run.json", *flags)
    name = "knn/0/predictions.csv"
    assert project.result(name).equals(finished.result(name))
    assert set(project.runs()) == {"knn-seed0"}


def test_the_documented_rule_runs_and_reruns_when_its_param_changes(copy):
    page = (WORKFLOW / "docs/running.md").read_text()
    add_rules(copy, re.search(r"```python\n(rule .*?)```", page, re.DOTALL)[1])
    target = "results/small/worst.csv"
    copy.run(target)
    assert len(copy.result("worst.csv")) == 10
    assert copy.planned(target) == set()
    assert copy.planned(target, "--config", "seeds=[0]") > {"worst_predictions small"}
    add_rules(copy, (copy.folder / "rules/mine.smk").read_text().replace("=10", "=3"))
    assert copy.planned(target) == {"worst_predictions small"}


def test_a_users_failing_rule_needs_no_log_and_may_name_its_params_freely(copy):
    add_rules(
        copy,
        """
rule broken:
    input: "results/small/tables/leaderboard.csv"
    output: "broken.txt"
    params: task="mine", settings=1
    message: "Trying {params.task}"
    run: raise ValueError("my own mistake")
""",
    )
    output = copy.run("broken", succeeds=False)
    for part in ("Trying mine", "my own mistake", "Error in rule broken", "1 failed"):
        assert part in output
    assert "IndexError" not in output


def test_a_users_shadow_rule_moves_no_other_job(copy):
    add_rules(
        copy,
        """
rule shadowed:
    output: "shadowed.txt"
    shadow: "minimal"
    shell: "touch litter started; sleep 3; pwd > {output}"

rule plain:
    output: "plain.txt"
    shell: "sleep 1; pwd > {output}"
""",
    )
    copy.run("shadowed", "plain", "results/small/table.csv")
    assert "shadow" in (copy.folder / "shadowed.txt").read_text().removeprefix(str(copy.folder))
    assert (copy.folder / "plain.txt").read_text().strip() == str(copy.folder)
    assert not (copy.folder / "litter").exists()
