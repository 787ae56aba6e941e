"""The Kubernetes versions on offer."""

from __future__ import annotations

from ..cloud import Cloud
from .records import invalid

OFFERED = ("v1.26.10-vke.19", "v1.28.15-vke.21", "v1.29.8-vke.4", "v1.30.4-vke.2", "v1.31.2-vke.1")


def minor(version: str) -> str:
    return ".".join(version.lstrip("v").split(".")[:2])


def resolve(cloud: Cloud, given: str) -> str:
    """A request names a minor version, and gets the cloud's build of it."""
    for version in cloud.switches["versions"]:
        if given == minor(version):
            return str(version)
    raise invalid("KubernetesVersion", f"{given} is not supported")


def follows(current: str, target: str) -> bool:
    """Whether one upgrade leads from one to the other."""
    return target != current and int(minor(target).split(".")[1]) - int(minor(current).split(".")[1]) in (0, 1)
