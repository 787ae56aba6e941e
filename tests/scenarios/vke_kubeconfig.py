from __future__ import annotations

from tests.scenarios.vke_examples import footprint_of, seed_cluster
from tests.support.scenario import Scenario, Variation

SCENARIO = Scenario(
    prepare=lambda sim: {"cluster_id": seed_cluster(sim)["Id"], "dest": "kubeconfig.yml"},
    footprint=footprint_of("kubeconfig"),
    variations={"valid_duration": Variation(24, 720)},
)
