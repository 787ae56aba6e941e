"""The few things about a provider's state that a module's declaration cannot tell. A resource type needs no entry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...module_utils.core.schema import Values


@dataclass(frozen=True)
class Members:
    """Existing machines that the provider lists inside a pool, and that a module of their own attaches here."""

    module: str
    attribute: str
    """Holds their ids, or a block for each."""
    shared: Sequence[str] = ()
    """The pool's attributes that are options of its machines."""
    computed: Sequence[str] = ("phase",)

    def take(self, pool: Values) -> list[Values]:
        """Move them out of the pool's attributes."""
        common = {name: pool.pop(name, None) for name in self.shared}
        pool_id = pool.get("default_node_pool_id") or str(pool["id"]).rpartition(":")[2]
        common.update(cluster_id=pool.get("cluster_id"), node_pool_id=pool_id)
        listed = pool.pop(self.attribute, None)
        machines = listed if isinstance(listed, list) else []
        blocks = [each if isinstance(each, dict) else {"instance_id": each} for each in machines]
        return [{**common, **block, "id": block["instance_id"]} for block in blocks if block.get("instance_id")]


@dataclass(frozen=True)
class Dialect:
    computed: Sequence[str] = ()
    """Attributes that the provider sets by itself, so that nobody misses them."""
    unsaid: Mapping[str, Any] = field(default_factory=dict)
    """What the provider stores for attributes that nobody set, where the module declares no such default."""
    switches: Sequence[str] = ()
    """The behaviour switches without which the task would mean something else."""
    twins: Sequence[Sequence[str]] = ()
    """Options that the provider fills with the same thing. The first of them that has a value is kept."""
    members: Members | None = None


_TKE_AUTOSCALER = {
    "expander": "random",
    "ignore_daemon_sets_utilization": False,
    "is_scale_in_enabled": False,
    "max_concurrent_scale_in": 10,
    "scale_in_delay": 10,
    "scale_in_unneeded_time": 10,
    "scale_in_utilization_threshold": 50,
    "skip_nodes_with_local_storage": True,
    "skip_nodes_with_system_pods": True,
}

DIALECTS = {
    "tencentcloud_kubernetes_cluster": Dialect(
        ("user_name", "password", "kube_config", "kube_config_intranet", "cluster_as_enabled"),
        unsaid={
            "claim_expired_seconds": 300,
            "cluster_internet": False,
            "cluster_intranet": False,
            "node_pool_global_config": [_TKE_AUTOSCALER],
        },
    ),
    "tencentcloud_kubernetes_cluster_attachment": Dialect(("state",)),
    "tencentcloud_kubernetes_node_pool": Dialect(
        ("status",),
        twins=[("auto_scaling_config.orderly_security_group_ids", "auto_scaling_config.security_group_ids")],
    ),
    "tencentcloud_kubernetes_addon": Dialect(("phase",)),
    "volcengine_vke_cluster": Dialect(("client_token", "kubeconfig_private", "kubeconfig_public")),
    "volcengine_vke_node_pool": Dialect(
        ("client_token",), members=Members("vke_node", "instance_ids", ("keep_instance_name",))
    ),
    "volcengine_vke_default_node_pool": Dialect(("is_import",), members=Members("vke_node", "instances")),
    "volcengine_vke_default_node_pool_batch_attach": Dialect(
        members=Members("vke_node", "instances", ("kubernetes_config",))
    ),
    "volcengine_vke_node": Dialect(("client_token",)),
    "volcengine_vke_kubeconfig": Dialect(switches=("endpoint_type",)),
    "alicloud_cs_managed_kubernetes": Dialect(("certificate_authority", "name_prefix", "load_balancer_spec")),
    "alicloud_cs_kubernetes_node_pool": Dialect(
        ("platform", "security_group_id"),
        members=Members("ack_node", "instances", ("format_disk", "keep_instance_name")),
    ),
    "alicloud_cs_kubernetes_addon": Dialect(("next_version", "can_upgrade")),
    "taikun_project": Dialect(("server_bastion.ip", "server_kubemaster.ip", "server_kubeworker.ip")),
    "taikun_kubeconfig": Dialect(("content", "project_name")),
}
