"""An update replaces a pool's disks whole, so it repeats what the task does not give, such as their encryption."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...core.schema import Record, Values


def _fits(wanted: Values, current: Record) -> bool:
    return all(current.get(name) == value for name, value in wanted.items())


def _same_mount_point(wanted: Values, current: Record) -> bool:
    return bool(wanted.get("MountPoint")) and wanted["MountPoint"] == current.get("MountPoint")


_KINSHIPS: Sequence[Callable[[Values, Record], bool]] = (_same_mount_point, _fits, lambda wanted, current: True)


def completed(wanted: Values, current: Record) -> Values:
    """The cloud reports an unset field as empty, and need not take it back so."""
    return {**{name: value for name, value in current.items() if value}, **wanted}


def all_completed(wanted: Sequence[Values], current: Sequence[Record]) -> list[Values]:
    """Disks have no id. Each is paired by its mount point, else with one that it describes, else by its order."""
    unpaired = list(current)
    partners: dict[int, Record] = {}
    for akin in _KINSHIPS:
        for index, volume in enumerate(wanted):
            partner = next((each for each in unpaired if akin(volume, each)), None)
            if partner is not None and index not in partners:
                partners[index] = partner
                unpaired.remove(partner)
    return [completed(volume, partners.get(index, {})) for index, volume in enumerate(wanted)]
