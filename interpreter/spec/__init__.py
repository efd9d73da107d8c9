"""Takes YAML text; gives a document with a position on every value. Imports only `diagnostics`.

`files` finds a spec and those that it extends, `text` decodes them, and `reader` turns each into `nodes`, with
`yaml_errors` to explain what YAML refuses or misreads. `structure` validates them by schema/, `merge`, `edits` and
`variants` lay one over another, `sheets` and `rows` fill tables from CSV files, and `loader` runs these in order. A
faulty node is pruned (`faults`), so that one run finds every independent mistake, and `blame` traces a fault back to a
house rule. `lookup` reads a document and `writer` prints one. `shipped` finds the games and schemas that come with the
package, and `editions` a shipped game as it was when a record was made. `abouts` moves prose out of the hashed rules.
"""

from interpreter.spec.faults import Damage
from interpreter.spec.files import SpecNotFound
from interpreter.spec.loader import Spec, parse_spec, read_spec, salvage_spec
from interpreter.spec.nodes import Inherited, Mapping, Node, Scalar, Sequence, plain
from interpreter.spec.shipped import shipped_folder, shipped_games

__all__ = [
    "Damage",
    "Inherited",
    "Mapping",
    "Node",
    "Scalar",
    "Sequence",
    "Spec",
    "SpecNotFound",
    "parse_spec",
    "plain",
    "read_spec",
    "salvage_spec",
    "shipped_folder",
    "shipped_games",
]
