"""The few things about a provider's state that a module's declaration cannot tell. A resource type needs no entry."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...module_utils.core.codecs import unchanged
from ...module_utils.core.schema import Values


def _none(attributes: Values) -> Values:
    return {}


@dataclass(frozen=True)
class Dialect:
    computed: Sequence[str] = ()
    """Attributes that only the provider sets, so that nobody misses them."""
    adapt: Callable[[Values], Values] = unchanged
    """The attributes under the names and in the shapes of the module's options."""
    switches: Callable[[Values], Values] = _none
    """The behaviour switches without which the task would mean another resource."""


DIALECTS = {
    "tencentcloud_kubernetes_cluster_attachment": Dialect(computed=("state",)),
}
