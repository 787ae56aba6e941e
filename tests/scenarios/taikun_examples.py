"""What the examples of the Taikun modules refer to."""

from __future__ import annotations

CREDENTIAL_ID = 42


def seed_cluster(sim, **fields):
    """A deployed project with a bastion, a master and a worker."""
    project = sim.seed("taikun", "project", {"flavors": ["m1.medium"], "accessIp": "203.0.113.10", **fields})
    for name, role in (("bastion", "Bastion"), ("master-1", "Kubemaster"), ("worker-1", "Kubeworker")):
        sim.seed("taikun", "server", {"projectId": project["id"], "name": name, "role": role})
    return project


def seed_examples(sim):
    sim.seed("taikun", "cloud_credential", {"id": CREDENTIAL_ID})
    sim.seed("taikun", "kubernetes_profile", {"name": "standard"})
    seed_cluster(sim, name="production", cloudId=CREDENTIAL_ID)
