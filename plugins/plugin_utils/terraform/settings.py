"""Turns one instance's attributes into the options of a module, by that module's declaration."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ansible.module_utils.common.parameters import DEFAULT_TYPE_VALIDATORS

from ...module_utils.core.documents import changed_keys
from ...module_utils.core.schema import Option, Output, Switch, Updatable, Values
from .state import AttributePath

_HINTS_OF_A_SECRET = re.compile(
    r"passw|pwd|secret|token|credential|(access|api|app|license|private)[ _-]?key|://[^/\s]*:[^/\s]*@", re.IGNORECASE
)


@dataclass(frozen=True, repr=False)
class Secret:
    """Stands where the playbook will name a variable. Its value only tells equal settings from different ones."""

    path: AttributePath
    value: str


class Translation:
    def __init__(self, sensitive: Collection[AttributePath], switches: Collection[str]) -> None:
        self._sensitive = sensitive
        self._switches = switches
        self.left_out: set[str] = set()
        """The dotted names of attributes that held something, and that no option takes."""

    def options(self, declared: Sequence[Option], attributes: Values, path: AttributePath = ()) -> Values:
        """In the order of their declaration. A switch steers what later runs do, so it is the user's to set again."""
        values: Values = {}
        for option in declared:
            name = next((each for each in (option.name, *option.aliases) if _is_set(attributes.get(each))), None)
            if name is None or isinstance(option, Output):
                continue
            try:
                value = self._value(option, attributes[name], (*path, name))
            except (TypeError, ValueError):
                self._leave_out((*path, name))
                continue
            if _is_meaningful(option, value, nested=bool(path)):
                if isinstance(option, Switch) and option.name not in self._switches:
                    self._leave_out((*path, name))
                else:
                    values[option.name] = value
        known = {name for option in declared for name in (option.name, *option.aliases)}
        for name, value in attributes.items():
            if name not in known and _holds_something(value):
                self._leave_out((*path, name))
        return values

    def _leave_out(self, path: AttributePath) -> None:
        self.left_out.add(".".join(step for step in path if isinstance(step, str)))

    def _value(self, option: Option, value: Any, path: AttributePath) -> Any:
        if option.secret or path in self._sensitive:
            return _secret(path, value)
        if option.options:
            return self._blocks(option, value, path)
        if option.type == "dict":
            value = _dictionary(value)
        elif option.type != "raw":
            value = DEFAULT_TYPE_VALIDATORS[option.type](value)
        partly_sensitive = any(marked[: len(path)] == path for marked in self._sensitive)
        free_form = option.codec.show is changed_keys or option.type == "raw"
        if partly_sensitive or (free_form and _HINTS_OF_A_SECRET.search(json.dumps(value))):
            return _secret(path, value)
        if option.choices and any(each not in option.choices for each in (value if option.elements else [value])):
            raise ValueError(option.name)
        if value:
            option.codec.clean(value)
        return value

    def _blocks(self, option: Option, value: Any, path: AttributePath) -> Any:
        # A provider stores even a block that can occur only once as a list.
        items = {(*path, at): item for at, item in enumerate(value)} if isinstance(value, list) else {path: value}
        if self._sensitive and any(where in self._sensitive for where in items):
            return _secret(path, value)
        if not all(isinstance(item, (dict, type(None))) for item in items.values()) or (
            option.is_block and len(items) > 1
        ):
            raise TypeError(option.name)
        blocks = [self.options(option.options, item or {}, where) for where, item in items.items()]
        if option.is_block:
            return blocks[0]
        # While its variable is unset, an item would lack a part, and be refused or be written without it.
        needed = [each.name for each in option.options if each.required or isinstance(each, Updatable)]
        incomplete = any(isinstance(block.get(name), Secret) for block in blocks for name in needed)
        return _secret(path, value) if incomplete else blocks


def _secret(path: AttributePath, value: Any) -> Secret:
    return Secret(path, json.dumps(value, sort_keys=True))


def _dictionary(value: Any) -> Values:
    """Providers store one as a map, as JSON text, or as blocks of a key and a value."""
    if isinstance(value, list) and all(isinstance(item, dict) and item.keys() == {"key", "value"} for item in value):
        return {item["key"]: item["value"] for item in value}
    try:
        value = json.loads(value) if isinstance(value, str) else value
    except RecursionError:
        value = None
    if not isinstance(value, dict):
        raise TypeError("no dictionary")
    return value


def _is_set(value: Any) -> bool:
    return value not in (None, "", [], {})


def _holds_something(value: Any) -> bool:
    if isinstance(value, (list, dict)):
        return any(map(_holds_something, value.values() if isinstance(value, dict) else value))
    return bool(value)


def _is_meaningful(option: Option, value: Any, nested: bool) -> bool:
    if not _is_set(value):
        return False
    if option.required or option.required_to_create:
        return True
    enforced = isinstance(option, Updatable) and option.read is not None
    if option.default is not None:
        # A block's defaults apply only where the block is given, so the flag that turns it on has to stay.
        return bool(value != option.default) or (nested and enforced and value is True)
    # Providers fill the gaps in a block with false and 0. A flag stays if to the cloud, too, unset means false.
    return bool(value) or (enforced and (not nested or (value is False and option.codec.same(False, None))))
