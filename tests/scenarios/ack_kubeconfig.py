from __future__ import annotations

from tests.support.scenario import Scenario


def prepare(sim):
    sim.seed("ack", "cluster", {"name": "prod", "endpoint_public_access": True})
    return {"cluster_name": "prod", "dest": "kubeconfig"}


SCENARIO = Scenario(
    prepare=prepare,
    footprint=lambda sim: [cluster["state"] for cluster in sim.state("ack")["cluster"].values()],
    update={"endpoint_type": "public"},
)
