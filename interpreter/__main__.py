"""`python -m interpreter` is the `rules` command."""

from interpreter.cli import rules

if __name__ == "__main__":
    rules()
