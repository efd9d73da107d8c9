"""A disk that fills up, for a process of its own or for a few lines of a test."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def room_for(size):
    """No file grows beyond `size` bytes. That includes pytest's own, so the block must print nothing."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def rules_with_room_for(size, *arguments, stdout=subprocess.PIPE):
    pytest.importorskip("resource")
    code = (
        f"import resource, sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r});"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size})); from interpreter.cli import rules; rules()"
    )
    command = [sys.executable, "-B", "-c", code, *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=120)
