#!/usr/bin/env python3
"""Plays the engine against an opponent who only copies its moves, and counts the games in which the mirror breaks.

As Black the copier takes the centre first. Where it cannot copy, it passes. A game is left at the break, since the
rest costs far more time, unless --to-the-end is given.
"""

import argparse
import shlex

from records import COLUMNS
from referee import Engine


def opposite(vertex: str, side: int) -> str:
    if vertex == "pass":
        return vertex
    return f"{COLUMNS[side - 1 - COLUMNS.index(vertex[0])]}{side + 1 - int(vertex[1:])}"


def stones_ahead(engine: Engine, color: str, other: str) -> int:
    return len(engine.ask(f"list_stones {color}").split()) - len(engine.ask(f"list_stones {other}").split())


def play(engine: Engine, side: int, copier: str, to_the_end: bool) -> tuple[int | None, str]:
    """Returns the engine's move at which it first got a stone ahead of the mirror, if it did, and the result."""
    color = "white" if copier == "black" else "black"
    if copier == "black":
        engine.ask(f"play black {COLUMNS[side // 2]}{side // 2 + 1}")
    ahead_at_first = stones_ahead(engine, color, copier)
    broken_at = None
    for number in range(1, 2 * side * side):
        move = engine.ask(f"genmove {color}")
        if move == "resign":
            return broken_at, f"{copier[0].upper()}+R"
        if not engine.accepts(f"play {copier} {opposite(move, side)}"):
            engine.ask(f"play {copier} pass")
        if move == "pass":
            break
        if broken_at is None and stones_ahead(engine, color, copier) > ahead_at_first:
            broken_at = number
            if not to_the_end:
                return broken_at, f"White leads by {engine.white_lead():.1f}"
    return broken_at, engine.ask("final_score")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="a command line")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--komi", default="0")
    parser.add_argument("--rules", default="chinese")
    parser.add_argument("--copier", choices=["black", "white"], default="black")
    parser.add_argument("--to-the-end", action="store_true")
    args = parser.parse_args()
    if args.copier == "black" and args.size % 2 == 0:
        parser.error("Black can begin a mirror only on a board that has a centre")

    engine = Engine(*shlex.split(args.engine))
    engine.ask(f"kata-set-rules {args.rules}")
    broken = 0
    for seed in range(1, args.games + 1):
        for command in (f"boardsize {args.size}", f"komi {args.komi}", f"set_random_seed {seed}"):
            engine.ask(command)
        broken_at, result = play(engine, args.size, args.copier, args.to_the_end)
        broken += broken_at is not None
        print(f"seed {seed}: {f'broken at its move {broken_at}' if broken_at else 'copied'}; {result}", flush=True)
    print(f"broken in {broken} of {args.games} games")


if __name__ == "__main__":
    main()
