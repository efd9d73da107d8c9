"""The shape of the code."""

import grimp
import networkx


def test_no_files_import_each_other_in_a_circle():
    modules = grimp.build_graph("interpreter", cache_dir=None)
    imports = [(name, other) for name in modules.modules for other in modules.find_modules_directly_imported_by(name)]
    assert [part for part in networkx.strongly_connected_components(networkx.DiGraph(imports)) if len(part) > 1] == []
