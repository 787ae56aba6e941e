"""Where the development commands keep what they install, and the copy of the collection that they work on."""

from __future__ import annotations

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .collection import ROOT

BUILD = ROOT / ".build"
DEPENDENCIES = BUILD / "collections"
"""A collections path with the collections that the playbooks need."""
KUBERNETES_CORE = DEPENDENCIES / "ansible_collections" / "kubernetes" / "core"
KUBERNETES_PROGRAMS = BUILD / "kubernetes" / "bin"
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def copy_checkout(destination: Path) -> None:
    """Copy every file that git does not ignore, committed or not."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, destination / name)


@contextlib.contextmanager
def staged_collection() -> Iterator[Path]:
    """A real copy under ansible_collections/, beside its dependencies.

    It lies outside the repository, because ansible-test skips every file of a git-ignored folder and reports success.
    """
    with tempfile.TemporaryDirectory(prefix="managed-k8s-") as folder:
        collections = Path(folder).resolve() / "ansible_collections"
        staged = collections / "managed_k8s" / "cloud"
        copy_checkout(staged)
        if KUBERNETES_CORE.exists():
            shutil.copytree(KUBERNETES_CORE, collections / "kubernetes" / "core")
        yield staged


def private_environment(home: Path) -> dict[str, str]:
    """For a tool that must neither read nor litter the user's home, and finds this interpreter's programs first."""
    home.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ANSIBLE_")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**inherited, "HOME": str(home), "PATH": path}
