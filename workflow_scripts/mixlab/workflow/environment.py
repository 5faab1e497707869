"""The environment variables by which the processes of a run tell each other things."""

# The command that the user typed, if a launcher stands between it and Snakemake.
COMMAND = "MIXLAB_COMMAND"
# The steps and libraries that are imported once for all of a run's jobs, as JSON.
PRELOAD = "MIXLAB_PRELOAD"
