"""The little of SGF and of the rules that the measuring scripts need."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee import Engine

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
Point = tuple[int, int]


@dataclass
class Record:
    """A game without variations or comments. A point is counted from the top left, and a pass is None."""

    text: str

    def value(self, name: str) -> str:
        found = re.search(rf"(?<![A-Z]){name}((?:\[[^]]*])+)", self.text)
        return found[1][1:-1] if found else ""

    @property
    def side(self) -> int:
        return int(self.value("SZ") or 19)

    @property
    def handicap(self) -> list[Point]:
        return [to_point(letters) for letters in re.findall("[a-z]{2}", self.value("AB"))]

    @property
    def moves(self) -> list[tuple[str, Point | None]]:
        found = re.findall(r";\s*([BW])\[([a-z]*)]", self.text)
        return [(color, to_point(letters) if letters else None) for color, letters in found]

    @property
    def rules(self) -> str:
        return "chinese" if self.value("RU").lower() == "chinese" else "japanese"

    @property
    def komi(self) -> float:
        """To the nearest half point."""
        return round(2 * float(self.value("KM") or 0)) / 2

    @property
    def named_moves(self) -> list[tuple[str, str]]:
        return [(color, self.vertex(point)) for color, point in self.moves]

    def query(self, moves: list[tuple[str, str]], visits: int) -> dict[str, Any]:
        """For the JSON protocol: the position after these moves from this game's start."""
        return {
            "id": "judge",
            "boardXSize": self.side,
            "boardYSize": self.side,
            "rules": self.rules,
            "komi": self.komi,
            "initialStones": [("B", self.vertex(stone)) for stone in self.handicap],
            "initialPlayer": self.moves[0][0],
            "moves": moves,
            "maxVisits": visits,
        }

    def kyu(self, color: str) -> int:
        return to_kyu(self.value(f"{color}R"))

    def vertex(self, point: Point | None) -> str:
        return f"{COLUMNS[point[0]]}{self.side - point[1]}" if point else "pass"

    def set_up(self, engine: Engine, moves: int) -> None:
        engine.ask(f"boardsize {self.side}")
        engine.ask(f"kata-set-rules {self.rules}")
        engine.ask(f"komi {self.komi}")
        if self.handicap:
            engine.ask(f"set_free_handicap {' '.join(map(self.vertex, self.handicap))}")
        engine.ask(f"gogui-play_sequence {' '.join(f'{color} {self.vertex(at)}' for color, at in self.moves[:moves])}")


def to_kyu(rank: str) -> int:
    """0 for 1 dan, and so on."""
    return int(rank[:-1]) if rank.endswith("k") else 1 - int(rank[:-1])


def to_point(letters: str) -> Point:
    return ord(letters[0]) - ord("a"), ord(letters[1]) - ord("a")


def read_collection(path: Path) -> list[Record]:
    return [Record(text) for text in path.read_text().split("(;")[1:]]


class Board:
    def __init__(self, record: Record) -> None:
        self.side = record.side
        self.stones = dict.fromkeys(record.handicap, "B")

    def around(self, points: set[Point]) -> set[Point]:
        beside = {(x + dx, y + dy) for x, y in points for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        return {point for point in beside - points if min(point) >= 0 and max(point) < self.side}

    def chain(self, point: Point) -> set[Point]:
        chain = {point}
        while more := {near for near in self.around(chain) if self.stones.get(near) == self.stones[point]}:
            chain |= more
        return chain

    def liberties(self, chain: set[Point]) -> set[Point]:
        return self.around(chain) - self.stones.keys()

    def enemies_beside(self, points: set[Point], color: str) -> list[set[Point]]:
        return [self.chain(near) for near in self.around(points) if self.stones.get(near, color) != color]

    def play(self, color: str, point: Point) -> None:
        self.stones[point] = color
        for chain in [chain for chain in self.enemies_beside({point}, color) if not self.liberties(chain)]:
            for stone in chain:
                self.stones.pop(stone, None)
