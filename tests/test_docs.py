"""The manual's examples run, in order, in a folder that has the fixtures."""

import contextlib
import io
import re
import shlex
import shutil

import pytest

from arabic_coref import Resolver
from arabic_coref.cli import main
from scripts import components_page
from tests import tiny

README = tiny.ROOT / "README.md"
PAGES = [README, *sorted((tiny.ROOT / "docs").glob("*.md"))]
# Other commands name files that only the reader has, or are pipelines for a shell.
RUNNABLE = re.compile(r"^arabic-coref (?!.*(?:\||--model|DATA/))(.* fixtures/.*)$", re.MULTILINE)


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(page):
    return RUNNABLE.findall("".join(blocks(page, "sh")))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch, resolver):
    shutil.copytree(tiny.ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    load = Resolver.load

    def load_once(path=None, **options):
        return load(path, **options) if path or options.get("min_confidence") else resolver

    monkeypatch.setattr(Resolver, "load", load_once)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page):
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda p: p.name)
def test_the_commands_succeed(page):
    for command in commands(page):
        assert main(shlex.split(command, comments=True)) == 0, command


def test_the_readme_shows_its_examples_real_output():
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(blocks(README, "python")[0], {})
    assert printed.getvalue() == blocks(README, "text")[0]


def test_the_components_page_is_up_to_date():
    assert components_page.PAGE.read_text("utf-8") == components_page.page()
