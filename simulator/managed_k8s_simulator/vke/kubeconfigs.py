"""Credentials for a cluster's API server. Every request for one makes another."""

from __future__ import annotations

import base64

from ..cloud import Cloud, Item, overlay
from ..messages import Refusal
from .lifecycle import working_cluster
from .records import ACCOUNT_ID, USER_ID, existing, having, invalid, listing, new_id, seeded_cluster, timestamp

_PER_TYPE_AND_USER = 5
_DEFAULT_HOURS = 26280
_MAX_HOURS = 867240


def _caller(cloud: Cloud) -> int:
    return ACCOUNT_ID if cloud.switches["caller_is_root"] else USER_ID


def seed(cloud: Cloud, fields: Item) -> Item:
    now = cloud.accounts.now()
    credential = {
        "Id": new_id(cloud, "kubeconfig", "k"),
        "ClusterId": seeded_cluster(cloud, fields)["Id"],
        "Type": "Private",
        "UserId": _caller(cloud),
        "CreateTime": timestamp(now),
        "ExpireTime": timestamp(now + 3600 * fields.pop("ValidDuration", _DEFAULT_HOURS)),
    }
    overlay(credential, fields)
    cloud.state["kubeconfig"][str(credential["Id"])] = credential
    return credential


def create(cloud: Cloud, body: Item) -> Item:
    working_cluster(cloud, body["ClusterId"])
    if body["Type"] not in ("Public", "Private"):
        raise invalid("Type", "does not fit a managed cluster")
    if not 1 <= body.get("ValidDuration", 1) <= _MAX_HOURS:
        raise invalid("ValidDuration", f"must be 1 to {_MAX_HOURS}")
    held = having(cloud, "kubeconfig", ClusterId=body["ClusterId"], Type=body["Type"], UserId=_caller(cloud))
    if not cloud.switches["expired_kubeconfigs_count"]:
        held = [each for each in held if each["ExpireTime"] > timestamp(cloud.accounts.now())]
    if len(held) >= _PER_TYPE_AND_USER:
        raise Refusal("LimitExceeded.KubeconfigNumber", "The user has as many kubeconfigs of this type as allowed.")
    return {"Id": seed(cloud, body)["Id"]}


def list_kubeconfigs(cloud: Cloud, body: Item) -> Item:
    def view(credential: Item) -> Item:
        cluster_id = credential["ClusterId"]
        endpoints = cloud.state["cluster"][cluster_id]["ClusterConfig"]["ApiServerEndpoints"]
        address = endpoints[f"{credential['Type']}Ip"]["Ipv4"]
        user = f"{credential['UserId']}-{credential['Id']}"
        text = cloud.api_server.kubeconfig(cluster_id, f"https://{address}:6443", user) if address else ""
        return {"Kubeconfig": base64.b64encode(text.encode()).decode(), **credential}

    if not cloud.switches["caller_is_root"]:
        body = {**body, "Filter": {**body.get("Filter", {}), "UserIds": [USER_ID]}}
    return listing(cloud, "kubeconfig", body, view)


def delete(cloud: Cloud, body: Item) -> Item:
    """Without ids it deletes them all, which is the worst that the real API might do."""
    existing(cloud, "cluster", body["ClusterId"], "ClusterId")
    named = [existing(cloud, "kubeconfig", each, "Ids", body["ClusterId"]) for each in body.get("Ids", ())]
    for credential in named or having(cloud, "kubeconfig", ClusterId=body["ClusterId"]):
        cloud.state["kubeconfig"].pop(credential["Id"], None)
    return {}
