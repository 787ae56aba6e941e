"""Takes playbooks/demo.yml through its life against the simulator: python -m tools.demo"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from managed_k8s_simulator.server import Server
from managed_k8s_simulator.world import World

from . import collection
from .workspace import ansible_environment

DEMO = "managed_k8s.cloud.demo"


class DemoFailed(Exception):
    """A step did not go as announced."""


@dataclass(frozen=True)
class Step:
    title: str
    arguments: Sequence[str]
    changed: int
    """What the recap must say."""
    before: Callable[[World], None] | None = None


def _edit_in_the_consoles(world: World) -> None:
    (cluster_id,) = world.state("tke")["cluster"]
    world.alter("tke", "cluster", cluster_id, {"ClusterDescription": "Edited in the console"})
    (cluster_id,) = world.state("ack")["cluster"]
    world.alter("ack", "autoscaling_config", cluster_id, {"utilization_threshold": "0.7"})


SEED = Step("Give the simulator some machines and clusters", [f"{DEMO}_seed"], 1)
APPLY = Step("Apply", [DEMO], 5)
STEPS = (
    SEED,
    Step("Preview", [DEMO, "--check", "--diff"], 5),
    APPLY,
    Step("Run it again", [DEMO], 0),
    Step("Detect what someone edited in two consoles", [DEMO, "--check", "--diff"], 2, _edit_in_the_consoles),
    Step("Repair that drift", [DEMO], 2),
    Step("Tear down", [DEMO, "--tags", "teardown"], 5),
)


def _show_playbook(arguments: Sequence[str], environment: dict[str, str]) -> int | None:
    """Returns the number of changed tasks, or None after a failure."""
    with subprocess.Popen(
        ["ansible-playbook", *arguments],
        env=environment,
        cwd=environment["HOME"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        recap = None
        for line in process.stdout or ():
            print(line, end="", flush=True)
            recap = re.search(r"changed=(\d+).*unreachable=", line) or recap
    return int(recap[1]) if recap and not process.returncode else None


def _take(step: Step, world: World, environment: dict[str, str]) -> None:
    if step.before:
        step.before(world)
    first = len(world.calls)
    changed = _show_playbook(step.arguments, environment)
    calls = world.calls[first:]
    writes = sum(call.write for call in calls)
    if changed is None:
        raise DemoFailed(f"{step.title}: the playbook failed")
    if changed != step.changed:
        raise DemoFailed(f"{step.title}: {changed} tasks changed, not {step.changed}")
    if writes and ("--check" in step.arguments or not changed):
        raise DemoFailed(f"{step.title}: the simulator got {writes} writes")
    if calls:
        print(f"The simulator got {len(calls)} API calls, {writes} of them writes.\n")


def run(server: Server, collections_path: Path, steps: Sequence[Step] = STEPS) -> None:
    with tempfile.TemporaryDirectory(prefix="managed-k8s-") as home:
        environment = {
            **ansible_environment(Path(home), [collections_path]),
            **server.world.environment(server.url),
            "MANAGED_K8S_SIMULATOR": server.url,
            "ANSIBLE_FORCE_COLOR": str(sys.stdout.isatty() and not os.environ.get("NO_COLOR")),
        }
        for number, step in enumerate(steps, 1):
            print(f"==== {number}/{len(steps)} {step.title}\n$ ansible-playbook {' '.join(step.arguments)}", flush=True)
            _take(step, server.world, environment)


def main() -> None:
    server = Server().start()
    try:
        run(server, collection.collections_path())
    except DemoFailed as error:
        sys.exit(f"The demo failed. {error}.")
    finally:
        server.stop()
    print("The demo passed, on the simulator: no real cloud was called. The playbook is playbooks/demo.yml.")


if __name__ == "__main__":
    main()
