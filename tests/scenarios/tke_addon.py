from __future__ import annotations

from tests.support.scenario import Scenario, Variation


def prepare(sim):
    cluster_id = sim.seed("tke", "cluster", {"ClusterName": "production"})["ClusterId"]
    sim.seed("tke", "addon", {"ClusterId": cluster_id, "AddonName": "cfs-turbo"})
    return {"cluster_name": "production", "name": "cfs", "version": "1.0.0", "config": {"rootdir": "/data"}}


SCENARIO = Scenario(
    prepare=prepare,
    footprint=lambda sim: [dict(addon) for addon in sim.state("tke")["addon"].values()],
    update={"version": "1.1.0", "config": {"replicas": 2}},
    variations={
        "version": Variation("1.0.1", "1.1.0"),
        "config": Variation({"limits": {"cpu": 1, "memory": "1Gi"}}, {"limits": {"cpu": 2}}),
    },
    independent=("version", "config"),
)
