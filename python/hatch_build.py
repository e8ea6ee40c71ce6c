"""Bundles the widget's JavaScript and wasm into the wheel, so that it works offline."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleWidget(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        # A source distribution has no checkout around it, and carries the bundle already.
        if not (checkout / "scripts/build/bundle-widget.ts").exists():
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building tabsight from a checkout needs Node.js 20 or later on PATH.")
        if not (checkout / "node_modules").exists():
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd=checkout, check=True)
        subprocess.run([npm, "exec", "tsx", "scripts/build/bundle-widget.ts"], cwd=checkout, check=True)
