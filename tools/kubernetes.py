"""Starts a real kube-apiserver, with its etcd, on loopback."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from managed_k8s_simulator.kubernetes import ApiServer

from .workspace import KUBERNETES_PROGRAMS

_SEARCH_PATH = os.pathsep.join([str(KUBERNETES_PROGRAMS), os.environ["PATH"]])
_STARTUP_SECONDS = 300


def why_unavailable() -> str | None:
    missing = [name for name in ("kube-apiserver", "etcd") if not shutil.which(name, path=_SEARCH_PATH)]
    return f"{' and '.join(missing)} not found; `make kubernetes` installs them with micromamba" if missing else None


@contextlib.contextmanager
def running_api_server() -> Iterator[ApiServer]:
    """An empty API server whose token may do anything. It has no controllers, no scheduler and no kubelets."""
    with tempfile.TemporaryDirectory(prefix="kube-apiserver-") as name, contextlib.ExitStack() as running:
        folder = Path(name)
        client_port, peer_port, port = _free_ports(3)
        server = ApiServer(f"https://127.0.0.1:{port}", token=secrets.token_hex(16))
        (folder / "tokens.csv").write_text(f"{server.token},admin,1,system:masters\n")
        (folder / "accounts.key").write_bytes(_private_key())
        etcd, peer = f"http://127.0.0.1:{client_port}", f"http://127.0.0.1:{peer_port}"
        etcd_flags = {
            "data-dir": "etcd",
            "listen-client-urls": etcd,
            "advertise-client-urls": etcd,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": f"default={peer}",
        }
        server_flags = {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": str(port),
            "cert-dir": ".",
            "token-auth-file": "tokens.csv",
            "service-account-issuer": str(server.url),
            "service-account-key-file": "accounts.key",
            "service-account-signing-key-file": "accounts.key",
            "service-cluster-ip-range": "10.96.0.0/24",
            "endpoint-reconciler-type": "none",
            # No controller makes the default service account, without which this plugin admits no pod.
            "disable-admission-plugins": "ServiceAccount",
        }
        processes = [
            running.enter_context(_process("etcd", etcd_flags, folder)),
            running.enter_context(_process("kube-apiserver", server_flags, folder)),
        ]
        deadline = time.monotonic() + _STARTUP_SECONDS
        while not _is_ready(server, folder / "apiserver.crt"):
            if time.monotonic() > deadline or any(process.poll() is not None for process in processes):
                raise RuntimeError(f"kube-apiserver did not start:\n{(folder / 'log').read_text()[-4000:]}")
            time.sleep(0.25)
        yield server


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as held:
        listeners = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _number in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


def _private_key() -> bytes:
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    )


@contextlib.contextmanager
def _process(program: str, flags: dict[str, str], folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    command = [program, *(f"--{name}={value}" for name, value in flags.items())]
    with (folder / "log").open("ab") as log:
        process = subprocess.Popen(command, cwd=folder, env={"PATH": _SEARCH_PATH}, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def _is_ready(server: ApiServer, certificate: Path) -> bool:
    try:
        server.ca = certificate.read_text()
        return all(server.call("GET", path) == 200 for path in ("/readyz", "/api/v1/namespaces/default"))
    except (OSError, ValueError):
        return False
