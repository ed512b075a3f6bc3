#!/usr/bin/env python3
"""Measures the review against a strong network. Reviews and verdicts are cached on disk.

claims   what the listed better moves gain, against what the review claims
means    each player's mean loss, against the judge's
worst    how many of a deep review's five worst moves are listed, and the CPU time of both
"""

import argparse
import hashlib
import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from analyst import Analyst
from records import Record, read_collection

WORST_MOVES = 5
# An oversight that is repeated may be listed at another of its moves.
NEARBY_MOVES = 2


class Cache:
    """One file for each answer, so that a run can be stopped and taken up again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, question: Any, answer: Callable[[], Any]) -> Any:
        path = self.folder / hashlib.sha256(json.dumps(question).encode()).hexdigest()
        if not path.exists():
            path.write_text(json.dumps(answer()))
        return json.loads(path.read_text())


class Reviewer:
    """A `review` command. A new build of its program gets new entries in the cache."""

    def __init__(self, command: str, cache: Cache) -> None:
        self.program, *self.flags = shlex.split(command)
        self.build = hashlib.sha256(Path(shutil.which(self.program) or self.program).read_bytes()).hexdigest()
        self.cache = cache

    def review(self, game: Record) -> Any:
        """The line of `--json`, with the CPU time under `seconds`."""
        return self.cache.get([self.build, self.flags, game.text], lambda: self.run(game))

    def run(self, game: Record) -> Any:
        command = [self.program, "review", "-", "--json", "--threads", "1", *self.flags]
        before = os.times()
        output = subprocess.run(command, input=f"(;{game.text}", capture_output=True, text=True, check=True).stdout
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        return json.loads(output) | {"seconds": seconds}


class Judge:
    """A strong network behind the JSON protocol."""

    def __init__(self, program: str, model: str, cache: Cache) -> None:
        self.model = model
        self.cache = cache
        self.analyst = Analyst(program, "--model", model, "--threads", "1", "--seed", "0")

    def black_lead(self, game: Record, moves: list[tuple[str, str]], visits: int) -> float:
        query = game.query(moves, visits)
        return float(self.cache.get([self.model, query], lambda: self.analyst.ask(query)["rootInfo"]["scoreLead"]))

    def gain(self, game: Record, number: int, better: str, visits: int) -> float:
        """The points by which `better` beats the move with this number: the position after each is searched."""
        *earlier, (color, played) = game.named_moves[:number]
        after_better = self.black_lead(game, [*earlier, (color, better)], visits)
        after_played = self.black_lead(game, [*earlier, (color, played)], visits)
        return sign(color) * (after_better - after_played)

    def mean_loss(self, game: Record, color: str) -> float:
        """By one look at each position. Gains count against losses, so the noise of a look cancels."""
        moves = game.named_moves
        leads = [self.black_lead(game, moves[:count], 1) for count in range(len(moves) + 1)]
        falls = [leads[index] - leads[index + 1] for index, (mover, _) in enumerate(moves) if mover == color]
        return sign(color) * statistics.mean(falls)


def sign(color: str) -> int:
    return 1 if color == "B" else -1


def share(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (count + z * z / 2) / (total + z * z)
    radius = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return f"{count} of {total}, {count / total:.1%} ({middle - radius:.1%} to {middle + radius:.1%})"


def ratio(tops: list[float], bottoms: list[float]) -> str:
    """Of the sums, with its standard error."""
    value = sum(tops) / sum(bottoms)
    residuals = [top - value * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    error = math.sqrt(len(tops)) * statistics.stdev(residuals) / sum(bottoms)
    return f"{sum(tops):.1f} / {sum(bottoms):.1f} = {value:.2f} ± {error:.2f}"


def claims(games: list[Record], reviewer: Reviewer, judge: Judge, visits: int) -> list[float]:
    """Returns the points that each game's better moves gain."""
    claimed_by_game = []
    gains_by_game = []
    for game in games:
        review = reviewer.review(game)
        listed = [review["moves"][number - 1] for number in review["mistakes"]]
        claimed_by_game.append(sum(move["loss"] for move in listed))
        gains_by_game.append([judge.gain(game, move["number"], move["best"], visits) for move in listed])
    gains = [gain for game_gains in gains_by_game for gain in game_gains]
    gained_by_game = [sum(game_gains) for game_gains in gains_by_game]
    print(f"better moves that gain under a point: {share(sum(gain < 1 for gain in gains), len(gains))}")
    print(f"points claimed / gained: {ratio(claimed_by_game, gained_by_game)}")
    seconds = sum(reviewer.review(game)["seconds"] for game in games)
    print(f"CPU time: {seconds:.0f} s for {sum(len(game.moves) for game in games)} moves in {len(games)} games")
    return gained_by_game


def means(games: list[Record], reviewer: Reviewer, judge: Judge) -> None:
    claimed = []
    judged = []
    for game in games:
        for color, name in (("B", "black"), ("W", "white")):
            claimed.append(reviewer.review(game)["players"][name]["loss"])
            judged.append(judge.mean_loss(game, color))
    error = statistics.mean(abs(one - other) for one, other in zip(claimed, judged, strict=True))
    print(f"{len(claimed)} players' mean losses, claimed / judged: {ratio(claimed, judged)}; mean error {error:.2f}")


def worst(games: list[Record], reviewer: Reviewer, deep: Reviewer) -> None:
    found = []
    found_nearby = []
    for game in games:
        listed = reviewer.review(game)["mistakes"]
        for number in deep.review(game)["mistakes"][:WORST_MOVES]:
            found.append(number in listed)
            found_nearby.append(any(abs(number - other) <= NEARBY_MOVES for other in listed))
    print(f"the deep review's worst moves that are listed: {share(sum(found), len(found))}")
    print(f"within {NEARBY_MOVES} moves of one that is: {share(sum(found_nearby), len(found))}")
    seconds = [[one.review(game)["seconds"] for game in games] for one in (reviewer, deep)]
    print(f"CPU seconds against the deep review's: {ratio(*seconds)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["claims", "means", "worst"])
    parser.add_argument("games", type=Path, help="a collection of people's games, without variations")
    parser.add_argument("--review", default="target/release/go-gtp --model embedded", help="program and flags")
    parser.add_argument("--against", help="program and flags of a review to compare with; for `worst`, the deep one")
    parser.add_argument("--go-gtp", default="target/release/go-gtp", help="the program that runs the judge")
    parser.add_argument("--judge", default="b10c384", help="the judge's network")
    parser.add_argument("--visits", type=int, default=12, help="the judge's, for each position")
    parser.add_argument("--size", type=int, default=19)
    parser.add_argument("--count", type=int, default=10, help="games, evenly spread over the collection")
    parser.add_argument("--cache", type=Path, default=Path("target/measure-review"))
    args = parser.parse_args()
    if args.measure == "worst" and not args.against:
        parser.error("`worst` needs the deep review as --against")

    games = [game for game in read_collection(args.games) if game.side == args.size]
    games = games[:: max(1, len(games) // args.count)][: args.count]
    cache = Cache(args.cache)
    reviewer = Reviewer(args.review, cache)
    if args.measure == "worst":
        worst(games, reviewer, Reviewer(args.against, cache))
        return
    judge = Judge(args.go_gtp, args.judge, cache)
    if args.measure == "means":
        means(games, reviewer, judge)
        return
    gained = claims(games, reviewer, judge, args.visits)
    if args.against:
        print(f"\n{args.against}")
        gained_by_other = claims(games, Reviewer(args.against, cache), judge, args.visits)
        print(f"\npoints gained, against that review's: {ratio(gained, gained_by_other)}")


if __name__ == "__main__":
    main()
