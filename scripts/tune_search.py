#!/usr/bin/env python3
"""Tunes search parameters by SPSA. A run that is stopped goes on from its file.

Each is nudged one way for a player and the other way for its opponent, and then moves towards the winner's value.
One engine plays both sides, so that each player gains from the other's cached evaluations.
"""

import argparse
import json
import math
import random
import shlex
from pathlib import Path

from records import COLUMNS
from referee import Engine

# For each parameter: its nudge, and its least and largest values.
NUDGES = {
    "cpuctExploration": (0.3, 0.2, 10),
    "cpuctUtilityStdevScale": (0.3, 0, 1),
    "fpuReductionMax": (0.12, 0, 2),
    "rootFpuReductionMax": (0.1, 0, 2),
    "staticScoreUtilityFactor": (0.2, 0, 1),
    "dynamicScoreUtilityFactor": (0.2, 0, 1),
    "valueWeightExponent": (0.3, 0, 1),
    "noisePruneUtilityScale": (0.15, 0.01, 10),
    "subtreeValueBiasFactor": (0.25, 0, 1),
    "lcbStdevs": (2.5, 1, 12),
}
OPENING_MOVES = 4

Values = dict[str, float]


def set_up(engine: Engine, side: int, opening: list[str]) -> None:
    """Komi levels the opening, or it would decide both games."""
    engine.ask(f"boardsize {side}")
    engine.ask("komi 6.5")
    for number, point in enumerate(opening):
        engine.ask(f"play {'BW'[number % 2]} {point}")
    engine.ask(f"komi {6.5 - round(engine.white_lead())}")


def black_wins(engine: Engine, side: int, black: Values, white: Values) -> bool:
    for number in range(3 * side * side):
        color, values = (("B", black), ("W", white))[number % 2]
        engine.ask(f"kata-set-params {json.dumps(values)}")
        if engine.ask(f"genmove {color}") == "resign":
            return color == "W"
        if not engine.ask("go-phase").startswith("play"):
            break
    return engine.ask("final_score").startswith("B")


def play_pair(engine: Engine, side: int, first: Values, second: Values, rng: random.Random) -> int:
    """1 if the first player won with both colours, -1 if the second did, or 0."""
    points = [f"{COLUMNS[x]}{y + 1}" for x in range(2, side - 2) for y in range(2, side - 2)]
    opening, wins = rng.sample(points, OPENING_MOVES), []
    for black, white in ((first, second), (second, first)):
        set_up(engine, side, opening)
        wins.append(black_wins(engine, side, black, white))
    return wins[0] - wins[1]


def shifted(values: Values, signs: dict[str, int], nudges: float) -> Values:
    return {
        name: max(least, min(most, values[name] + nudges * signs[name] * nudge))
        for name, (nudge, least, most) in NUDGES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("state", type=Path, help="the file that keeps the values so far")
    parser.add_argument("--engine", default="target/release/go-gtp --visits 100", help="a command line")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--pairs", type=int, default=3000)
    parser.add_argument("--step", type=float, default=0.03, help="at first, as a share of the nudge")
    args = parser.parse_args()
    engine = Engine(*shlex.split(args.engine), "--threads", "1", "--seed", "1")
    values, done = {name: float(engine.ask(f"kata-get-param {name}")) for name in NUDGES}, 0
    if args.state.exists():
        values, done = json.loads(args.state.read_text())
    for pair in range(done, args.pairs):
        rng = random.Random(f"{args.state.name} {pair}")
        signs = {name: rng.choice((-1, 1)) for name in NUDGES}
        result = play_pair(engine, args.size, shifted(values, signs, 1), shifted(values, signs, -1), rng)
        values = shifted(values, signs, result * args.step / math.sqrt(1 + 8 * pair / args.pairs))
        args.state.write_text(json.dumps([values, pair + 1]))
    print(*(f"--param {name}={value:.3g}" for name, value in values.items()))


if __name__ == "__main__":
    main()
