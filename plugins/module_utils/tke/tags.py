"""Tencent Cloud's tags."""

from __future__ import annotations

from ..core.codecs import pairs

# Other services mark what they manage, as Auto Scaling does with tencentcloud:autoscaling:auto-scaling-group-id.
_SYSTEM_PREFIX = "tencentcloud:"

TAGS = pairs("Key", "Value", hidden=lambda tag: tag["Key"].startswith(_SYSTEM_PREFIX))
