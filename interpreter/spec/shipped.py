"""Where the games and the schema that come with the package lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped_folder(name: str) -> Path:
    """`games` or `schema`: inside the package in a wheel, and beside it in a checkout."""
    packed = _PACKAGE / "shipped" / name
    return packed if packed.is_dir() else _PACKAGE.parent / name


def shipped_games() -> dict[str, Path]:
    """The file of each shipped game, by name, in alphabetical order."""
    return {path.stem: path for path in sorted(shipped_folder("games").glob("*.yaml"))}


def earlier_editions() -> dict[Path, str]:
    """The file of each earlier edition of a shipped game, with that game's name.

    They are called `NAME.NUMBER.txt`, so that commands that take a folder of specs pass over them.
    """
    return {path: path.name.partition(".")[0] for path in sorted(shipped_folder("games").glob("editions/*.txt"))}
