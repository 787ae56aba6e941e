"""The private addresses of nodes. VKE lists none, but by default a node is named by its address."""

from __future__ import annotations

import ipaddress
from collections.abc import Sequence

from ...core.client import Request
from ...core.paging import batches
from ...core.schema import Record
from ...core.task import Task
from ..calls import MAX_IDS

READ = "ecs:DescribeInstances"


def private_ip(node: Record) -> str | None:
    try:
        return str(ipaddress.ip_address(node.get("MetadataName") or ""))
    except ValueError:
        return node.get("PrimaryIpAddress")


def with_addresses(task: Task, nodes: Sequence[Record]) -> Sequence[Record]:
    """Ask ECS about the machines whose nodes have other names."""
    unknown = [node["InstanceId"] for node in nodes if node.get("InstanceId") and not private_ip(node)]
    addresses = {}
    for ids in batches(unknown, MAX_IDS):
        reply = task.read(Request("DescribeInstances", {"InstanceIds": ids, "MaxResults": MAX_IDS}, service="ecs"))
        for instance in reply.get("Instances") or ():
            for interface in instance.get("NetworkInterfaces") or ():
                if interface.get("Type") == "primary":
                    addresses[instance["InstanceId"]] = interface.get("PrimaryIpAddress")
    return [{**node, "PrimaryIpAddress": addresses.get(node.get("InstanceId"))} for node in nodes]
