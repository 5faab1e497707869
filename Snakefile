# From tables of concrete tests to tuned, compared and explained models.

from mixlab.config.project import NAME
from mixlab.workflow.checks import checked_plan, require_readable_config
from mixlab.workflow.presentation import Presentation
from mixlab.workflow.run import Run
from mixlab.workflow.stage import Stage

# A --configfile with datasets of its own takes the place of the project's.
if not (workflow.overwrite_configfiles and "datasets" in config):
    require_readable_config()

    configfile: "config/config.yaml"


plan = checked_plan(config)
presentation = Presentation(plan)
this_run = Run(plan, in_charge=workflow.is_main_process)
workers = this_run.workers

DATASET = "results/{dataset}"
JOB = "results/{dataset}/{model}/{seed}"


wildcard_constraints:
    dataset=NAME,
    model="|".join(plan.config.registry),
    seed=r"\d+",


include: "rules/prepare.smk"
include: "rules/train.smk"
include: "rules/explain.smk"
include: "rules/compare.smk"
include: "rules/report.smk"
include: "rules/track.smk"


rule all:
    default_target: True
    input:
        expand(rules.prepare_table.output, dataset=plan.datasets),
        [plan.per_job(file) for file in rules.train_model.output + rules.draw_job.output],
        plan.per_job(rules.split_rows.output[0]),
        expand(rules.compare_models.output + rules.probe_parameters.output, dataset=plan.datasets),
        expand(rules.reproduce_paper.output, dataset=plan.with_paper),
        rules.write_report.output,
        tracked_runs,


onstart:
    this_run.start(logger, workflow.dag.needrun_jobs())


onsuccess:
    this_run.succeed(complete=any(job.rule.name == "all" for job in workflow.dag.targetjobs))


onerror:
    this_run.fail()
