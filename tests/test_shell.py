from pathlib import Path
from types import SimpleNamespace

import pytest

from interpreter import shell
from interpreter.engine import Configuration


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\games\pig.yaml", r"C:\games\pig.yaml"),
        (r"my games\Tom's.yaml", r'''"my games\Tom's.yaml"'''),
        ("a&b.yaml", '"a&b.yaml"'),
        ("human,random", '"human,random"'),
        ("my games\\", r'"my games\\"'),
        ('a "b"', r'"a \"b\""'),
        ("", '""'),
    ],
)
def test_windows_gets_double_quotes(windows, word, typed):
    assert shell.quote(word) == typed


def test_settings_are_written_for_the_users_shell(windows):
    assert str(Configuration(2, ("größer", "a b"))) == '--players 2 --variant größer --variant "a b"'


def test_no_other_module_quotes_a_command():
    sources = Path(shell.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "shlex" in path.read_text(encoding="utf-8")] == ["shell.py"]


def test_wildcards_are_expanded_but_brackets_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.yaml", "a.yaml", "[a] 1.json"):
        Path(name).touch()
    assert shell.expand(["*.yaml", "[a] ?.json", "*.none", "pig"]) == [
        "a.yaml",
        "b.yaml",
        "[a] 1.json",
        "*.none",
        "pig",
    ]
