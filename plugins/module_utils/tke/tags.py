"""Tencent Cloud's tags."""

from __future__ import annotations

from ..core.schema import Record
from ..core.tags import tags_codec


def is_reserved(tag: Record) -> bool:
    """Services mark what they manage, as Auto Scaling does with tencentcloud:autoscaling:auto-scaling-group-id."""
    return bool(tag["Key"].startswith("tencentcloud:"))


TAGS = tags_codec("Key", "Value", is_reserved)
