"""Deleting a cluster, and sparing what is to outlive it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ...core.errors import ApiError, InputError
from ...core.resource import Deletion, kept, lifts_protection
from ...core.schema import Record, Values
from ...core.task import Observed, Task
from ...core.waiter import Phase
from ...core.writes import Write
from .. import members
from ..client import call
from ..node_pool import lookup as pools
from ..reading import NO_CLUSTER, has_code
from ..tasks import following
from . import lookup
from .updaters import modification

_KEPT_BY_ACK = ("ALB", "PrivateZone", "SLS_ControlPlane", "SLS_Data")
_SHARED_NETWORK = ("natgateway", "vpc", "vswitch")


def delete(task: Task, cluster: Observed) -> Deletion:
    writes = _unprotection(task, cluster)
    spared = _spared_resources(task, cluster)
    query = {
        "retain_resources": [each["id"] for each in spared] or None,
        "delete_options": task.params.get("delete_options") or None,
    }
    final = Write(
        call("DeleteCluster", "DELETE", "/clusters/{}", cluster.id, query=query),
        follow=following(task),
        already_done=has_code(NO_CLUSTER),
    )
    retained = [*spared, *_spared_kinds(task.params)]
    nodes = _nodes_to_keep(task, cluster)
    if nodes:
        evacuation = members.evacuation(task, cluster.id, pools.listed(task, cluster.id), nodes, drain=False)
        writes, retained = [*writes, *evacuation.writes], [*evacuation.retained, *retained]
        final = members.once_empty(task, final, cluster.id)
    steps = [*writes, final]
    if len(steps) > 1 or lookup.is_busy(cluster.record):
        steps = [members.after(lookup.idle(task, cluster.id), write) for write in steps]
    return Deletion(steps, retained)


def _unprotection(task: Task, cluster: Observed) -> list[Write]:
    if not lifts_protection(task, "cluster", cluster):
        return []

    def landed() -> bool:
        record = lookup.describe(task, cluster.id) or {}
        return not record.get("deletion_protection") or lookup.is_busy(record)

    return [replace(modification(task, cluster.id, {"deletion_protection": False}), landed=landed)]


def _unless_sick(cluster: Observed, read: Callable[[], list[Record]]) -> list[Record]:
    """A failed cluster without nodes may refuse every question about its parts, and must still be deletable."""
    try:
        return read()
    except ApiError as error:
        sick = lookup.progress(cluster.record).phase is Phase.FAILED and not cluster.values["node_count"]
        if not sick or error.passing or error.about_access:
            raise
        return []


def _nodes_to_keep(task: Task, cluster: Observed) -> list[Record]:
    if task.params["instance_delete_mode"] == "terminate":
        return []
    nodes = _unless_sick(cluster, lambda: members.listed(task, cluster.id))
    strays = [members.id_of(node) for node in nodes if not node.get("nodepool_id")]
    if strays:
        raise InputError(
            f"ACK cannot be told to keep nodes that are in no pool: {', '.join(strays)}",
            "Remove them in the console first, or set instance_delete_mode: terminate",
        )
    return nodes


def _spared_resources(task: Task, cluster: Observed) -> list[Values]:
    if "retain_resources" in task.params:
        return kept("resource", task.params["retain_resources"])
    # The machines that stay still need their security group.
    kinds = (*_SHARED_NETWORK, *(("securitygroup",) if task.params["instance_delete_mode"] == "retain" else ()))
    spared = {
        each["instance_id"]: each["resource_type"]
        for resource in _unless_sick(cluster, lambda: lookup.resources(task, cluster.record))
        if resource.get("auto_create") and resource["kind"] in kinds
        for each in (resource, *(resource.get("dependencies") or ()))
    }
    return [entry for resource_id, kind in spared.items() for entry in kept(kind, [resource_id])]


def _spared_kinds(params: Values) -> list[Values]:
    modes = dict.fromkeys(_KEPT_BY_ACK, "retain")
    modes.update((each["resource_type"], each["delete_mode"]) for each in params.get("delete_options", ()))
    return [entry for kind, mode in modes.items() if mode == "retain" for entry in kept(kind)]
