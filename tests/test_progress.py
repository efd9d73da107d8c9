"""Progress bars."""

import io

import pytest

from interpreter.cli import check, rules
from interpreter.progress import showing_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn(monkeypatch, screen, work):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", screen)
    work()
    return screen.getvalue()


@pytest.mark.parametrize(
    ("screen", "after", "is_shown"), [(Terminal, 0, True), (Terminal, 60, False), (io.StringIO, 0, False)]
)
def test_a_bar_is_shown_at_a_terminal_once_the_work_has_lasted(monkeypatch, screen, after, is_shown):
    def work():
        with showing_progress("Sorting [cards]", after=after) as tick:
            tick(1, 4)

    text = drawn(monkeypatch, screen(), work)
    assert "Sorting [cards]" in text and "25%" in text if is_shown else text == ""


def test_a_long_check_shows_its_progress(monkeypatch):
    def work():
        with pytest.raises(SystemExit, match="0"):
            rules(["check", "pig", "--playouts", "0"])

    monkeypatch.setattr(check, "BRIEF", 0)
    text = drawn(monkeypatch, Terminal(), work)
    assert "Checking pig" in text and "100%" in text
