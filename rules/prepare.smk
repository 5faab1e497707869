preparing = Stage("prepare", DATASET, plan.table)
splitting = Stage("split", "results/{dataset}/splits/{seed}", plan.split)


rule prepare_table:
    """The user's file is no input here: its content is in the fingerprint, whatever its date."""
    input:
        preparing.if_outdated,
    output:
        preparing.files("table.csv", "table.json"),
        stamp=preparing.stamp,
    log:
        preparing.log,
    params:
        task=preparing.task,
    run:
        workers.run(params.task, input, entry=plan.config.datasets[wildcards.dataset])


rule split_rows:
    input:
        splitting.if_outdated,
        table=preparing.stamp,
    output:
        splitting.files("split.csv"),
        stamp=splitting.stamp,
    log:
        splitting.log,
    params:
        task=splitting.task,
    run:
        workers.run(params.task, input)
