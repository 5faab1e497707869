# Snakemake reads this whenever it runs the Snakefile beside profiles/.
keep-going: true
scheduler: greedy
# Fingerprints decide what is outdated (workflow_scripts/mixlab/workflow/stage.py).
rerun-triggers: [mtime]
rerun-incomplete: true
# The workflow takes a lock of its own, which a kill cannot leave behind.
nolock: true
# Tracking jobs share Snakemake's process, and with it one import of MLflow. The others are
# forked from one process that has their libraries (workflow_scripts/mixlab/workflow/workers.py).
force-use-threads: true
