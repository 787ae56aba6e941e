"""ACK takes a pool's data disks as one list, so each disk is sent with the settings that the task leaves alone."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.documents import contains
from ...core.schema import Record

_TIED_TO = {"category": ("performance_level", "provisioned_iops", "bursting_enabled"), "encrypted": ("kms_key_id",)}


def completed(wanted: Sequence[Record], current: Sequence[Record]) -> list[Record]:
    predecessors = _predecessors(wanted, current)
    return [_overlaid(predecessors.get(place, {}), disk) for place, disk in enumerate(wanted)]


def _predecessors(wanted: Sequence[Record], current: Sequence[Record]) -> dict[int, Record]:
    """Disks have no ids. They are told apart by name, then by their settings, then by order unless one is removed."""
    found: dict[int, Record] = {}
    left = dict(enumerate(current))
    for matches in (_named_alike, contains, *([_not_named_apart] if len(wanted) >= len(current) else [])):
        for place, disk in enumerate(wanted):
            candidates = [index for index, old in left.items() if matches(disk, old)]
            if candidates and place not in found:
                found[place] = left.pop(place if place in candidates else candidates[0])
    return found


def _named_alike(disk: Record, old: Record) -> bool:
    return bool(disk.get("disk_name")) and disk["disk_name"] == old.get("disk_name")


def _not_named_apart(disk: Record, old: Record) -> bool:
    return not (disk.get("disk_name") and old.get("disk_name"))


def _overlaid(old: Record, disk: Record) -> Record:
    outdated = [
        name for key, names in _TIED_TO.items() if disk.get(key, old.get(key)) != old.get(key) for name in names
    ]
    return {**{name: value for name, value in old.items() if value and name not in outdated}, **disk}
