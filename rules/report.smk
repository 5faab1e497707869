from mixlab.layout import REPORT
from mixlab.report.page import CHAPTER, FIGURES, TABLES, WORKBOOK

illustrating = Stage(
    "illustrate", DATASET, presentation.dataset, keeps=(FIGURES, TABLES, WORKBOOK, CHAPTER)
)
reporting = Stage("report", "results", presentation.report)


rule illustrate_dataset:
    """Every table and figure of one dataset."""
    input:
        illustrating.if_outdated,
        comparing.stamp,
        probing.stamp,
        lambda job: [refitting.stamp] * (job.dataset in plan.with_predictor),
        lambda job: [reproducing.stamp] * (job.dataset in plan.with_paper),
    output:
        stamp=illustrating.stamp,
    log:
        illustrating.log,
    params:
        task=illustrating.task,
    run:
        workers.run(params.task, input)


rule write_report:
    input:
        reporting.if_outdated,
        expand(illustrating.stamp, dataset=plan.datasets),
    output:
        str(REPORT),
        stamp=reporting.stamp,
    log:
        reporting.log,
    params:
        task=reporting.task,
    run:
        workers.run(params.task, input)
