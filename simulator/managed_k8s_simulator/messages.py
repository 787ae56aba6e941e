"""Requests and replies, as HTTP carries them and as a cloud understands them."""

from __future__ import annotations

import json
import uuid
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class HttpRequest:
    method: str
    path: str
    """Still percent-encoded."""
    query: list[tuple[str, str]]
    headers: dict[str, str]
    """By lower-case name."""
    body: bytes


@dataclass
class HttpReply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_json(cls, status: int, document: Any) -> HttpReply:
        return cls(status, json.dumps(document).encode(), {"Content-Type": "application/json"})


@dataclass
class Call:
    """One API call, as the request log keeps it."""

    cloud: str
    service: str
    action: str
    write: bool
    body: Any = None
    query: dict[str, Any] = field(default_factory=dict)
    path: str = "/"
    version: str = ""
    region: str = ""
    key: str = ""
    """The key id or the user that made the call."""
    request_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    reply: Any = None
    """The payload, if the cloud carried the call out."""
    error: str | None = None
    """The code, if the cloud refused it."""
    fault: str | None = None
    done: bool = False
    """Whether it was carried out, even if the reply was then lost."""

    @property
    def permission(self) -> str:
        return f"{self.service}:{self.action}" if self.service else self.action


class Refusal(Exception):
    """An error that the cloud answers with."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(code, message, status)
        self.code = code
        self.message = message
        self.status = status


class ControlError(Exception):
    """A mistake in the use of the control API."""
