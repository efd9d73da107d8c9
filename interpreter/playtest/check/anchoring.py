"""Moving a finding into the user's own file, since a code host can annotate only the files of its repository."""

from dataclasses import replace
from pathlib import Path

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError
from interpreter.spec import Mapping, salvage_spec
from interpreter.spec.files import chain, locate
from interpreter.spec.reader import read_yaml

_NO_RULES = ("format", "extends", "name", "designer", "about", "examples", "display")


def anchored(found: Diagnostic, spec: str) -> Diagnostic:
    """A finding of `spec`. If it lies in an extended game outside the repository, it is put in the house rule."""
    if _is_in_repository(found.span.source):
        return found
    try:
        sources = chain(locate(spec).source)
    except SpecError:
        return found
    if found.span.source not in sources[1:]:
        return found
    extending = sources[: sources.index(found.span.source)]
    # The file that was checked may itself be what brings the finding about, so the others are only a fallback.
    own = next(filter(_is_in_repository, extending), extending[0])
    span = found.span
    note = f"found at {Path(span.file).name}:{span.line}:{span.column}, in the game that this file extends"
    blamed = (loaded := salvage_spec(spec)[0]) and loaded.culprit(found)
    return replace(found, span=blamed if blamed and blamed.source == own else _change(own), notes=(note, *found.notes))


def _is_in_repository(source: Source) -> bool:
    """The current folder is taken for the repository. A virtual environment may lie in it, and is no part of it."""
    path, here = Path(source.name).resolve(), Path.cwd().resolve()
    return path.is_relative_to(here) and {"site-packages", "dist-packages"}.isdisjoint(path.relative_to(here).parts)


def _change(house_rule: Source) -> Span:
    """The key of a house rule's only change, or its `extends` if it has several."""
    root = read_yaml(house_rule).root
    span, node, keys = root.keys["extends"].span, root, [key for key in root.keys if key not in _NO_RULES]
    while len(keys) == 1:
        span, inner = node.keys[keys[0]].span, node.get(keys[0])
        if not isinstance(inner, Mapping):
            break
        node, keys = inner, list(inner.keys)
    return span
