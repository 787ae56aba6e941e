"""The simulated clouds. Each is the class `Api` of the module `api` in its own package."""

from __future__ import annotations

import functools
import importlib
from pathlib import Path

from .cloud import Cloud


@functools.cache
def cloud_classes() -> list[type[Cloud]]:
    packages = sorted(path.parent.name for path in Path(__file__).parent.glob("*/api.py"))
    return [importlib.import_module(f"{__package__}.{name}.api").Api for name in packages]
