from graphlib import TopologicalSorter

import grimp


def test_no_module_of_the_game_is_in_an_import_cycle():
    """The import-linter contracts compare siblings, so they miss a cycle through `__init__.py`."""
    graph = grimp.build_graph("clueless", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("clueless.rules.commands") < order.index("clueless.rules")
