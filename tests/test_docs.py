"""The examples of the README and the docs run, and print what they show."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import COMMAND, ROOT

import ricochet_solver
from ricochet_solver.cli import arguments

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(language):
    pages = [page for page in PAGES if f"```{language}\n" in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, language):
    return "".join(re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S))


@pytest.fixture(autouse=True)
def _beside_the_example_files(tmp_path, monkeypatch):
    for name in ("samples.txt", "table.json"):
        shutil.copy(ROOT / "docs" / name, tmp_path)
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell_examples(page):
    _, *examples = re.split(r"^\$ ", blocks(page, "console"), flags=re.M)
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        script = f'ricochet() {{ {shlex.join(COMMAND)} "$@"; }}; {command}'
        done = subprocess.run(
            script,
            shell=True,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"COLUMNS": "80"},
        )
        assert done.stderr == "", command
        assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub("```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


def test_the_readme_lists_every_page():
    _, _, listing = PAGES[0].read_text(encoding="utf-8").partition("## Documentation")
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in listing] == []


def test_the_commands_in_the_readmes_table_have_real_options():
    commands = re.findall(r"\| `ricochet (\w[^`>]*)", PAGES[0].read_text(encoding="utf-8"))
    assert commands
    for command in commands:
        for part in command.split("\\| ricochet"):
            arguments.parse_arguments(shlex.split(part))


def test_every_option_is_in_the_reference():
    names = "commands.md", "game-makers.md", "batches.md"
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)
    options = set(re.findall(r'\("(--[a-z-]+)"', inspect.getsource(arguments)))
    assert "--max-robots" in options
    assert options - set(re.findall("--[a-z-]+", text)) == set()


def test_every_public_name_and_keyword_of_generate_is_in_the_reference():
    text = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    names = {*ricochet_solver.__all__, *inspect.signature(ricochet_solver.generate).parameters}
    assert names - set(re.findall(r"`(\w+)", text)) == set()
