from __future__ import annotations

from tests.scenarios.vke_examples import DEFAULT_POOL, footprint_of
from tests.support.scenario import Scenario, Variation

SCRIPTS = ("ZWNobyBvbmU=", "ZWNobyB0d28=")
# The simulator numbers its pools in the order of seeding.
POOL_IDS = ("p00000001", "p00000002")
ON_A_DISK = {"additional_container_storage_enabled": True, "container_storage_path": "/dev/vdb"}
LABEL = {"kubernetes_config": {"labels": [{"key": "tier"}]}}
TAINT = {"kubernetes_config": {"taints": [{"key": "dedicated"}]}}


def prepare(sim):
    cluster = sim.seed("vke", "cluster", {"Name": "production"})
    for name in (DEFAULT_POOL, "custom"):
        sim.seed("vke", "node_pool", {"Name": name})
    machines = [sim.seed("vke", "instance")["InstanceId"] for _number in range(2)]
    return {"cluster_id": cluster["Id"], "instance_ids": machines}


SCENARIO = Scenario(
    prepare=prepare,
    footprint=footprint_of("node", "instance"),
    variations={
        "node_pool_id": Variation(*POOL_IDS),
        "image_id": Variation("image-one", "image-two"),
        "initialize_script": Variation(*SCRIPTS),
        "pre_script": Variation(*SCRIPTS),
        "kubernetes_config.labels.key": Variation("tier", "team", LABEL),
        "kubernetes_config.labels.value": Variation("web", "", LABEL),
        "kubernetes_config.taints.key": Variation("dedicated", "gpu", TAINT),
        "kubernetes_config.taints.value": Variation("batch", "web", TAINT),
        "kubernetes_config.taints.effect": Variation("NoExecute", "NoSchedule", TAINT),
        "kubernetes_config.cordon": Variation(True, False),
        "additional_container_storage_enabled": Variation(True, False, ON_A_DISK),
        "container_storage_path": Variation("/dev/vdb", "/dev/vdc", ON_A_DISK),
        "keep_instance_name": Variation(True, False),
        "skip_replace_system": Variation(True, False),
        "client_token": Variation("first-token", "second-token"),
    },
    independent=(
        "image_id",
        "initialize_script",
        "pre_script",
        "kubernetes_config.labels.value",
        "kubernetes_config.taints.effect",
        "kubernetes_config.cordon",
        "container_storage_path",
        "keep_instance_name",
        "skip_replace_system",
    ),
)
