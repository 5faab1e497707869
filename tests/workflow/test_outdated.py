"""Nothing that came from an earlier table looks current."""

import pandas as pd
import pytest

import mixlab
from mixlab.errors import InputError
from mixlab.web.app import create_app
from tests.support import faulty
from tests.support.project import MIXLAB

pytestmark = pytest.mark.xdist_group("finished")
REFIT = r'outdated.*mixlab run --config "models=\[recommended\]" "only=\[small\]"'


def test_a_predictor_is_refused_by_name_once_its_table_is_edited(copy):
    page = create_app(copy.folder).test_client()
    data = copy.folder / "data/small.csv"
    data.write_text(data.read_text().replace(",", ";"))
    assert len(mixlab.load("small", copy.folder).table.frame) == 150
    assert page.get("/datasets/small/").status_code == 200

    data.write_text(data.read_text().rstrip() + "1\n")
    with pytest.raises(InputError, match=REFIT):
        mixlab.load("small", copy.folder)
    assert "outdated" in page.get("/datasets/small/").text
    assert mixlab.load(copy.folder / "results/small/predictor.skops").name == "small"
    data.unlink()
    assert mixlab.load("small", copy.folder).name == "small"


def test_a_predictor_is_refused_once_the_config_names_another_file(copy):
    (copy.folder / "data/other.csv").write_text((copy.folder / "data/small.csv").read_text())
    copy.edit_table("other")
    entry = copy.config["datasets"]["small"] | {"file": "data/other.csv"}
    copy.configure(datasets={"small": entry})
    with pytest.raises(InputError, match=r"other\.csv has changed"):
        mixlab.load("small", copy.folder)


def test_a_predictor_is_refused_once_the_config_changes_a_unit_or_an_input(copy):
    entry, data = copy.config["datasets"]["small"], copy.folder / "data/small.csv"
    pd.read_csv(data).assign(curing=[20, 40] * 75).to_csv(data, index=False)
    same = entry | {"ignore": ["curing"], "title": "Another title"}
    changes = [
        {"units": entry["units"] | {"compressive_strength": "psi"}},
        {"ignore": [], "conditions": ["curing"]},
        {"ignore": ["curing", "fly_ash"]},
    ]
    for has_source in (True, False):  # format 1 saved none
        if not has_source:
            (copy.folder / "results/small/.source.json").unlink()
        copy.configure(datasets={"small": same})
        assert mixlab.load("small", copy.folder).name == "small"
        for change in changes:
            copy.configure(datasets={"small": same | change})
            with pytest.raises(InputError, match="inputs, units or roles have changed"):
                mixlab.load("small", copy.folder)


def test_a_dataset_of_another_config_file_is_checked_against_that_file(copy):
    (copy.folder / "config/config.yaml").rename(copy.folder / "other.yaml")
    copy.run("results/small/table.csv", "--force", "--configfile", "other.yaml")
    moved = copy.copy(copy.folder.with_name("moved"))
    (copy.folder / "other.yaml").unlink()
    moved.edit_table()
    with pytest.raises(InputError, match=REFIT):
        mixlab.load("small", moved.folder)


def test_after_an_edit_and_a_failed_job_all_that_is_old_is_put_away(copy):
    copy.execute([*MIXLAB, "design", "small", "--target", "20"])
    folder, old_runs = copy.folder / "results/small", copy.runs()
    (folder / "mine.csv").touch()
    before = {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    copy.edit_table()
    (copy.folder / "fault").write_text("error")
    copy.configure(models=["faulty", "knn"], seeds=[0], registry={"faulty": faulty.ENTRY})
    copy.run(succeeds=False)

    stayed = {path.as_posix() for path in before if (folder / path).exists()}
    assert {name for name in stayed if not name.startswith(("knn/0/", "splits/0/"))} == {
        *("table.csv", "table.json", ".source.json", "mine.csv")
    }
    assert not (copy.folder / "results/report.html").exists()
    for name in ("report.html", "decisions/design.csv", "figures/parity.png", "knn/1/shap.csv"):
        assert (folder / "outdated" / name).exists()
    with pytest.raises(InputError, match=REFIT):
        mixlab.load("small", copy.folder)

    assert set(copy.runs()) == {"knn-seed0"}
    superseded = {run.info.run_id for run in copy.search("tags.current = 'false'")}
    assert superseded == {run.info.run_id for run in old_runs.values()}
    assert not copy.client().get_registered_model("small").aliases
    assert copy.client().get_model_version("small", 1).tags["current"] == "false"


def test_touch_is_refused_after_an_edit(copy):
    copy.edit_table()
    assert "The table of 'small' has changed" in copy.run("--touch", "--no-hooks", succeeds=False)


def test_the_first_logged_job_supersedes_the_old_tables_runs_without_hooks(copy):
    copy.edit_table()
    copy.run("results/small/knn/0/mlflow_run.json", "--no-hooks")
    assert set(copy.runs()) == {"knn-seed0"}
    assert not copy.client().get_registered_model("small").aliases


def test_saving_the_same_table_again_puts_nothing_away(copy):
    copy.run("results/small/table.csv", "--force")
    assert (copy.folder / "results/small/predictor.skops").exists()
    assert not (copy.folder / "results/small/outdated").exists()
