import os
from pathlib import Path

import nbclient
import nbformat


def test_the_notebook_runs_and_shows_its_pictures(tmp_path, monkeypatch):
    for name in ["IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]:
        monkeypatch.setitem(os.environ, name, str(tmp_path))
    notebook = nbformat.read(Path(__file__).parents[2] / "docs/example.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert (kinds.count("image/png"), kinds.count("image/svg+xml")) == (2, 2)
    assert "settles at 173 proven\n" in [output.get("text") for output in outputs]
