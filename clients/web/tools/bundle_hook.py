"""Builds the web page while the Python package is built, so that a wheel needs no Node.js.

If the page cannot be built, the package is built without it, and `serve` says how to add it.
CLUELESS_BUNDLE=require makes that an error, and CLUELESS_BUNDLE=skip does not try.
"""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_WEB = Path(__file__).parents[1]
_WITH_NODE = _WEB / "tools" / "with_node.py"
_IN_PACKAGE = "clueless_server/transport/web/static"
_STEP_SECONDS = 900


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        """These fetch Node.js. They are asked for only where a server runs, and so have wheels."""
        if (
            _mode() == "skip"
            or not _runs_a_server()
            or runpy.run_path(str(_WITH_NODE))["has_node"]()
        ):
            return []
        return ["filelock", "platformdirs", "py-rattler"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if _mode() == "skip":
            return
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        try:
            bundle = _build(Path(self._scratch.name))
        except (OSError, subprocess.SubprocessError) as error:
            if _mode() == "require":
                raise
            self.app.display_warning(f"The web page was not built: {error}")
            return
        if version == "editable":
            in_place = Path(self.root) / "services" / _IN_PACKAGE
            shutil.rmtree(in_place, ignore_errors=True)
            shutil.copytree(bundle, in_place)
        else:
            build_data["force_include"][str(bundle)] = _IN_PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def _mode() -> str:
    return os.environ.get("CLUELESS_BUNDLE", "")


def _runs_a_server() -> bool:
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    return platform.libc_ver()[0] == "glibc" and platform.machine() in ("x86_64", "aarch64")


def _build(scratch: Path) -> Path:
    """Builds from a copy, so that the source tree may be read-only and is left as it was."""
    source, bundle = scratch / "web", scratch / "static"
    shutil.copytree(_WEB, source, ignore=shutil.ignore_patterns("node_modules"))
    install = ("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
    for step in (install, ("run", "build", "--", "--outDir", str(bundle))):
        command = [sys.executable, str(_WITH_NODE), "npm", *step]
        subprocess.run(command, cwd=source, check=True, timeout=_STEP_SECONDS)
    return bundle
