"""The tasks by which ACK reports on asynchronous work."""

from __future__ import annotations

from collections.abc import Callable

from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from .common import find_cluster, in_cluster, page_of, pick, timestamp


def start(
    cloud: Cloud, call: Call, cluster_id: str, succeed: Callable[[Item], object], fail: Callable[[], object]
) -> Item:
    """Begin the call's work, and return the ids for its reply. `succeed` gets the task, and may still fail it."""
    task: Item = {
        "task_id": f"T-{cloud.next_number('task'):024x}",
        "cluster_id": cluster_id,
        "task_type": call.action,
        "state": "running",
        "created": timestamp(cloud),
        "updated": timestamp(cloud),
        "task_result": [],
    }
    cloud.state["task"][task["task_id"]] = task
    doomed = call.action in cloud.switches["failing_tasks"]

    def finish() -> None:
        task.update(state="success", updated=timestamp(cloud))
        if doomed:
            mark_failed(cloud, task, "SimulatedFailure", f"{call.action} failed because the simulator was told so")
            fail()
        else:
            succeed(task)

    cloud.later(finish)
    return {"request_id": call.request_id, "task_id": task["task_id"]}


def mark_failed(cloud: Cloud, task: Item, code: str, message: str) -> None:
    task.update(state=cloud.switches["failed_task_state"], error={"code": code, "message": message})


def describe(cloud: Cloud, call: Call, task_id: str) -> Item:
    if task_id not in cloud.state["task"]:
        raise Refusal("ErrorTaskNotFound", f"The task {task_id} does not exist", 404)
    return cloud.state["task"][task_id]


def list_tasks(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    find_cluster(cloud, cluster_id)
    fields = ("task_id", "task_type", "state", "error", "created", "updated")
    rows = [pick(task, fields) for task in reversed(in_cluster(cloud, "task", cluster_id))]
    token = call.query.get("next_token", "")
    number = int(token) if token.isdecimal() else call.query.get("page_number", 1)
    tasks, page = page_of(cloud, rows, number, call.query.get("max_results", call.query.get("page_size", 10)))
    following = str(number + 1) if number * page["page_size"] < len(rows) else ""
    return {"requestId": call.request_id, "tasks": tasks, "page_info": page, "next_token": following}
