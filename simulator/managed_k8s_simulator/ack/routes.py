"""Which action a method and a path stand for, and what its query holds."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

SHAPES_FILE = Path(__file__).with_name("shapes.json")


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """With `{name}` for each id."""
    query: Mapping[str, Any]
    body: Any

    def ids_in(self, path: str) -> list[str] | None:
        """None if the path is not this route's."""
        match = re.fullmatch(re.sub(r"\{\w+\}", "([^/]+)", self.path), path)
        return None if match is None else [unquote(segment) for segment in match.groups()]

    def typed(self, query: Mapping[str, str]) -> dict[str, Any]:
        """What does not parse stays text, for the check of the shape to refuse."""
        return {name: _parse(text, self.query.get(name, "str")) for name, text in query.items()}


@cache
def routes() -> dict[str, Route]:
    return {action: Route(**fields) for action, fields in json.loads(SHAPES_FILE.read_bytes()).items()}


def _parse(text: str, shape: Any) -> Any:
    if shape == "str":
        return text
    try:
        return json.loads(text.lower() if shape == "bool" else text)
    except ValueError:
        return text
