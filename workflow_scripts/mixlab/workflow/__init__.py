"""What Snakemake has no way to do for us. docs/development.md gives the reason for each part."""

from mixlab.startup import begin_starting

# Snakemake and each job load this package first.
begin_starting()
