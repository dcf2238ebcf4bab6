import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"


def shown(notebook):
    """For each cell, the formats of what it displays and the verdicts in its output."""
    return [
        (
            {kind for output in cell.outputs for kind in output.get("data", ())},
            set(re.findall(r"\b(?:proved|refuted|tested|unknown)\b", str(cell.outputs))),
        )
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


@pytest.mark.audit
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_as_it_was_saved(path):
    notebook = nbformat.read(path, as_version=4)
    saved = shown(notebook)
    assert any("image/png" in formats for formats, _ in saved)
    NotebookClient(notebook, resources={"metadata": {"path": FOLDER}}).execute()
    assert shown(notebook) == saved
