"""The worked notebook, and the manual's Python."""

import re
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_and_shows_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "python/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 4
    assert (tmp_path / "no-tigers.ecosave").exists()


def test_the_manuals_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, names)  # noqa: S102
    assert names["world"].tick == 100
    assert names["env"].world.tick == 2400
