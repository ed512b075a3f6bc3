#!/usr/bin/env python3
"""Checks the reasons that a review gives against a strong network's lines and ownership.

It prints each sampled reason with a verdict, and with what a reader needs to doubt that verdict. In a diagram X is the
mover, the stones meant are in lower case, `a` is the move played and `b` the better move. Beside it is the judge's
ownership after each: # surely the mover's, + likely, . open, - likely the opponent's, = surely.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from analyst import Analyst
from records import COLUMNS, Board, Point, Record, read_collection

# The judge takes stones to live above this ownership, and to die below its negative.
LIVES = 0.4
SAFE = 0.7
# Stones are in danger below this ownership, if the other move raises it by the swing.
IN_DANGER = 0.5
DANGER_SWING = 0.4
# In points.
LEAST_GAIN = 1.0
IDLE_GAIN = 4.0
MOST_HARM = 2.5
# A place must account for this share of the loss.
SHARE_OF_LOSS = 1 / 3
LEAST_TERRITORY = 3
# In lines.
REACH = 4
MARGIN = 3


@dataclass
class Claim:
    """A listed mistake with its reason."""

    record: Record
    number: int
    played: str
    better: str
    kind: str
    sentence: str
    stones: list[str]

    @property
    def mover(self) -> str:
        return self.record.moves[self.number - 1][0]

    def point(self, vertex: str) -> Point:
        return COLUMNS.index(vertex[0]), self.record.side - int(vertex[1:])

    def board(self) -> Board:
        board = Board(self.record)
        for color, point in self.record.moves[: self.number - 1]:
            if point:
                board.play(color, point)
        return board


@dataclass
class Future:
    """What the judge expects after one move, in the mover's view."""

    line: list[str]
    lead: float
    ownership: dict[Point, float]

    def hold(self, points: list[Point]) -> float:
        return sum(self.ownership[point] for point in points) / len(points)


class Judge:
    def __init__(self, args: argparse.Namespace) -> None:
        self.analyst = Analyst(args.go_gtp, "--threads", str(args.threads), "--model", args.model)
        self.visits = args.visits

    def after(self, claim: Claim, move: str) -> Future:
        earlier = claim.record.named_moves[: claim.number - 1]
        query = claim.record.query([*earlier, (claim.mover, move)], self.visits)
        answer = self.analyst.ask(query | {"includeOwnership": True, "overrideSettings": {"wideRootNoise": 0}})
        best = answer["moveInfos"][0]
        return to_future(claim, [move, *best["pv"]], best["scoreLead"], answer["ownership"])


def to_future(claim: Claim, line: list[str], black_lead: float, black_ownership: list[float]) -> Future:
    sign = 1 if claim.mover == "B" else -1
    side = claim.record.side
    ownership = {(index % side, index // side): sign * owned for index, owned in enumerate(black_ownership)}
    return Future(line, sign * black_lead, ownership)


def distance(one: Point, other: Point) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def local_gain(at: Point, rival: Point, future: Future, other: Future) -> float:
    """What the mover owns near a move, over what they own there after its rival."""
    near = [point for point in future.ownership if distance(point, at) < min(REACH + 1, distance(point, rival))]
    return sum(future.ownership[point] - other.ownership[point] for point in near)


def verdict(claim: Claim, played: Future, better: Future) -> bool | None:
    """Whether the judge bears the reason out. None where only a reader can tell."""
    if better.lead - played.lead < LEAST_GAIN:
        return False
    if claim.kind == "early_pass":
        return True
    if claim.sentence.endswith("the stone dies"):
        return played.hold([claim.point(claim.played)]) < -LIVES
    if claim.kind in ("small_move", "needless_defence", "wasted_move"):
        return tempo_verdict(claim, played, better)
    if claim.kind in ("open_territory", "missed_reduction", "key_point"):
        return ground_verdict(claim, played, better)
    if re.search(r"\b(ko|seki)\b", claim.sentence):
        return None
    stones = [claim.point(stone) for stone in claim.stones]
    if cut := re.search(r"cut at (\w+)", claim.sentence):
        point = [claim.point(cut[1])]
        if not played.hold(point) < 0 < better.hold(point):
            return False
        if " die" not in claim.sentence:
            return True
    if claim.kind == "weak_group":
        return played.hold(stones) < min(IN_DANGER, better.hold(stones) - DANGER_SWING)
    if claim.kind == "missed_attack":
        return better.hold(stones) > max(-IN_DANGER, played.hold(stones) + DANGER_SWING)
    if "escape" in claim.sentence:
        return played.hold(stones) < 0
    # The stones of either colour are the opponent's after the move played, and the mover's after the better one.
    is_remedy_named = claim.better in claim.sentence
    return played.hold(stones) < -LIVES and better.hold(stones) > (LIVES if is_remedy_named else 0)


def ground_verdict(claim: Claim, played: Future, better: Future) -> bool:
    there = claim.point(claim.better)
    near = [point for point in played.ownership if distance(point, there) < REACH]
    swing = {point: better.ownership[point] - played.ownership[point] for point in near}
    if sum(swing.values()) < SHARE_OF_LOSS * (better.lead - played.lead):
        return False
    if claim.kind == "key_point":
        return swing[there] > DANGER_SWING
    kept, sign = (better, 1) if claim.kind == "open_territory" else (played, -1)
    broken = [point for point in near if sign * kept.ownership[point] > LIVES and swing[point] > DANGER_SWING]
    return len(broken) >= LEAST_TERRITORY


def tempo_verdict(claim: Claim, played: Future, better: Future) -> bool:
    here = claim.point(claim.played)
    there = claim.point(claim.better)
    gain = local_gain(here, there, played, better)
    if claim.kind == "small_move":
        return -MOST_HARM < gain < local_gain(there, here, better, played)
    stones = [claim.point(stone) for stone in claim.stones] or [here]
    sign = -1 if re.search(r"\bdies?\b", claim.sentence) else 1
    return gain < IDLE_GAIN and all(sign * future.hold(stones) > SAFE for future in (played, better))


def shade(owned: float) -> str:
    return "=-.+#"[sum(owned > step for step in (-0.7, -0.25, 0.25, 0.7))]


def describe(claim: Claim, played: Future, better: Future) -> str:
    stones = [claim.point(stone) for stone in claim.stones]
    symbols = {point: "X" if color == claim.mover else "O" for point, color in claim.board().stones.items()}
    symbols |= {point: symbols[point].lower() for point in stones}
    moves = {claim.point(move): name for move, name in ((claim.played, "a"), (claim.better, "b")) if move != "pass"}
    symbols |= moves

    lines = [f"{claim.mover} {claim.number} ({claim.kind}): {claim.played} {claim.sentence}"]
    for future in (played, better):
        hold = f", stones meant {future.hold(stones):+.2f}" if stones else ""
        lines.append(f"  lead {future.lead:+.1f}{hold}: {' '.join(future.line)}")
    columns, rows = (
        range(max(0, min(axis) - MARGIN), min(claim.record.side, max(axis) + MARGIN + 1))
        for axis in zip(*stones, *moves, strict=True)
    )
    lines.append("   " + " ".join(COLUMNS[x] for x in columns))
    for y in rows:
        diagram = " ".join(symbols.get((x, y), ".") for x in columns)
        shades = ["".join(shade(future.ownership[x, y]) for x in columns) for future in (played, better)]
        lines.append(f"{claim.record.side - y:2} {diagram}   {'   '.join(shades)}")
    return "\n".join(lines)


def listed_mistakes(args: argparse.Namespace, record: Record) -> list[Claim | None]:
    """The review's joint list, with None for a mistake that has no reason."""
    command = [args.go_gtp, "review", "-", "--json", "--model", "embedded", "--threads", str(args.threads)]
    output = subprocess.run(command, input=f"(;{record.text}", capture_output=True, text=True, check=True).stdout
    review = json.loads(output)
    return [
        Claim(record, move["number"], move["move"], move["best"], move["kind"], move["sentence"], move["stones"])
        if move["kind"]
        else None
        for move in review["moves"]
        if move["number"] in review["mistakes"]
    ]


def kyu_games(records: list[Record], side: int, count: int) -> list[Record]:
    """Evenly spread over the collection."""
    games = [game for game in records if game.side == side and min(game.kyu("B"), game.kyu("W")) > 0]
    return games[:: max(1, len(games) // max(1, count))][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a collection of people's games with ranks, and without variations")
    parser.add_argument("--model", required=True, help="the judge's network")
    parser.add_argument("--visits", type=int, default=16, help="the judge's, after each of the two moves")
    parser.add_argument("--large", type=int, default=8, help="how many games on 19x19 to review")
    parser.add_argument("--small", type=int, default=8, help="how many games on 9x9 to review")
    parser.add_argument("--sample", type=int, default=50, help="how many of their reasons to check")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--go-gtp", default="target/release/go-gtp")
    args = parser.parse_args()

    records = read_collection(args.games)
    claims: list[Claim] = []
    for side, count in ((19, args.large), (9, args.small)):
        listed = [claim for game in kyu_games(records, side, count) for claim in listed_mistakes(args, game)]
        explained = [claim for claim in listed if claim]
        print(f"{side}x{side}: {len(explained)} of {len(listed)} listed mistakes have a kind", flush=True)
        claims += explained
    for kind, count in Counter(claim.kind for claim in claims).most_common():
        print(f"  {count:3} {kind}")

    judge = Judge(args)
    labels = {True: "right", False: "wrong", None: "for a reader"}
    tally: Counter[str] = Counter()
    sample = random.Random(args.seed).sample(claims, min(args.sample, len(claims)))
    for place, claim in enumerate(sample, start=1):
        played = judge.after(claim, claim.played)
        better = judge.after(claim, claim.better)
        label = labels[verdict(claim, played, better)]
        tally[label] += 1
        print(f"\n{place}. {label}: {describe(claim, played, better)}", flush=True)
    print("\n" + ", ".join(f"{tally[label]} {label}" for label in labels.values()))


if __name__ == "__main__":
    main()
