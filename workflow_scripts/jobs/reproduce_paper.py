"""Set each figure that a paper prints beside the one that its protocol gives here."""

from mixlab.analysis.reproduction import Reproduction
from mixlab.config.dataset import Stratum
from mixlab.config.published import Block
from mixlab.files import write_csv
from mixlab.training.dataset import DatasetResults
from mixlab.workflow.processes import Files


def main(
    input: Files, output: Files, blocks: list[Block], seed: int, strata: dict[str, list[Stratum]]
) -> None:
    reproduction = Reproduction(DatasetResults(input.table.parent), seed, strata)
    write_csv(output.reproduction, reproduction.compare(blocks))
