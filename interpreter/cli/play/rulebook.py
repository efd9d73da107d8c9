"""The rulebook, for reading in the terminal."""

from interpreter.book import Book, Entry
from interpreter.cli.page import Page


def print_book(page: Page, book: Book) -> None:
    def show(entries: list[Entry], indent: str, is_in_order: bool) -> None:
        for number, entry in enumerate(entries, 1):
            words = [f"{number}." * is_in_order, entry.term and f"{entry.term}.", entry.mark and f"({entry.mark})"]
            page.paragraph(" ".join([*words, entry.text]), indent, hanging="  ")
            show(entry.steps, indent + "    ", entry.has_steps_in_order)

    page.say(book.title, "bold")
    page.paragraph(book.byline, "  ")
    for chapter in book.chapters:
        page.say(chapter.title, "bold")
        show(chapter.entries, "  ", chapter.is_in_order)
