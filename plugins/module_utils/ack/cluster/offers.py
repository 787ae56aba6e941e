"""The Kubernetes versions that ACK offers."""

from __future__ import annotations

from typing import Any

from ...core.schema import Record
from ...core.task import Task
from ..client import call, region_of
from .lookup import MANAGED


def _metadata(task: Task, **query: Any) -> list[Record]:
    query["Region"] = region_of(task.client)
    request = call("DescribeKubernetesVersionMetadata", "GET", "/api/v1/metadata/versions", query=query)
    return task.once(f"versions {query}", lambda: list(task.read(request)))


def creatable(task: Task, profile: str) -> list[str]:
    return [each["version"] for each in _metadata(task, ClusterType=MANAGED, Profile=profile, Mode="creatable")]


def upgrades(task: Task, cluster: Record) -> list[str]:
    found = _metadata(
        task,
        ClusterType=cluster.get("cluster_type") or MANAGED,
        Profile=cluster.get("profile") or None,
        KubernetesVersion=cluster["current_version"].lstrip("v"),
        QueryUpgradableVersion=True,
    )
    return [version for each in found for version in each.get("upgradable_versions") or ()]
