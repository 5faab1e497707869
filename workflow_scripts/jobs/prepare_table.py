"""Save the table that every other job starts from, and put away what an earlier table gave."""

from mixlab.workflow.checks import Reading
from mixlab.workflow.outdated import replace_table
from mixlab.workflow.processes import Files


def main(input: Files, output: Files, reading: Reading) -> None:
    print(*reading.table.notices, sep="\n")
    replace_table(output.table.parent, reading)
