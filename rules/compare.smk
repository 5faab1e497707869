comparing = Stage("compare", DATASET, plan.comparison)
probing = Stage("probe", DATASET, plan.probes)
reproducing = Stage("reproduce", DATASET, plan.reproduction)


rule compare_models:
    """Needs every job of the dataset: a table never stands for a part of the seeds."""
    input:
        comparing.if_outdated,
        jobs=lambda job: plan.per_job(training.stamp, [job.dataset]),
    output:
        comparing.files("predictions.csv", "metrics.csv", "comparison.csv", "stability.csv"),
        comparing.files("residuals.csv", "importance.csv", "timings.csv"),
        stamp=comparing.stamp,
    log:
        comparing.log,
    params:
        task=comparing.task,
    run:
        workers.run(params.task, input)


rule probe_parameters:
    """A random search over a grid, and the optimum's sensitivity, on the first seed's folds."""
    input:
        probing.if_outdated,
        comparison=comparing.stamp,
    output:
        probing.files("grid_search.csv", "sensitivity.csv"),
        stamp=probing.stamp,
    log:
        probing.log,
    params:
        task=probing.task,
    run:
        workers.run(params.task, input)


rule reproduce_paper:
    """Each published figure beside ours."""
    input:
        reproducing.if_outdated,
        comparison=comparing.stamp,
        probes=probing.stamp,
    output:
        reproducing.files("reproduction.csv"),
        stamp=reproducing.stamp,
    log:
        reproducing.log,
    params:
        task=reproducing.task,
    run:
        workers.run(params.task, input)
