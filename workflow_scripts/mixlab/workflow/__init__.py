"""What the Snakefile needs: the plan of jobs, their freshness and the console."""

from mixlab.startup import begin_starting

# Snakemake and each job load this package first.
begin_starting()
