#!/usr/bin/env python3
"""Plays many games through one `go-gtp gtp`, as a server would: with every kind of clock, with lag, and with changes of
size, rules and handicap. Fails on a loss on time, or if memory goes on growing. Needs Linux's /proc.

The lag is simulated: it is charged to the referee's clock, and not waited for.
"""

import argparse
import random
import tempfile
import time
from collections import Counter

from referee import Clock, Engine

SIZES = {(5, 5): 25, (6, 6): 15, (7, 7): 30, (7, 5): 10, (9, 9): 16, (13, 13): 3, (19, 19): 1}
RULES = ["japanese", "chinese", "aga", "aga-button", "new-zealand", "tromp-taylor"]
OPPONENT = {"black": "white", "white": "black"}

LAG_BUFFER = 1
# A busy machine may hold a process up for 0.4 s. Where one slow move loses, the buffer must cover that too.
LAG_RANGES = {"absolute": (0.9, 1), "byoyomi": (0.4, 0.6), "canadian": (0.4, 0.6), "fischer": (0.9, 1)}
KINDS = list(LAG_RANGES)
# Clocks are set so that a move has about this long, lag and all.
MOVE_SECONDS = 1.1
CANADIAN_STONE_SECONDS = 0.75
CANADIAN_STONES = 5
# In the other games the engine must keep the clocks itself.
SHARE_WITH_TIME_LEFT = 0.75

# The caches are full by the middle, so from there memory may grow by no more than this share.
MOST_GROWTH = 0.1


def time_control(kind: str, area: int) -> tuple[str, Clock]:
    """The arguments of kata-time_settings, and the referee's clock."""
    if kind == "absolute":
        main = MOVE_SECONDS * (0.55 * area + 20)
        return f"absolute {main}", Clock(main)
    if kind == "byoyomi":
        return f"byoyomi 1 {MOVE_SECONDS} 1", Clock(1, MOVE_SECONDS)
    if kind == "canadian":
        period = CANADIAN_STONES * CANADIAN_STONE_SECONDS
        return f"canadian 1 {period} {CANADIAN_STONES}", Clock(1, period, CANADIAN_STONES)
    return f"fischer 5 {LAG_BUFFER}", Clock(5, increment=LAG_BUFFER)


def reading(clock: Clock) -> str:
    """As time_left gives it."""
    if clock.main > 0:
        return f"{clock.main} 0"
    return f"{clock.period - clock.used} {clock.stones - clock.played}"


def play(engine: Engine, kind: str, rng: random.Random) -> tuple[int, float]:
    """Plays both sides. Returns the moves, and the least time that was ever in hand; below zero is a loss."""
    [(width, height)] = rng.choices(list(SIZES), list(SIZES.values()))
    settings, _ = time_control(kind, width * height)
    clocks = {color: time_control(kind, width * height)[1] for color in OPPONENT}
    engine.ask(f"boardsize {width} {height}")
    engine.ask(f"kata-set-rules {rng.choice(RULES)}")
    engine.ask(f"komi {rng.choice([0.5, 6.5, 7, 7.5])}")
    engine.ask(f"kata-time_settings {settings}")
    engine.ask(f"kata-set-param allowResignation {rng.choice([True, False])}")
    color = "black"
    if min(width, height) >= 7 and rng.random() < 0.2:
        engine.ask(f"fixed_handicap {rng.randint(2, 4)}")
        color = "white"
    sends_time_left = rng.random() < SHARE_WITH_TIME_LEFT

    moves: list[str] = []
    closest = float("inf")
    while moves[-2:] != ["pass", "pass"] and moves[-1:] != ["resign"] and closest >= 0:
        if sends_time_left:
            engine.ask(f"time_left {color} {reading(clocks[color])}")
        start = time.monotonic()
        moves.append(engine.ask(f"genmove {color}"))
        spent = time.monotonic() - start + rng.uniform(*LAG_RANGES[kind])
        closest = min(closest, clocks[color].charge(spent))
        color = OPPONENT[color]
    if moves[-1] == "pass":
        engine.ask("final_status_list dead")
    engine.accepts("kgs-chat private someone winrate")
    engine.ask("kgs-game_over")
    return len(moves), closest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    losses: Counter[str] = Counter()
    closest = dict.fromkeys(KINDS, float("inf"))
    megabytes = []
    all_moves = 0
    with tempfile.TemporaryDirectory() as folder:
        logs = f"logDir={folder},logAllGTPCommunication=true,logSearchInfo=true"
        config = f"lagBuffer={LAG_BUFFER},ponderingEnabled=true,{logs}"
        engine = Engine(args.binary, "gtp", "--threads", "1", "-override-config", config)
        for game in range(1, args.games + 1):
            kind = KINDS[game % len(KINDS)]
            moves, in_hand = play(engine, kind, rng)
            all_moves += moves
            losses[kind] += in_hand < 0
            closest[kind] = min(closest[kind], in_hand)
            megabytes.append(engine.megabytes("VmRSS"))
            if game % 10 == 0:
                print(
                    f"{game} games, {all_moves} moves: {losses.total()} lost on time, {megabytes[-1]:.1f} MB",
                    flush=True,
                )
        engine.ask("quit")

    for kind in KINDS:
        print(f"{kind}: {losses[kind]} lost on time; never less than {closest[kind]:.3f} s in hand")
    first_half, whole = max(megabytes[: (args.games + 1) // 2]), max(megabytes)
    print(f"memory: at most {first_half:.1f} MB in the first half, and {whole:.1f} MB in all")
    if losses.total() or whole > (1 + MOST_GROWTH) * first_half:
        raise SystemExit("failed")


if __name__ == "__main__":
    main()
