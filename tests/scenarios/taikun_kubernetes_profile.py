from __future__ import annotations

from tests.support.scenario import Scenario, Variation

FLAGS = ("bastion_proxy", "schedule_on_master", "unique_cluster_name", "nvidia_gpu_operator", "wasm")


def footprint(sim):
    profiles = sim.state("taikun")["kubernetes_profile"].values()
    return [{name: value for name, value in profile.items() if name != "id"} for profile in profiles]


SCENARIO = Scenario(
    prepare=lambda sim: {"name": "standard"},
    footprint=footprint,
    update={"lock": True},
    delete={"lock": False},
    variations={
        "name": Variation("standard", "renamed"),
        "load_balancing_solution": Variation("Taikun", "None"),
        "proxmox_storage": Variation("Longhorn", "NFS"),
        "lock": Variation(False, True),
        **{name: Variation(True, False) for name in FLAGS},
    },
    independent=("load_balancing_solution", "proxmox_storage", "lock", *FLAGS),
)
