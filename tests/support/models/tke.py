"""The shapes of Tencent's requests and replies, derived from the typed models of the installed SDK.

`python -m tests.support.models.tke` writes those of the requests for the simulator.
"""

from __future__ import annotations

import functools
import importlib.util
import json
import re
from pathlib import Path

from managed_k8s_simulator.shapes import misfits
from managed_k8s_simulator.tke import protocol

_SCALARS = {"str": "str", "int": "int", "float": "float", "bool": "bool"}
_CLASS = re.compile(r"^class (\w+)\(AbstractModel\):", re.MULTILINE)
_FIELD = re.compile(r"^ +:type (\w+): (list of )?(?::class:`[\w.]+\.)?(\w+)", re.MULTILINE)


@functools.cache
def _classes(service):
    """The source of each model. It states the types in docstrings only, and is quicker to read than to import."""
    (root,) = importlib.util.find_spec("tencentcloud").submodule_search_locations
    package = {"as": "autoscaling"}.get(service, service)
    path = Path(root, package, "v" + protocol.VERSIONS[service].replace("-", ""), "models.py")
    parts = _CLASS.split(path.read_text(encoding="utf-8"))
    return dict(zip(parts[1::2], parts[2::2]))


@functools.cache
def shape(service, model):
    fields = {}
    for name, is_list, kind in _FIELD.findall(_classes(service)[model]):
        inner = _SCALARS.get(kind) or shape(service, kind)
        fields[name] = [inner] if is_list else inner
    return fields


def dump():
    from managed_k8s_simulator.tke.routes import ROUTES

    names = sorted({*ROUTES, *protocol.EMBEDDED_REQUESTS.values()})
    lines = [
        f'"{service}:{action}":{json.dumps(shape(service, action + "Request"), separators=(",", ":"))}'
        for service, action in names
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def problems(call):
    found = [f"request: {each}" for each in misfits(shape(call.service, f"{call.action}Request"), call.body)]
    for name, text in protocol.embedded_requests(call.body):
        service, action = protocol.EMBEDDED_REQUESTS[name]
        found += [f"{name}: {each}" for each in misfits(shape(service, f"{action}Request"), json.loads(text))]
    reply = misfits(shape(call.service, f"{call.action}Response"), call.reply, nullable=True)
    return found + [f"reply: {each}" for each in reply]


if __name__ == "__main__":
    protocol.SHAPES_FILE.write_text(dump(), encoding="utf-8")
