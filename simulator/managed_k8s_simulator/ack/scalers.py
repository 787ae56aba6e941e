"""A cluster's autoscaling settings, and the two places where they show: the scaler's addon and a ConfigMap."""

from __future__ import annotations

import json
import re
from decimal import Decimal

from ..cloud import Cloud, Item
from .common import pick, without

ADDON_OF_SCALER = {"cluster-autoscaler": "cluster-autoscaler", "goatscaler": "ack-goatscaler"}
CONFIG_MAP = "autoscaler-meta"
DEFAULTS: Item = {
    "cool_down_duration": "10m",
    "unneeded_duration": "10m",
    "utilization_threshold": "0.5",
    "gpu_utilization_threshold": "0.3",
    "scan_interval": "60s",
    "scale_down_enabled": True,
    "expander": "least-waste",
    "skip_nodes_with_system_pods": True,
    "skip_nodes_with_local_storage": False,
    "daemonset_eviction_for_nodes": False,
    "max_graceful_termination_sec": 14400,
    "min_replica_count": 0,
    "recycle_node_deletion_enabled": False,
    "scale_up_from_zero": True,
}
DURATION_UNITS = {"cool_down_duration": "m", "unneeded_duration": "m", "scan_interval": "s"}
"""What a bare number means."""
THRESHOLDS = ("utilization_threshold", "gpu_utilization_threshold")
_ADDON_KEYS = {
    "cool_down_duration": "ScaleDownUnneededTime",
    "unneeded_duration": "ScaleDownDelayAfterAdd",
    "utilization_threshold": "ScaleDownUtilizationThreshold",
    "gpu_utilization_threshold": "ScaleDownGpuUtilizationThreshold",
    "scan_interval": "ScanInterval",
    "scale_down_enabled": "ScaleDownEnabled",
    "expander": "Expander",
    "skip_nodes_with_system_pods": "SkipNodesWithSystemPods",
    "skip_nodes_with_local_storage": "SkipNodesWithLocalStorage",
    "daemonset_eviction_for_nodes": "DaemonsetEvictionForEmptyNodes",
    "max_graceful_termination_sec": "MaxGracefulTerminationSec",
    "min_replica_count": "MinReplicaCount",
    "recycle_node_deletion_enabled": "RecycleNodeDeletionEnabled",
    "scale_up_from_zero": "ScaleUpFromZero",
}
_NOT_IN_KNOWN_SAMPLE = ("gpu_utilization_threshold", "skip_nodes_with_local_storage", "recycle_node_deletion_enabled")


def installed(cloud: Cloud, cluster_id: str) -> tuple[str, Item] | None:
    """The scaler's type and its addon."""
    for scaler, name in ADDON_OF_SCALER.items():
        if f"{cluster_id}/{name}" in cloud.state["addon"]:
            return scaler, cloud.state["addon"][f"{cluster_id}/{name}"]
    return None


def seconds_of(name: str, text: str) -> int | None:
    match = re.fullmatch(r"(\d+)([ms]?)", text)
    return None if match is None else int(match[1]) * (60 if (match[2] or DURATION_UNITS[name]) == "m" else 1)


def _shown(cloud: Cloud, cluster_id: str) -> Item:
    settings = pick(cloud.state["autoscaling_config"].get(cluster_id, DEFAULTS), DEFAULTS)
    if cloud.switches["autoscaling_respells"]:
        for name in DURATION_UNITS:
            seconds = seconds_of(name, settings[name])
            if seconds is not None:
                settings[name] = f"{seconds // 60}m{seconds % 60}s" if seconds >= 60 else f"{seconds}s"
        settings.update({name: f"{Decimal(settings[name]) + Decimal('0.00')}" for name in THRESHOLDS})
    return settings


def addon_config(cloud: Cloud, cluster_id: str, addon_name: str) -> str:
    settings = _shown(cloud, cluster_id)
    if cloud.switches["duration_keys_crossed"]:
        settings.update(
            cool_down_duration=settings["unneeded_duration"], unneeded_duration=settings["cool_down_duration"]
        )
    config = {_ADDON_KEYS[name]: value for name, value in settings.items()}
    texts = {
        "full": json.dumps(config),
        "partial": json.dumps(pick(config, ("ScaleDownUtilizationThreshold", "ScanInterval", "Expander"))),
        "unknown_keys": json.dumps({**config, "LogLevel": 4, "Resources": {"cpu": "500m"}}),
        "empty_object": "{}",
        "empty": "",
    }
    return texts[cloud.switches["goatscaler_config" if addon_name == "ack-goatscaler" else "autoscaler_config"]]


def config_map(cloud: Cloud, cluster_id: str) -> Item | None:
    scaler = installed(cloud, cluster_id)
    if scaler is None or cloud.switches["config_map"] == "missing":
        return None
    settings = DEFAULTS if cloud.switches["config_map"] == "stale" else _shown(cloud, cluster_id)
    if not cloud.switches["config_map_complete"]:
        settings = without(settings, *_NOT_IN_KNOWN_SAMPLE)
    meta = {**settings, "cpu": "", "memory": "", "nodepool_backoff_sec": 600, "scaling_configurations": None}
    data: Item = {}
    (meta if cloud.switches["scaler_type_among_settings"] else data)["scaler-type"] = scaler[0]
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": CONFIG_MAP, "namespace": "kube-system"},
        "data": {**data, CONFIG_MAP: json.dumps(meta)},
    }
