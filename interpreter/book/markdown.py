"""A rulebook as Markdown."""

import re
from collections.abc import Iterator

from interpreter.book.parts import Book, Entry


def as_markdown(book: Book) -> str:
    lines = [f"# {_escaped(book.title)}", "", _escaped(book.byline)]
    for chapter in book.chapters:
        lines += ["", f"## {_escaped(chapter.title)}", ""]
        first, *rest = chapter.entries
        if not (first.term or first.steps or chapter.is_in_order):
            lines += [_line(first), *([""] if rest else []), *_list(rest, "", False)]
        else:
            lines += _list(chapter.entries, "", chapter.is_in_order)
    return "\n".join(lines) + "\n"


def _list(entries: list[Entry], indent: str, is_in_order: bool) -> Iterator[str]:
    for number, entry in enumerate(entries, 1):
        bullet = f"{number}. " if is_in_order else "- "
        yield indent + bullet + _line(entry)
        yield from _list(entry.steps, indent + " " * len(bullet), entry.has_steps_in_order)


def _line(entry: Entry) -> str:
    words = [entry.term and f"**{_escaped(entry.term)}.**", entry.mark and f"*({entry.mark})*", _escaped(entry.text)]
    return " ".join(filter(None, words))


def _escaped(text: str) -> str:
    parts = " ".join(text.split()).split("`")
    return "`".join(part if at % 2 else re.sub(r"([\\*_<>\[\]#])", r"\\\1", part) for at, part in enumerate(parts))
