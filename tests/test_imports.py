from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize("package", ["clueless", "clueless_server", "clueless_client"])
def test_no_module_is_in_an_import_cycle(package):
    """The import-linter contracts compare siblings, so they miss a cycle through `__init__.py`."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert any(imports.values())
    # This raises CycleError, which names the modules.
    TopologicalSorter(imports).prepare()
