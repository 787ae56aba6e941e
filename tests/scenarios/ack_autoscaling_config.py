from __future__ import annotations

from tests.support.scenario import Scenario, Variation

READABLE = {
    "cool_down_duration": Variation("5m", 15),
    "unneeded_duration": Variation("1200s", "5m"),
    "utilization_threshold": Variation("0.70", 0.4),
    "gpu_utilization_threshold": Variation(1, "0.5"),
    "scan_interval": Variation("2m", 15),
    "scale_down_enabled": Variation(True, False),
    "expander": Variation("random", "priority"),
    "skip_nodes_with_system_pods": Variation(True, False),
    "skip_nodes_with_local_storage": Variation(True, False),
    "daemonset_eviction_for_nodes": Variation(True, False),
    "max_graceful_termination_sec": Variation(600, 0),
    "min_replica_count": Variation(2, 0),
    "recycle_node_deletion_enabled": Variation(True, False),
    "scale_up_from_zero": Variation(True, False),
}


def prepare(sim):
    sim.seed("ack", "cluster", {"name": "prod", "endpoint_public_access": True})
    # Unequal durations make the module read the ConfigMap too.
    return {"cluster_name": "prod", "scaler_type": "cluster-autoscaler", "cool_down_duration": "5m"}


def footprint(sim):
    state = sim.state("ack")
    return [addon["name"] for addon in state["addon"].values()], [dict(c) for c in state["autoscaling_config"].values()]


SCENARIO = Scenario(
    prepare=prepare,
    footprint=footprint,
    update={"utilization_threshold": 0.7},
    variations={
        **READABLE,
        "scaler_type": Variation("cluster-autoscaler", "goatscaler"),
        "priorities": Variation({"10": ["asg-1"]}, {"20": "asg-1,asg-2"}),
    },
    independent=tuple(READABLE),
)
