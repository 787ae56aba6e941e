"""The four clouds, for the tests that ask the same of each."""

from __future__ import annotations

from tools import collection

LISTINGS = {
    "tke": "tke_cluster_info",
    "vke": "vke_cluster_info",
    "ack": "ack_cluster_info",
    "taikun": "taikun_kubernetes_profile_info",
}
"""A module that reads and needs no option."""
CREATORS = {"tke": "tke_cluster", "vke": "vke_cluster", "ack": "ack_cluster", "taikun": "taikun_kubernetes_profile"}
KEY_OPTIONS = {
    "tke": ("secret_id", "secret_key", "security_token"),
    "vke": ("access_key", "secret_key", "session_token"),
    "ack": ("access_key_id", "access_key_secret", "security_token"),
}


def variables_of(cloud, *options):
    """The environment variables of some of a cloud's connection options, the documented one of each first."""
    declared = collection.declaration(LISTINGS[cloud]).cloud.options
    return [name for option in declared if option.name in options for name in option.env]
