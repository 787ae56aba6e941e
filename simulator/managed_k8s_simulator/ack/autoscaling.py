"""CreateAutoscalingConfig, which installs a scaler and sets it up. Nothing reads or deletes what it writes."""

from __future__ import annotations

import re

from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from . import addons, scalers, tasks
from .common import check_choice, in_cluster, invalid, running_cluster, seeded_parent, without
from .versions import numbers

LOCKED = Refusal("InvalidAutoScalerStatus", "An operation on the autoscaler is still running")


def seed(cloud: Cloud, fields: Item) -> Item:
    cluster = seeded_parent(cloud, "cluster", fields.get("cluster_id"))
    _install(cloud, cluster["cluster_id"], fields.get("scaler_type") or _default_scaler(cluster))
    return _store(cloud, cluster["cluster_id"], fields)


def configure(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    cluster, body = running_cluster(cloud, cluster_id), call.body
    _check(body, cluster)
    if _is_locked(cloud, cluster_id):
        raise LOCKED
    addon = _install(cloud, cluster_id, body.get("scaler_type") or _default_scaler(cluster))
    addon["state"] = "updating"

    def finish(task: Item) -> None:
        addon["state"] = "active"
        kept = cloud.state["autoscaling_config"].get(cluster_id, {}) if cloud.switches["autoscaling_merges"] else {}
        _store(cloud, cluster_id, {**kept, **without(body, *cloud.switches["autoscaling_ignores"])})

    ids = tasks.start(cloud, call, cluster_id, finish, lambda: addon.update(state="active"))
    if cloud.switches["autoscaling_task"] != "known":
        del cloud.state["task"][ids["task_id"]]
    if cloud.switches["autoscaling_task"] == "absent":
        del ids["task_id"]
    return {"cluster_id": cluster_id, **ids}


def _default_scaler(cluster: Item) -> str:
    return "goatscaler" if numbers(cluster["current_version"]) >= (1, 24) else "cluster-autoscaler"


def _is_locked(cloud: Cloud, cluster_id: str) -> bool:
    scaler = scalers.installed(cloud, cluster_id)
    if cloud.switches["autoscaler_locked"] or (scaler and scaler[1]["state"] != "active"):
        return True
    pools = in_cluster(cloud, "node_pool", cluster_id)
    return any(pool["auto_scaling"]["enable"] and pool["status"]["state"] in ("scaling", "updating") for pool in pools)


def _install(cloud: Cloud, cluster_id: str, scaler_type: str) -> Item:
    current = scalers.installed(cloud, cluster_id)
    if current and current[0] == scaler_type:
        return current[1]
    if current:
        addons.drop(cloud, current[1])
    return addons.seed(cloud, {"cluster_id": cluster_id, "name": scalers.ADDON_OF_SCALER[scaler_type]})


def _store(cloud: Cloud, cluster_id: str, fields: Item) -> Item:
    config = {**scalers.DEFAULTS, "priorities": {}, **without(fields, "scaler_type"), "cluster_id": cluster_id}
    cloud.state["autoscaling_config"][cluster_id] = config
    return config


def _check(body: Item, cluster: Item) -> None:
    check_choice(body, "expander", ("least-waste", "random", "priority"))
    check_choice(body, "scaler_type", sorted({"cluster-autoscaler", _default_scaler(cluster)}))
    settings = {**scalers.DEFAULTS, **body}
    for name, unit in scalers.DURATION_UNITS.items():
        text = settings[name]
        # No source shows that another unit is understood.
        match = re.fullmatch(rf"(\d+){unit}?", text)
        if match is None or int(match[1]) < 1 or (unit == "m" and int(match[1]) > 60):
            raise invalid(f"{name} cannot be {text}")
    for name in scalers.THRESHOLDS:
        text = settings[name]
        if not re.fullmatch(r"\d(\.\d+)?", text) or not 0.1 <= float(text) <= 1:
            raise invalid(f"{name} must be 0.1 to 1")
    if not all(key.isdecimal() and 1 <= int(key) <= 100 for key in body.get("priorities", {})):
        raise invalid("The keys of priorities must be 1 to 100")
