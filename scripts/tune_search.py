#!/usr/bin/env python3
"""Tunes search parameters by SPSA. A run that is stopped goes on from its file.

Each is nudged one way for an engine and the other way for its opponent, and then moves towards the winner's value.
"""

import argparse
import json
import math
import random
import shlex
from pathlib import Path

from records import COLUMNS
from referee import Engine

# For each parameter, the factor by which it is nudged, and its largest value.
NUDGES = {
    "cpuctExploration": (1.5, 10),
    "cpuctUtilityStdevScale": (1.5, 1),
    "fpuReductionMax": (2, 2),
    "rootFpuReductionMax": (2, 2),
    "staticScoreUtilityFactor": (2, 1),
    "dynamicScoreUtilityFactor": (1.7, 1),
    "valueWeightExponent": (2, 1),
    "subtreeValueBiasFactor": (1.6, 1),
    "uncertaintyCoeff": (1.6, 1),
    "lcbStdevs": (1.6, 12),
    "batchGrowthVisits": (2, 1000),
}


def first_wins(engines: list[Engine], side: int, opening: list[str], first_is_black: bool) -> bool:
    for engine in engines:
        engine.ask(f"boardsize {side}")
        engine.ask(f"gogui-play_sequence B {opening[0]} W {opening[1]}")
    mover, other = engines if first_is_black else engines[::-1]
    color = "B"
    for _ in range(3 * side * side):
        move = mover.ask(f"genmove {color}")
        if move == "resign":
            return mover is engines[1]
        other.ask(f"play {color} {move}")
        if not mover.ask("go-phase").startswith("play"):
            break
        mover, other, color = other, mover, "W" if color == "B" else "B"
    return engines[0].ask("final_score").startswith("B") == first_is_black


def play_pair(engines: list[Engine], side: int, values: dict[str, float], rng: random.Random) -> dict[str, int]:
    """For each parameter, 1 if the higher value won both games, -1 if the lower did, or 0."""
    signs = {name: rng.choice((-1, 1)) for name in values}
    for engine, direction in zip(engines, (1, -1), strict=True):
        engine.ask(f"set_random_seed {rng.getrandbits(31)}")
        for name, (factor, most) in NUDGES.items():
            engine.ask(f"kata-set-param {name} {min(most, values[name] * factor ** (direction * signs[name]))}")
    points = [f"{COLUMNS[x]}{y + 1}" for x in range(2, side - 2) for y in range(2, side - 2)]
    opening = rng.sample(points, 2)
    result = sum(first_wins(engines, side, opening, first_is_black) for first_is_black in (True, False)) - 1
    return {name: result * sign for name, sign in signs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("state", type=Path, help="the file that keeps the values so far")
    parser.add_argument("--engine", default="target/release/go-gtp --visits 100", help="a command line")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--step", type=float, default=0.08, help="at first, as a share of the nudge")
    args = parser.parse_args()
    engines = [Engine(*shlex.split(args.engine), "--threads", "1") for _ in range(2)]
    values, done = {name: float(engines[0].ask(f"kata-get-param {name}")) for name in NUDGES}, 0
    if args.state.exists():
        values, done = json.loads(args.state.read_text())
    for pair in range(done, args.pairs):
        step = args.step / math.sqrt(1 + 8 * pair / args.pairs)
        for name, result in play_pair(engines, args.size, values, random.Random(pair)).items():
            factor, most = NUDGES[name]
            values[name] = min(most, values[name] * factor ** (step * result))
        args.state.write_text(json.dumps([values, pair + 1]))
    print(*(f"--param {name}={value:.3g}" for name, value in values.items()))


if __name__ == "__main__":
    main()
