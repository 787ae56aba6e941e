"""Tencent Cloud's tags."""

from __future__ import annotations

from ..core.codecs import pairs
from ..core.schema import Record


def is_reserved(tag: Record) -> bool:
    """Services mark what they manage, as Auto Scaling does with tencentcloud:autoscaling:auto-scaling-group-id."""
    return bool(tag["Key"].startswith("tencentcloud:"))


TAGS = pairs("Key", "Value", hidden=is_reserved)
