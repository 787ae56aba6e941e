"""The command that starts the simulator."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import ssl
import subprocess
import sys

from .server import Server


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="managed-k8s-simulator",
        description="Serve the TKE, VKE, ACK and Taikun APIs on loopback, and print the variables that lead there.",
    )
    parser.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (default: a free one)")
    parser.add_argument("--cert", help="serve TLS with this PEM certificate")
    parser.add_argument("--key", help="the certificate's private key, if it is in a file of its own")
    parser.add_argument("--latency", type=float, default=0, metavar="SECONDS", help="delay every API call")
    parser.add_argument("command", nargs="*", help="after --: run this with the variables set, then stop")
    return parser


def _server(port: int, cert: str | None, key: str | None) -> Server:
    tls = None
    if cert:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(cert, key)
    return Server(port, tls)


def main() -> None:
    parser = _parser()
    arguments = parser.parse_args()
    try:
        server = _server(arguments.port, arguments.cert, arguments.key)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot start the simulator: {error}\n")
    server.world.latency = arguments.latency
    variables = {"MANAGED_K8S_SIMULATOR": server.url, **server.world.environment(server.url)}
    # A proxy could not reach this machine's loopback.
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    variables["no_proxy"] = f"{exempt},127.0.0.1" if exempt else "127.0.0.1"
    if arguments.command:
        server.start()
        try:
            sys.exit(subprocess.call(arguments.command, env={**os.environ, **variables}))
        except OSError as error:
            parser.exit(127, f"Cannot run {arguments.command[0]}: {error.strerror}\n")
    print("\n".join(f"export {name}={shlex.quote(value)}" for name, value in variables.items()), flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
