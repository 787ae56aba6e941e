from __future__ import annotations

from tests.support.scenario import Scenario, Variation


def prepare(sim):
    sim.seed("ack", "cluster", {"name": "prod"})
    return {"cluster_name": "prod", "name": "ack-node-problem-detector", "version": "1.2.20", "config": {"replicas": 1}}


SCENARIO = Scenario(
    prepare=prepare,
    footprint=lambda sim: [dict(addon) for addon in sim.state("ack")["addon"].values()],
    update={"config": {"replicas": 2}},
    variations={
        "version": Variation("1.2.20", "1.2.26"),
        "config": Variation({"sink": {"project": "one"}}, {"sink": {"ttl": 7}, "replicas": 3}),
    },
    independent=("config",),
)
