"""Saying what to install when an adapter's framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around the imports of an optional extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        cure = f'In the folder of rules-run, type: pip install ".[{name}]"'
        message = f"the {name} adapter needs {error.name}, which is missing. {cure}"
        raise ModuleNotFoundError(message, name=error.name) from None
