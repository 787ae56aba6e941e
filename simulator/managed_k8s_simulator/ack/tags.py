"""The tags of clusters."""

from __future__ import annotations

from ..cloud import Cloud, Item
from ..messages import Call
from .clusters import OWN_TAG
from .common import check_choice, find_cluster, invalid, require, running_cluster

_MOST_TAGS = 20


def _as_dict(tags: list[Item]) -> dict[str, str]:
    return {tag.get("key", ""): tag.get("value", "") for tag in tags}


def _store(cluster: Item, tags: dict[str, str]) -> None:
    cluster["tags"] = [{"key": key, "value": value} for key, value in {**tags, OWN_TAG: cluster["cluster_id"]}.items()]


def _check_keys(keys: list[str]) -> None:
    if len(keys) > _MOST_TAGS or any(not key or key == OWN_TAG or key.startswith(("aliyun", "acs:")) for key in keys):
        raise invalid(f"Give at most {_MOST_TAGS} tags, with keys that are neither empty nor the cloud's own")


def _named_clusters(cloud: Cloud, fields: Item) -> list[Item]:
    require(fields, "region_id", "resource_ids", "resource_type")
    check_choice(fields, "resource_type", ("CLUSTER",))
    return [find_cluster(cloud, cluster_id) for cluster_id in fields["resource_ids"]]


def modify(cloud: Cloud, call: Call, cluster_id: str) -> None:
    cluster, tags = running_cluster(cloud, cluster_id), _as_dict(call.body)
    _check_keys(list(tags))
    _store(cluster, {**(_as_dict(cluster["tags"]) if cloud.switches["cluster_tags_merge"] else {}), **tags})


def add(cloud: Cloud, call: Call) -> Item:
    require(call.body, "tags")
    tags = _as_dict(call.body["tags"])
    _check_keys(list(tags))
    for cluster in _named_clusters(cloud, call.body):
        _store(cluster, {**_as_dict(cluster["tags"]), **tags})
    return {"RequestId": call.request_id}


def remove(cloud: Cloud, call: Call) -> Item:
    keys = call.query.get("tag_keys", [])
    if not call.query.get("all"):
        require(call.query, "tag_keys")
    _check_keys(keys)
    for cluster in _named_clusters(cloud, call.query):
        _store(cluster, {key: value for key, value in _as_dict(cluster["tags"]).items() if keys and key not in keys})
    return {"RequestId": call.request_id}
