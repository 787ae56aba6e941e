from __future__ import annotations

from tests.scenarios.vke_examples import footprint_of
from tests.scenarios.vke_node import LABEL, SCRIPTS, TAINT
from tests.support.scenario import Scenario, Variation

PASSWORDS = ("RHVtbXktUGFzc3cwcmQ=", "T3RoZXItUGFzc3cwcmQ=")
POOL = {
    "name": "workers",
    "node_config": {
        "instance_type_ids": ["ecs.g3i.large"],
        "subnet_ids": ["subnet-a"],
        "security": {"login": {"password": PASSWORDS[0]}},
    },
    "auto_scaling": {"desired_replicas": 1},
}
NO_PASSWORD = {"node_config": {"security": {"login": {"password": None}}}}
PREPAID = {"node_config": {"instance_charge_type": "PrePaid"}}
KUBELET = "kubernetes_config.kubelet_config"


def prepare(sim):
    cluster = sim.seed("vke", "cluster", {"Name": "production"})
    return {"cluster_id": cluster["Id"], **POOL}


INDEPENDENT = {
    "node_config.instance_type_ids": Variation(["ecs.g3i.large"], ["ecs.g3i.large", "ecs.c3i.large"]),
    "node_config.subnet_ids": Variation(["subnet-a"], ["subnet-b"]),
    "node_config.image_id": Variation("image-one", "image-two"),
    "node_config.security.security_group_ids": Variation(["sg-one"], []),
    "node_config.security.security_strategies": Variation(["Hids"], []),
    "node_config.system_volume.type": Variation("ESSD_PL0", "ESSD_FlexPL"),
    "node_config.system_volume.size": Variation(40, 80),
    "node_config.data_volumes.type": Variation("ESSD_PL0", "ESSD_FlexPL"),
    "node_config.data_volumes.size": Variation(50, 100),
    "node_config.data_volumes.mount_point": Variation("/data", "/scratch"),
    "node_config.additional_container_storage_enabled": Variation(True, False),
    "node_config.initialize_script": Variation(SCRIPTS[0], ""),
    "node_config.pre_script": Variation(*SCRIPTS),
    "node_config.name_prefix": Variation("web", ""),
    "node_config.ecs_tags": Variation({"team": "web"}, {}),
    "node_config.hpc_cluster_ids": Variation([], ["hpc-one"]),
    "node_config.project_name": Variation("one", "two"),
    "kubernetes_config.labels.value": Variation("web", "", LABEL),
    "kubernetes_config.taints.effect": Variation("NoExecute", "NoSchedule", TAINT),
    "kubernetes_config.cordon": Variation(True, False),
    "kubernetes_config.name_prefix": Variation("web", "batch"),
    "kubernetes_config.auto_sync_disabled": Variation(True, False),
    f"{KUBELET}.topology_manager_policy": Variation("restricted", "none"),
    f"{KUBELET}.topology_manager_scope": Variation("container", "pod"),
    f"{KUBELET}.feature_gates.qos_resource_manager": Variation(True, False),
    "auto_scaling.enabled": Variation(True, False),
    "auto_scaling.desired_replicas": Variation(2, 0),
    "auto_scaling.min_replicas": Variation(1, 0),
    "auto_scaling.max_replicas": Variation(5, 20),
    "auto_scaling.priority": Variation(50, 0),
    "auto_scaling.subnet_policy": Variation("Priority", "ZoneBalance"),
    "management.enabled": Variation(True, False),
    "management.remedy_config.enabled": Variation(True, False),
    "management.remedy_config.id": Variation("rule-one", "rule-two"),
    "tags": Variation({"team": "web"}, {"team": "data", "tier": "1"}),
}

SCENARIO = Scenario(
    prepare=prepare,
    footprint=footprint_of("node_pool", "node", "instance"),
    update={**LABEL, "auto_scaling": {"desired_replicas": 2}},
    variations={
        **INDEPENDENT,
        "name": Variation("workers", "renamed"),
        "node_config.security.login.ssh_key_pair_name": Variation("one", "two", NO_PASSWORD),
        "node_config.security.login.password": Variation(*PASSWORDS),
        "node_config.instance_charge_type": Variation("PostPaid", "PrePaid"),
        "node_config.period": Variation(1, 6, PREPAID),
        "node_config.auto_renew": Variation(True, False, PREPAID),
        "node_config.auto_renew_period": Variation(1, 3, PREPAID),
        "kubernetes_config.labels.key": Variation("tier", "team", LABEL),
        "kubernetes_config.taints.key": Variation("dedicated", "gpu", TAINT),
        "kubernetes_config.taints.value": Variation("batch", "web", TAINT),
        "client_token": Variation("first-token", "second-token"),
    },
    independent=tuple(INDEPENDENT),
)
