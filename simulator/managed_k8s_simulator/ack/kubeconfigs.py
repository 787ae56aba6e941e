"""Kubeconfigs, and the API server that they name: an attached real one, or else the simulator itself."""

from __future__ import annotations

from urllib.parse import quote

from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from . import scalers
from .common import ACCOUNT_ID, find_cluster, invalid, timestamp
from .routes import Route

PREFIX = "/ack/kubernetes/"
_CONFIG_MAPS = "/api/v1/namespaces/kube-system/configmaps"
CONFIG_MAP_ROUTE = Route("GET", f"{PREFIX}{{cluster_id}}/{{endpoint}}{_CONFIG_MAPS}/{scalers.CONFIG_MAP}", {}, {})
_THREE_YEARS = 3 * 365 * 24 * 60


def endpoints(cloud: Cloud, cluster: Item) -> dict[str, str]:
    def address(endpoint: str) -> str:
        own = f"{cloud.api_server.simulator_url}{PREFIX}{quote(cluster['cluster_id'], safe='')}/{endpoint}"
        return cloud.api_server.url or own

    public = address("public") if cluster["endpoint_public_access"] else ""
    return {"api_server_endpoint": public, "intranet_api_server_endpoint": address("private")}


def describe(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    cluster = find_cluster(cloud, cluster_id)
    if cluster["state"] in ("initial", "failed", "deleting"):
        raise Refusal("ErrorClusterState", f"The cluster is {cluster['state']} and has no kubeconfig")
    minutes = call.query.get("TemporaryDurationMinutes")
    if minutes is not None and not 15 <= minutes <= 4320:
        raise invalid("TemporaryDurationMinutes must be 15 to 4320")
    addresses = endpoints(cloud, cluster)
    address = addresses["intranet_api_server_endpoint" if call.query.get("PrivateIpAddress") else "api_server_endpoint"]
    if not address and cloud.switches["private_kubeconfig_stands_in"]:
        address = addresses["intranet_api_server_endpoint"]
    usable = address and not cloud.switches["empty_kubeconfig"]
    return {
        "config": cloud.api_server.kubeconfig(cluster_id, address, ACCOUNT_ID) if usable else "",
        "expiration": timestamp(cloud, 60 * (minutes or _THREE_YEARS)),
    }


def read_config_map(cloud: Cloud, call: Call, cluster_id: str, endpoint: str) -> Item:
    if endpoint == "private" and not cloud.switches["private_endpoint_reachable"]:
        raise Refusal("ServiceUnavailable", "The private endpoint cannot be reached from here", 503)
    if cloud.switches["config_map"] == "forbidden":
        raise Refusal("Forbidden", f'configmaps "{scalers.CONFIG_MAP}" is forbidden to this user', 403)
    document = scalers.config_map(cloud, cluster_id)
    if document is None:
        raise Refusal("NotFound", f'configmaps "{scalers.CONFIG_MAP}" not found', 404)
    return document


def publish_config_map(cloud: Cloud, document: Item | None) -> None:
    """Put the ConfigMap on the attached API server, or take it away."""
    path = f"{_CONFIG_MAPS}/{scalers.CONFIG_MAP}"
    if document is None:
        cloud.api_server.call("DELETE", path)
    elif cloud.api_server.call("PUT", path, document) == 404:
        cloud.api_server.call("POST", _CONFIG_MAPS, document)
