from __future__ import annotations

from tests.scenarios.vke_examples import footprint_of, seed_cluster
from tests.support.scenario import Scenario, Variation

SCENARIO = Scenario(
    prepare=lambda sim: {"cluster_id": seed_cluster(sim)["Id"], "name": "csi-nas", "version": "v1.1.0"},
    footprint=footprint_of("addon", "deleted_addon"),
    update={"version": "v1.2.0", "config": {"Replicas": 2}},
    variations={
        "version": Variation("v1.1.0", "v1.2.1"),
        "config": Variation({"Limits": {"Cpu": "1"}}, {"Limits": {"Cpu": "2"}, "Debug": False}),
        "deploy_mode": Variation("Unmanaged", "Managed"),
        "deploy_node_type": Variation("Node", "VirtualNode"),
    },
    independent=("config", "deploy_mode", "deploy_node_type"),
)
