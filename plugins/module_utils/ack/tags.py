"""Tags, without those that Alibaba Cloud adds by itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..core.codecs import TEXT_MAP, pairs

_PLATFORM = ("aliyun", "acs:")
_RESERVED = (*_PLATFORM, "ack.aliyun.com", "ack.alibabacloud.com/", "k8s.aliyun.com", "k8s.io/cluster-autoscaler")


def is_reserved(pair: Mapping[str, Any]) -> bool:
    return bool(pair["key"].startswith(_RESERVED))


def added_by_ack(tags: Sequence[Mapping[str, Any]] | None) -> list[Mapping[str, Any]]:
    """Those that a request which replaces all tags must repeat. No request can touch the platform's own."""
    return [pair for pair in tags or () if is_reserved(pair) and not pair["key"].startswith(_PLATFORM)]


def _own_tags(given: Mapping[Any, Any]) -> dict[str, str]:
    tags: dict[str, str] = TEXT_MAP.clean(given)
    reserved = [key for key in tags if key.startswith(_RESERVED)]
    if reserved:
        raise ValueError(f"has keys that belong to Alibaba Cloud: {', '.join(reserved)}")
    return tags


TAGS = replace(pairs("key", "value", is_reserved), clean=_own_tags)
