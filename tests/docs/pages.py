"""Reading the manual's pages for the examples in them."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str
    text: str

    @property
    def file(self):
        """The file that a block stands for, if its first line names one."""
        named = re.match(r"# file: (\S+)\n", self.text)
        return named and named[1]

    def __str__(self):
        return f"{self.page.name}:{self.line}"


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(page, text.count("\n", 0, found.start()) + 1, found[2], textwrap.dedent(found[3]))
        for found in re.finditer(r"^( *)```(\w*)\n(.*?)^\1```$", text, re.DOTALL | re.MULTILINE)
    ]


def marked(page, mark):
    """The spec that a page's `<!-- mark: file -->` names, as its name and text."""
    found = re.search(rf"<!-- {mark}: (\S+) -->", page.read_text(encoding="utf-8"))
    specs = (block for each in PAGES for block in blocks(each))
    return found and (found[1], next(block.text for block in specs if block.file == found[1]))


def rows(page):
    """The cells of each row of a page's tables."""
    lines = page.read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.strip("|").split(" | ")] for line in lines if line.startswith("| ")]
