"""Finding clusters, and what their records say."""

from __future__ import annotations

from collections.abc import Callable

from ...core.documents import parse
from ...core.paging import Page, every_page
from ...core.schema import Record
from ...core.task import Task
from ...core.waiter import DONE, Phase, Progress
from ..client import call, region_of
from ..reading import NO_CLUSTER, read_if_present

READS = ("cs:DescribeClusterDetail", "cs:DescribeClustersForRegion")
MANAGED = "ManagedKubernetes"
_PAGE_SIZE = 100
_ABRIDGED = "_abridged"
_PHASES = {
    "running": Phase.READY,
    "failed": Phase.FAILED,
    "delete_failed": Phase.FAILED,
    "disconnected": Phase.FAILED,
    "inactive": Phase.FAILED,
    "unavailable": Phase.FAILED,
    "deleting": Phase.LEAVING,
    "deleted": Phase.GONE,
}


def describe(task: Task, cluster_id: str) -> Record | None:
    return read_if_present(task, call("DescribeClusterDetail", "GET", "/clusters/{}", cluster_id), NO_CLUSTER)


def listed(task: Task, name: str | None = None) -> list[Record]:
    """The region's clusters, abridged and up to ten seconds old. The name is only a fuzzy filter."""

    def fetch(number: int, offset: int) -> Page:
        query = {"name": name, "page_number": number, "page_size": _PAGE_SIZE}
        region = region_of(task.client)
        reply = task.read(call("DescribeClustersForRegion", "GET", "/regions/{}/clusters", region, query=query))
        return reply.get("clusters"), (reply.get("page_info") or {}).get("total_count")

    return [{**row, _ABRIDGED: True} for row in every_page(fetch, lambda row: row["cluster_id"])]


def search(task: Task, cluster_id: str | None, name: str | None) -> list[Record]:
    if not cluster_id and not name:
        return listed(task)
    ids = [cluster_id] if cluster_id else [row["cluster_id"] for row in listed(task, name) if row["name"] == name]
    return [record for record in (describe(task, each) for each in ids) if record]


def unabridged(task: Task, record: Record) -> Record:
    return (describe(task, record["cluster_id"]) or record) if record.get(_ABRIDGED) else record


def progress(record: Record) -> Progress:
    state = record.get("state") or ""
    return Progress(_PHASES.get(state, Phase.BUSY), state)


def endpoints(record: Record) -> dict[str, str | None]:
    """The URLs of the API server, None where it has none."""
    urls = parse(record.get("master_url") or "")
    return {
        "public": urls.get("api_server_endpoint") or None,
        "private": urls.get("intranet_api_server_endpoint") or None,
    }


def settled(task: Task) -> Callable[[], Progress]:
    """A Write.requires for work inside the task's cluster. It costs no call if the cluster was found idle."""

    def probe() -> Progress:
        if progress(task.parent.record).phase is not Phase.BUSY:
            return DONE
        record = describe(task, task.parent.id)
        return progress(record) if record and progress(record).phase is Phase.BUSY else DONE

    return probe
