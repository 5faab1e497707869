from mixlab.layout import PREDICTOR

# Ensembles and other models leave the same files, so nothing downstream tells them apart.
JOB_FILES = ("trials.csv", "parameters.json", "job.json", "model.skops", "shap.csv", "shap.json")

training = Stage("train", JOB, plan.training, keeps=JOB_FILES)
combining = Stage("train", JOB, plan.combining, keeps=JOB_FILES, script_name="combine")
refitting = Stage("refit", DATASET, plan.predictor, keeps=(PREDICTOR, "errors.csv"))


rule train_model:
    """Tune, evaluate and explain one model on one split."""
    input:
        training.if_outdated,
        split=splitting.stamp,
    output:
        training.files("predictions.csv"),
        stamp=training.stamp,
    log:
        training.log,
    wildcard_constraints:
        model=plan.kind(ensemble=False),
    params:
        task=training.task,
    run:
        workers.run(params.task, input)


rule combine_models:
    input:
        combining.if_outdated,
        split=splitting.stamp,
        members=lambda job: expand(
            training.stamp,
            dataset=job.dataset,
            model=plan.config.registry[job.model].members,
            seed=job.seed,
        ),
    output:
        combining.files("predictions.csv"),
        stamp=combining.stamp,
    log:
        combining.log,
    wildcard_constraints:
        model=plan.kind(ensemble=True),
    params:
        task=combining.task,
    run:
        workers.run(params.task, input)


rule refit_predictor:
    """The last saved predictor stays in place until its successor is whole."""
    input:
        refitting.if_outdated,
        table=preparing.stamp,
    output:
        stamp=refitting.stamp,
    log:
        refitting.log,
    priority: 1  # the longest jobs, so they should not start last
    params:
        task=refitting.task,
    run:
        workers.run(params.task, input)
