"""The addons installed in a cluster."""

from __future__ import annotations

import json

from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from . import tasks
from .catalogue import OFFERS, offer_of
from .common import check_choice, find_cluster, in_cluster, invalid, pick, require, running_cluster, seeded_parent
from .scalers import ADDON_OF_SCALER, addon_config


def seed(cloud: Cloud, fields: Item) -> Item:
    cluster_id = seeded_parent(cloud, "cluster", fields.get("cluster_id"))["cluster_id"]
    name = fields.get("name", "ack-node-problem-detector")
    newest = OFFERS[name].versions[-1] if name in OFFERS else "1.0.0"
    addon = {"cluster_id": cluster_id, "name": name, "version": newest, "state": "active", "config": "", **fields}
    cloud.state["addon"][f"{cluster_id}/{name}"] = addon
    return addon


def drop(cloud: Cloud, *addons: Item) -> None:
    for addon in addons:
        cloud.state["addon"].pop(f"{addon['cluster_id']}/{addon['name']}", None)


def check_installable(entry: Item) -> None:
    require(entry, "name")
    offer = offer_of(entry["name"])
    if entry.get("version"):
        check_choice(entry, "version", offer.versions)
    _parsed(entry.get("config", ""))


def install_with_cluster(cloud: Cloud, cluster_id: str, entries: list[Item]) -> None:
    defaults = [{"name": name} for name, offer in OFFERS.items() if offer.required]
    for entry in (*defaults, *entries):
        if not entry.get("disabled"):
            _add(cloud, cluster_id, entry, "active")


def _add(cloud: Cloud, cluster_id: str, entry: Item, state: str) -> Item:
    given = {name: value for name, value in pick(entry, ("name", "version", "config")).items() if value}
    return seed(cloud, {**given, "cluster_id": cluster_id, "state": state})


def _parsed(config: str) -> Item:
    try:
        document = json.loads(config or "{}")
    except ValueError:
        document = None
    if not isinstance(document, dict):
        raise invalid("config is not a JSON object")
    return document


def _merged(addon: Item, config: str) -> str:
    """A key that is sent empty is cleared."""
    merged = {**_parsed(addon["config"]), **_parsed(config)}
    return json.dumps({name: value for name, value in sorted(merged.items()) if value not in ("", None)})


def _installed(cloud: Cloud, cluster_id: str, name: str) -> Item:
    find_cluster(cloud, cluster_id)
    if f"{cluster_id}/{name}" not in cloud.state["addon"]:
        raise Refusal("AddonNotFound", f"The addon {name} is not installed", 404)
    return cloud.state["addon"][f"{cluster_id}/{name}"]


def _idle(cloud: Cloud, cluster_id: str, name: str) -> Item:
    running_cluster(cloud, cluster_id)
    addon = _installed(cloud, cluster_id, name)
    if addon["state"] != "active":
        raise Refusal("ErrorAddonState", f"The addon {name} is {addon['state']} and takes no such request now")
    return addon


def list_installed(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    find_cluster(cloud, cluster_id)
    return {"addons": [pick(addon, ("name", "version", "state")) for addon in in_cluster(cloud, "addon", cluster_id)]}


def describe(cloud: Cloud, call: Call, cluster_id: str, name: str) -> Item:
    addon = pick(_installed(cloud, cluster_id, name), ("name", "version", "state", "config"))
    if name in ADDON_OF_SCALER.values() and not addon["config"]:
        addon["config"] = addon_config(cloud, cluster_id, name)
    return addon


def install(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    running_cluster(cloud, cluster_id)
    for entry in call.body:
        check_installable(entry)
        if f"{cluster_id}/{entry['name']}" in cloud.state["addon"]:
            raise Refusal("AddonAlreadyInstalled", f"The addon {entry['name']} is installed")
    added = [_add(cloud, cluster_id, entry, "updating") for entry in call.body]
    ids = tasks.start(
        cloud,
        call,
        cluster_id,
        lambda task: [addon.update(state="active") for addon in added],
        lambda: drop(cloud, *added),
    )
    return {"cluster_id": cluster_id, **ids}


def upgrade(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    changes = []
    for entry in call.body:
        require(entry, "component_name", "next_version")
        addon = _idle(cloud, cluster_id, entry["component_name"])
        offered = offer_of(addon["name"]).versions
        newer = offered[offered.index(addon["version"]) + 1 :] if addon["version"] in offered else offered
        check_choice(entry, "next_version", newer)
        config = _merged(addon, entry["config"]) if entry.get("config") else addon["config"]
        changes.append((addon, {"version": entry["next_version"], "config": config}))
    return _change(cloud, call, cluster_id, changes, "upgrading")


def configure(cloud: Cloud, call: Call, cluster_id: str, name: str) -> None:
    addon = _idle(cloud, cluster_id, name)
    _change(cloud, call, cluster_id, [(addon, {"config": _merged(addon, call.body.get("config", ""))})], "updating")


def _change(cloud: Cloud, call: Call, cluster_id: str, changes: list[tuple[Item, Item]], passing_state: str) -> Item:
    addons = [change[0] for change in changes]
    for addon in addons:
        addon["state"] = passing_state
    ids = tasks.start(
        cloud,
        call,
        cluster_id,
        lambda task: [addon.update(fields, state="active") for addon, fields in changes],
        lambda: [addon.update(state="active") for addon in addons],
    )
    return {"cluster_id": cluster_id, **ids}


def uninstall(cloud: Cloud, call: Call, cluster_id: str) -> Item:
    addons = [_idle(cloud, cluster_id, entry.get("name", "")) for entry in call.body]
    for addon in addons:
        if addon["name"] in OFFERS and OFFERS[addon["name"]].required:
            raise invalid(f"The addon {addon['name']} cannot be uninstalled")
    for addon in addons:
        addon["state"] = "deleting"
    ids = tasks.start(
        cloud,
        call,
        cluster_id,
        lambda task: drop(cloud, *addons),
        lambda: [addon.update(state="active") for addon in addons],
    )
    return {"cluster_id": cluster_id, **ids}
