"""Tags, without those that Alibaba Cloud adds by itself."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.codecs import TEXT_MAP, pairs

_RESERVED = ("aliyun", "acs:", "ack.aliyun.com", "ack.alibabacloud.com/", "k8s.aliyun.com", "k8s.io/cluster-autoscaler")


def is_reserved(pair: Mapping[str, Any]) -> bool:
    return bool(pair["key"].startswith(_RESERVED))


def _own_tags(given: Mapping[Any, Any]) -> dict[str, str]:
    tags: dict[str, str] = TEXT_MAP.clean(given)
    reserved = [key for key in tags if key.startswith(_RESERVED)]
    if reserved:
        raise ValueError(f"has keys that belong to Alibaba Cloud: {', '.join(reserved)}")
    return tags


TAGS = replace(pairs("key", "value", is_reserved), clean=_own_tags)
