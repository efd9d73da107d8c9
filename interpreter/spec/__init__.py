"""Takes YAML text; gives a document with a position on every value. Imports only `diagnostics`."""

from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence, plain

__all__ = ["Mapping", "Node", "Scalar", "Sequence", "plain"]
