"""Talking to the people at the keyboard."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType

from interpreter.cli.play.screen import Screen
from interpreter.diagnostics import printable


class Quit(Exception):
    """The person has left, or their input has ended."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.is_live = sys.stdin.isatty()
        self._edits = self.is_live and screen.console.file is sys.stdout and sys.stdout.isatty()
        self._readline: ModuleType | None = None
        if self._edits:
            with suppress(ImportError):  # Windows edits lines by itself
                import readline

                self._readline = readline
                readline.set_completer_delims("")
                readline.parse_and_bind(
                    "bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete"
                )

    def line(self, prompt: str, completions: Callable[[], list[str]] = list) -> str:
        """The next line that is typed. Raises Quit at the end of input."""
        if self._readline:
            self._readline.set_completer(
                lambda typed, n: [*(each for each in completions() if each.startswith(typed.lstrip())), None][n]
            )
        try:
            typed = input(printable(prompt)) if self._edits else self._plain_line(printable(prompt))
        except EOFError:
            self._screen.say()
            raise Quit from None
        return typed.strip().lstrip("\ufeff")

    def _plain_line(self, prompt: str) -> str:
        print(prompt, end="", file=self._screen.console.file, flush=True)
        if not (typed := sys.stdin.readline()):
            raise EOFError
        if not self.is_live:
            self._screen.say(typed.strip()[:200])
        return typed

    def forget(self) -> None:
        """Let the next person not call back what the last one typed."""
        if self._readline:
            self._readline.clear_history()
