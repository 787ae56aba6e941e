"""A section's figures as Markdown, and the targets that it missed."""

from __future__ import annotations


class Table:
    def __init__(self, title: str, *columns: str) -> None:
        self._lines = [title, ""]
        self.missed: list[str] = []
        self.add(*columns)
        self._lines.append("|" + "---|" * len(columns))

    def add(self, *cells: object) -> None:
        self._lines.append(f"| {' | '.join(map(str, cells))} |")

    def at_most(self, limit: float, value: float, what: str) -> float:
        if value > limit:
            self.missed.append(f"{what} is {value:.2f}, above {limit:g}")
        return value

    def __str__(self) -> str:
        return "\n".join(self._lines)
