"""Tags, without those that Volcengine adds by itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..core.client import Request
from ..core.codecs import TEXT_MAP, pairs
from ..core.resource import Update, Updater
from ..core.schema import Updatable
from ..core.task import Task
from ..core.writes import Write
from .fields import field

WRITES = ("vke:TagResources", "vke:UntagResources")
_RESERVED = ("volc:", "sys:")


def _is_the_clouds(pair: Mapping[str, Any]) -> bool:
    return bool(pair.get("Type") == "System" or pair["Key"].startswith(_RESERVED))


def _own_tags(given: Mapping[Any, Any]) -> dict[str, str]:
    tags: dict[str, str] = TEXT_MAP.clean(given)
    if any(not key or key.startswith(_RESERVED) for key in tags):
        raise ValueError(f"must have no key that is empty or starts with {' or '.join(_RESERVED)}")
    return tags


CODEC = replace(pairs("Key", "Value", _is_the_clouds), clean=_own_tags)
OPTION = field(Updatable, "tags", "The tags, as a dictionary. See O(purge_tags).", type="dict", codec=CODEC)


def updater(resource_type: str) -> Updater:
    def writes(task: Task, update: Update) -> Sequence[Write]:
        current, wanted = update.observed.values["tags"], update.wanted["tags"]
        target = {"ResourceType": resource_type, "ResourceIds": [update.observed.id]}
        surplus = [key for key in current if key not in wanted]
        lacking = {key: value for key, value in wanted.items() if current.get(key) != value}
        requests = [Request("UntagResources", {**target, "TagKeys": surplus})] if surplus else []
        requests += [Request("TagResources", {**target, "Tags": CODEC.encode(lacking)})] if lacking else []
        return [Write(request, repeatable=True) for request in requests]

    return Updater(["tags"], writes)
