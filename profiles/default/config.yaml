# Snakemake reads this whenever it runs the Snakefile beside profiles/.
keep-going: true
scheduler: greedy
rerun-incomplete: true
# A copy gives files new dates in any order. Their checksums then show that nothing has changed.
max-checksum-file-size: 200MB
# The workflow takes a lock of its own, which a kill cannot leave behind.
nolock: true
# Otherwise each job starts another Snakemake, which reads every table and imports every library.
force-use-threads: true
# A line for each job: workflow_scripts/snakemake_logger_plugin_mixlab.
logger: mixlab
