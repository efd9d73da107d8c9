"""Every page's programs and commands run, in order and in a scratch folder, and give the output shown."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap

import pytest
import yaml

from tests.docs.pages import PAGES, ROOT, blocks

_PROGRAMS = {"rules": ["-m", "interpreter"], "rules-run": ["-m", "interpreter", "run"], "python": []}
# That page is made by the tool itself, and a test of its own compares it.
_RUN = [page for page in PAGES if page.name != "diagnostics.md" and blocks(page)]


def run(arguments, folder):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "COLUMNS": "120", "NO_COLOR": "1"}
    return subprocess.run(
        arguments,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        shell=isinstance(arguments, str),
        check=False,
    )


def run_console(block, folder):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
        line = re.sub(
            r"(?:^|(?<=\| ))(rules-run|rules|python)(?= |$)",
            lambda found: shlex.join([sys.executable, *_PROGRAMS[found[1]]]),
            command,
        )
        done = run(line, folder)
        assert (done.returncode != 0) == command.endswith("# fails"), f"{block}: {command}\n{done.stdout}"
        output = "\n".join(" ".join(each.split()) for each in done.stdout.splitlines())
        for expected in shown.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("..."))
            assert re.search(pattern, output), f"{block}: {command}\ndoes not print: {expected}\n{done.stdout}"


@pytest.mark.parametrize("page", _RUN, ids=lambda page: page.name)
def test_a_page_does_what_it_says(page, tmp_path):
    shutil.copytree(ROOT / "games", tmp_path / "games")
    program = []
    for block in blocks(page):
        if block.file:
            (tmp_path / block.file).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            program.append(block.text)
        elif block.language == "console":
            run_console(block, tmp_path)
        elif block.language == "yaml":
            assert yaml.compose(block.text), block
    if program:
        (tmp_path / "page.py").write_text("\n".join(program), encoding="utf-8")
        done = run([sys.executable, "page.py"], tmp_path)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_the_readme_quotes_the_shipped_spec():
    quoted = next(block for block in blocks(ROOT / "README.md") if block.language == "yaml" and not block.file)
    assert textwrap.indent(quoted.text, "  ") in (ROOT / "games" / "hanabi.yaml").read_text(encoding="utf-8")
