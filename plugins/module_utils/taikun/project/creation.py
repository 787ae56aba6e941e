"""The request that creates a project. The project is empty then; its servers follow as an update."""

from __future__ import annotations

import re

from ...core import versions
from ...core.errors import InputError
from ...core.mapping import compact, creation_body
from ...core.schema import Record, Values
from ...core.task import Task
from .. import calls, organizations
from . import autoscaler, capacity, lifetime, profiles, quotas, server_options
from .options import LOAD_BALANCER, SETTINGS, SPOT

LEFT_TO_UPDATERS: Values = {
    "lock": False,
    "images": [],
    **dict.fromkeys(quotas.NAMES),
    "server_bastion": dict.fromkeys(option.name for option in server_options.BASTION.options),
    "server_kubemaster": [],
    "server_kubeworker": [],
}


def body(task: Task) -> Values:
    params = task.params
    _check_options(task)
    organization_id = organizations.organization(task)
    credential = _credential(task, organization_id)
    chosen = {profile: profile.resolve(task, organization_id) for profile in profiles.ALL if profile.is_given(task)}
    if chosen.get(profiles.KUBERNETES):
        _check_load_balancer(params, chosen[profiles.KUBERNETES], credential)
    fields = {
        "isKubernetes": True,
        "kubernetesVersion": _version(task),
        "flavors": sorted(params.get("flavors", capacity.flavors_used(params))),
        "isBackupEnabled": bool(params.get("backup_credential_id")),
        "autoscalingEnabled": autoscaler.is_asked_for(params),
        **{profile.field: record.get("id") for profile, record in chosen.items()},
    }
    return {**creation_body(SETTINGS, params), **compact(fields)}


def _check_options(task: Task) -> None:
    params = task.params
    if not re.fullmatch(r"[A-Za-z0-9-]{3,30}", params["name"]):
        raise InputError("name must have 3 to 30 letters, digits and hyphens")
    if params.get("spot_max_price") and not any(params.get(option.name) for option in SPOT):
        raise InputError("spot_max_price needs spot_full, spot_worker or spot_vms")
    given = [option.name in params for option in LOAD_BALANCER]
    if any(given) and not all(given):
        raise InputError("taikun_lb_flavor, router_id_start_range and router_id_end_range go together")
    if any(given) and not 1 <= params["router_id_start_range"] <= params["router_id_end_range"] <= 255:
        raise InputError("The router ids must be a range within 1 to 255")
    if autoscaler.is_asked_for(params):
        autoscaler.check(params)
    lifetime.check(task, params)


def _credential(task: Task, organization_id: int) -> Record:
    """A project lands in its credential's organization. In any other, its name would never be found again."""
    wanted = int(task.params["cloud_credential_id"])
    records = task.read(calls.request(calls.LIST_CLOUD_CREDENTIALS, Id=wanted, IsAdmin="false"))
    credential: Record | None = next((each for each in records or () if each["id"] == wanted), None)
    if credential is None:
        raise InputError(f"There is no cloud credential {wanted}", "Check cloud_credential_id")
    owner = credential.get("organizationId", organization_id)
    if owner != organization_id:
        message = f"The cloud credential {wanted} belongs to organization {owner}, not to {organization_id}"
        raise InputError(message, f"Give organization_id: {owner}, or another credential")
    return credential


def _check_load_balancer(params: Values, profile: Record, credential: Record) -> None:
    subject = f"The Kubernetes profile {profile['name']!r}"
    if not profile.get("taikunLBEnabled") or profile.get("octaviaEnabled"):
        if "taikun_lb_flavor" in params:
            raise InputError(f"{subject} does not use Taikun's load balancer", "Leave out its flavor and router ids")
    elif "taikun_lb_flavor" not in params or credential.get("cloudType") != "OPENSTACK":
        needs = "an OpenStack credential, taikun_lb_flavor, router_id_start_range and router_id_end_range"
        raise InputError(f"{subject} uses Taikun's load balancer, which needs {needs}")


def _version(task: Task) -> str | None:
    if "kubernetes_version" not in task.params:
        return None
    offered = [each["version"] for each in task.read(calls.request(calls.LIST_VERSIONS)) or () if each.get("version")]
    return versions.choose("kubernetes_version", task.params["kubernetes_version"], offered)
