"""Every example runs as printed."""

import doctest
import importlib
import inspect
import pkgutil
from pathlib import Path

import chomp
import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]
MODULES = [f"chomp.{it.name}" for it in pkgutil.iter_modules(chomp.__path__)]


def run(examples):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for example in examples:
        runner.run(example)
    assert runner.failures == 0
    return runner.tries


def test_docstrings():
    modules = [chomp, *map(importlib.import_module, MODULES)]
    finder = doctest.DocTestFinder()
    assert run(it for m in modules for it in finder.find(m, extraglobs={"chomp": chomp})) > 30


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("\n```", "\n\n```")
    assert run([doctest.DocTestParser().get_doctest(text, {}, page, page, 0)]) > 0


def test_every_name_has_a_docstring_and_is_in_the_page():
    page = (ROOT / "docs/python.md").read_text()
    for module in (chomp, chomp.chocolate):
        for name in module.__all__:
            assert inspect.getdoc(getattr(module, name)), name
            assert name in page


def test_every_question_is_exported():
    exported = {*chomp.__all__, *chomp.chocolate.__all__}
    assert {question.__name__ for question in chomp._asking.questions} <= exported


def test_the_notebook_runs_and_shows_pictures_and_progress():
    notebook = nbformat.read(ROOT / "docs/chomp.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 6
    assert any("% |" in output.get("text", "") for output in outputs)
