import shutil
import subprocess

import pytest

from mixlab.report.formatting import Printed
from mixlab.report.latex import latex_table

ROWS = [[f"[row {n}]", "a 5% note & " * (n % 9), *["−1234.5"] * 12] for n in range(150)]
LARGE = latex_table(Printed(["R²"] * 14, [False, False, *[True] * 12], ROWS), "large", "A ± B")


def test_a_long_table_keeps_every_row_under_one_label():
    assert all(LARGE.count(f"row {n}{{]}}") == 1 for n in range(150))
    assert LARGE.count(r"\begin{table}") > LARGE.count(r"\label") == 1


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on the PATH")
def test_a_wide_and_long_table_stays_on_its_pages(tmp_path):
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(preamble + LARGE + r"\end{document}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "paper"]
    log = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "Overfull" not in log and "too large" not in log
