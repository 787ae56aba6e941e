"""The cluster autoscaler's options, which all node pools share."""

from __future__ import annotations

from ..cloud import Cloud, Item
from .common import check_choice, require

_DEFAULTS = {
    "IsScaleDownEnabled": False,
    "Expander": "random",
    "MaxEmptyBulkDelete": 10,
    "ScaleDownDelay": 10,
    "ScaleDownUnneededTime": 10,
    "ScaleDownUtilizationThreshold": 50,
    "IgnoreDaemonSetsUtilization": False,
    "SkipNodesWithLocalStorage": True,
    "SkipNodesWithSystemPods": True,
    "OkTotalUnreadyCount": None,
    "MaxTotalUnreadyPercentage": None,
    "ScaleDownUnreadyTime": None,
    "UnregisteredNodeRemovalTime": None,
}


def describe(cloud: Cloud, cluster: Item, body: Item) -> Item:
    return {"ClusterAsGroupOption": {**_DEFAULTS, **cluster["autoscaler"]}}


def modify(cloud: Cloud, cluster: Item, body: Item) -> None:
    require(body, "ClusterAsGroupOption")
    check_choice(body["ClusterAsGroupOption"], "Expander", ("random", "most-pods", "least-waste"))
    cluster["autoscaler"].update(body["ClusterAsGroupOption"])
