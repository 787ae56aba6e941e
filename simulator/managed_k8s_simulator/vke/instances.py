"""The ECS machines behind nodes."""

from __future__ import annotations

from ..cloud import Cloud, Item, overlay
from .records import new_id

VPC_ID = "vpc-simulated"
ZONE_ID = "cn-beijing-a"


def seed(cloud: Cloud, fields: Item) -> Item:
    instance = {
        "InstanceId": new_id(cloud, "instance", "i-"),
        "InstanceName": "machine",
        "Status": "RUNNING",
        "VpcId": VPC_ID,
        "InstanceChargeType": "PostPaid",
        "DeletionProtection": False,
        "reinstalls": 0,
        "drains": 0,
        "fails_to_initialize": False,
    }
    overlay(instance, fields)
    cloud.state["instance"][str(instance["InstanceId"])] = instance
    return instance


def keeps(cloud: Cloud, body: Item, resource: str) -> bool:
    """Whether a deleting request leaves this kind of resource."""
    if {resource, "All"} & set(body.get("RetainResources", ())):
        return True
    cascades = {resource, "All"} & set(body.get("CascadingDeleteResources", ()))
    return not cascades and not cloud.switches["deletes_by_default"]


def release(cloud: Cloud, node: Item, keep: bool) -> bool:
    """Take a node out of its cluster. False if its machine may not be destroyed, which leaves the node."""
    instance = cloud.state["instance"].get(node["InstanceId"])
    if instance and not keep and instance["InstanceChargeType"] == "PostPaid":
        if not instance["DeletionProtection"]:
            del cloud.state["instance"][node["InstanceId"]]
        elif cloud.switches["protected_machine_fails"]:
            return False
    cloud.state["node"].pop(node["Id"], None)
    return True
