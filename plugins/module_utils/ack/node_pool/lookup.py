"""Finding the node pools of a cluster."""

from __future__ import annotations

from collections.abc import Callable

from ...core.mapping import get
from ...core.schema import Record
from ...core.task import Task
from ...core.waiter import DONE, Phase, Progress
from ..client import call
from ..reading import NO_NODE_POOL, read_if_present

READS = ("cs:DescribeClusterNodePoolDetail", "cs:DescribeClusterNodePools")
PATH = "/clusters/{}/nodepools/{}"
_PHASES = {"active": Phase.READY, "failed": Phase.FAILED, "deleting": Phase.LEAVING, "deleted": Phase.GONE}


def id_of(pool: Record) -> str:
    return str(pool["nodepool_info"]["nodepool_id"])


def describe(task: Task, cluster_id: str, pool_id: str) -> Record | None:
    return read_if_present(task, call("DescribeClusterNodePoolDetail", "GET", PATH, cluster_id, pool_id), NO_NODE_POOL)


def listed(task: Task, cluster_id: str) -> list[Record]:
    reply = task.read(call("DescribeClusterNodePools", "GET", "/clusters/{}/nodepools", cluster_id))
    return list(reply.get("nodepools") or ())


def progress(pool: Record) -> Progress:
    state = get(pool, "status.state") or ""
    return Progress(_PHASES.get(state, Phase.BUSY), state)


def settled(task: Task, cluster_id: str, pool_id: str) -> Callable[[], Progress]:
    """A Write.requires: a pool does one thing at a time."""

    def probe() -> Progress:
        pool = describe(task, cluster_id, pool_id)
        return progress(pool) if pool and progress(pool).phase is Phase.BUSY else DONE

    return probe
