import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from hatch_build import dependencies_for

PYPROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())


@pytest.mark.parametrize(
    ("platform", "has_server"), [("manylinux_2_36_x86_64", True), ("musllinux_1_2_x86_64", False)]
)
def test_only_musl_goes_without_the_server(platform, has_server):
    config = PYPROJECT["tool"]["hatch"]["metadata"]["hooks"]["custom"]
    names = {
        Requirement(each).name for each in dependencies_for(["linux_x86_64", platform], config)
    }
    assert {"grpcio", "textual"} <= names
    assert ("ray" in names) == ("redis" in names) == has_server
