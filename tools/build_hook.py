"""Compile the translations whenever the package is built."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        runpy.run_path(str(Path(self.root, "tools", "catalogs.py")))["compile_all"]()
