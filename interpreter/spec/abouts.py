"""The `about` of terms, scores and components is no rule, so it is moved under `display`, by its path.

There it merges like any other key, and leaves the spec's hash alone.
"""

from collections.abc import Iterator

from interpreter.spec.lookup import maps, section
from interpreter.spec.merge import put, without
from interpreter.spec.nodes import Mapping, Scalar
from interpreter.spec.reader import bare_name

_FORMULAS = [("terms",), *(("scoring", part) for part in ("parts", "team_parts", "tie_breaks"))]
_COMPONENTS = [("components", sort) for sort in ("tables", "grids", "graphs", "pieces", "zones", "variables")]


def lift_abouts(file: Mapping) -> Mapping:
    for start, path, key, node in list(_explained(file)):
        group = section(file, *start, *path)
        assert group
        rest = node.get("is") if path in _FORMULAS else without(node, "about")
        kept = Mapping({**group.entries, key.text: rest}, group.keys, group.span) if rest else without(group, key.text)
        file = put(file, (*start, *path), kept, key)
        name = ".".join((*path, bare_name(key.text)))
        file = put(file, (*start, "display", "about", name), node.entries["about"], key)
    return file


def _explained(file: Mapping) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], Scalar, Mapping]]:
    for start in [(), *(("variants", name.text) for name, _ in maps(file, "variants"))]:
        for path in (*_FORMULAS, *_COMPONENTS):
            yield from ((start, path, key, node) for key, node in maps(file, *start, *path) if "about" in node.entries)
