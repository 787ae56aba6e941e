from __future__ import annotations

from tests.support.scenario import Scenario

OPEN = {"Status": "Created"}


def prepare(sim):
    sim.seed("tke", "cluster", {"ClusterName": "production", "endpoints": {"private": OPEN}})
    return {"cluster_name": "production", "dest": "kubeconfig"}


# Nothing in the cloud is written. A fetch whose reply is lost issues the certificate that the next one returns.
SCENARIO = Scenario(prepare=prepare, footprint=lambda sim: sorted(sim.state("tke")["credential"]))
