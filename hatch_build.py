"""Leaves the server's dependencies out on musl Linux, for which Ray has no build.

No environment marker names the C library, so the choice is made when the package is built.
"""

from collections.abc import Iterable
from typing import Any

from packaging.requirements import Requirement
from packaging.tags import sys_tags


def dependencies_for(platforms: Iterable[str], config: dict[str, Any]) -> list[str]:
    is_musl = any(platform.startswith("musllinux") for platform in platforms)
    left_out = config["not-on-musl"] if is_musl else []
    return [each for each in config["dependencies"] if Requirement(each).name not in left_out]


def get_metadata_hook() -> type:
    from hatchling.metadata.plugin.interface import MetadataHookInterface

    class Hook(MetadataHookInterface):
        def update(self, metadata: dict[str, Any]) -> None:
            platforms = (tag.platform for tag in sys_tags())
            metadata["dependencies"] = dependencies_for(platforms, self.config)

    return Hook
