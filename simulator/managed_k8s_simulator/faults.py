"""Faults that the control API injects into chosen calls."""

from __future__ import annotations

from dataclasses import dataclass

from .messages import Call, ControlError

REFUSING = ("throttled", "busy", "denied", "internal", "error", "error_in_200")
"""Answered in the vendor's error format."""
BREAKING = ("reset", "stall", "trickle", "html", "cut", "garbage", "empty", "redirect")
"""Something other than the API's answer comes back, or nothing does."""
KINDS = (*REFUSING, *BREAKING, "stale")


@dataclass
class Fault:
    kind: str
    cloud: str | None = None
    action: str | None = None
    skip: int = 0
    """How many matching calls pass before the first is hit."""
    times: int = 1
    """How many are hit. Negative for all."""
    applied: bool = False
    """Whether the call takes effect all the same."""
    status: int = 0
    code: str = ""
    message: str = "injected by the simulator"
    location: str = "/redirected"

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ControlError(f"There is no fault {self.kind!r}; there are {', '.join(KINDS)}")

    def strikes(self, call: Call) -> bool:
        if self.cloud not in (None, call.cloud) or self.action not in (None, call.action) or not self.times:
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.times -= 1
        return True
