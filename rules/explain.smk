drawing = Stage("draw_job", JOB, presentation.job)


rule draw_job:
    """A job's parity plot and SHAP summary. Apart from training, so that a restyle retrains nothing."""
    input:
        drawing.if_outdated,
        job=training.stamp,
    output:
        drawing.files("parity.png", "shap.png"),
        stamp=drawing.stamp,
    log:
        drawing.log,
    priority: 2  # so that a job's run appears in MLflow soon after its training
    params:
        task=drawing.task,
    run:
        workers.run(params.task, input)
