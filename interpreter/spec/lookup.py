"""Looking things up in a document, in which any part may be absent or of another shape."""

from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence


def section(node: Node | None, *path: str) -> Mapping | None:
    for key in path:
        node = node.get(key) if isinstance(node, Mapping) else None
    return node if isinstance(node, Mapping) else None


def entries(node: Node | None, *path: str) -> list[tuple[Scalar, Node]]:
    """The keys and values of the map at a path; none if it is absent."""
    found = section(node, *path)
    return [(found.keys[name], value) for name, value in found.entries.items()] if found else []


def maps(node: Node | None, *path: str) -> list[tuple[Scalar, Mapping]]:
    return [(key, value) for key, value in entries(node, *path) if isinstance(value, Mapping)]


def items(node: Node | None) -> list[Node]:
    """The items of a YAML list; a lone value counts as a list of one."""
    return [] if node is None else list(node.items) if isinstance(node, Sequence) else [node]


def scalars(node: Node | None) -> list[Scalar]:
    return [item for item in items(node) if isinstance(item, Scalar)]


def word(node: Node | None, key: str, default: str = "") -> str:
    found = node.get(key) if isinstance(node, Mapping) else None
    return found.text if isinstance(found, Scalar) else default


def flag(node: Node | None, key: str, default: bool = False) -> bool:
    found = node.get(key) if isinstance(node, Mapping) else None
    return bool(found.value) if isinstance(found, Scalar) else default
