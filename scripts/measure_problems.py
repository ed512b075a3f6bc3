#!/usr/bin/env python3
"""Measures how many life-and-death problems `go-gtp solve` gets right, and how many it proves.

The file has a JSON object a line: `id`, `band`, `size`, the stones `black` and `white`, `to_move` (B or W), and the
first moves that are `right`. The solver is given the stones and the turn, and nothing of the goal.
"""

import argparse
import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def as_sgf(problem: Any) -> str:
    def value(vertex: str) -> str:
        column = LETTERS.index(vertex[0])
        rows_above = problem["size"] - int(vertex[1:])
        return f"[{chr(ord('a') + column)}{chr(ord('a') + rows_above)}]"

    black = "".join(map(value, problem["black"]))
    white = "".join(map(value, problem["white"]))
    return f"(;SZ[{problem['size']}]AB{black}AW{white}PL[{problem['to_move']}])"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="go-gtp, and any flags")
    args = parser.parse_args()
    problems = [json.loads(line) for line in args.problems.read_text().splitlines()]
    program, *flags = args.command
    collection = "".join(map(as_sgf, problems))
    output = subprocess.check_output([program, "solve", "--json", "-", *flags], input=collection, text=True)

    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for problem, answer in zip(problems, map(json.loads, output.splitlines()), strict=True):
        is_right = answer["move"] in problem["right"]
        is_proved = answer["proved"]
        if not is_right:
            print(f"{problem['id']}: {answer['sentence']} Of {answer['moves']}, wanted {problem['right']}.")
        for band in (problem["band"], "all"):
            counts[band].update(problems=1, right=is_right, proved=is_proved, proved_and_right=is_right and is_proved)
    for band, count in counts.items():
        print(f"{band}: " + ", ".join(f"{number:d} {name}" for name, number in count.items()))


if __name__ == "__main__":
    main()
