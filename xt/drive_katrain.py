"""Has KaTrain analyse a game and move with each of its players, through the engine whose command line is given."""

import signal
import sys
import time

from katrain.core.ai import generate_ai_move
from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import AI_ANTIMIRROR, AI_HUMAN, AI_PRO, AI_STRATEGIES, OUTPUT_ERROR, OUTPUT_KATAGO_STDERR
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game, KaTrainSGF

RECORD = "(;SZ[9]KM[6.5]RU[Japanese];B[ee];W[cc];B[gc];W[dg];B[fg];W[ce];B[ia];W[eb])"
BLUNDER = 7
# White has copied five moves, and would win by the komi.
MIRROR = "(;SZ[9]KM[6.5]RU[Chinese];B[cc];W[gg];B[gc];W[cg];B[ec];W[eg];B[bd];W[hf];B[hd];W[bf])"
errors = []
# KaTrain's window shows a line of the engine's standard error only if it holds this word.
shown = []


class App(KaTrainBase):
    def log(self, message: str, level: int = 0) -> None:
        if level == OUTPUT_ERROR:
            errors.append(message)
        if level == OUTPUT_KATAGO_STDERR and "error" in message.lower():
            shown.append(message)

    def update_state(self, *args: object, **kwargs: object) -> None:
        pass


# KaTrain has no time limits of its own.
signal.alarm(300)
app = App(force_package_config=True)
settings = {"backend": "custom", "altcommand": f"exec {sys.argv[1]}", "allow_recovery": False, "max_visits": 40}
engine = KataGoEngine(app, app.config("engine") | settings)

game = Game(app, engine, move_tree=KaTrainSGF.parse_sgf(RECORD))
game.redo(99)
nodes = game.current_node.nodes_from_root
while not all(node.analysis_complete for node in nodes):
    time.sleep(0.05)
losses = [node.points_lost for node in nodes[1:]]
assert losses.index(max(losses)) + 1 == BLUNDER, losses
assert all(len(node.ownership) == 81 and len(node.policy) == 82 for node in nodes)

# The human-like player complains of any other size.
game = Game(app, engine, game_properties={"SZ": 19})
for strategy in AI_STRATEGIES:
    move, node = generate_ai_move(game, strategy, app.config(f"ai/{strategy}"))
    print(f"{strategy}: {move.gtp()}")
    assert not move.is_pass and node.parent is not None, strategy
generate_ai_move(game, AI_HUMAN, {"human_kyu_rank": -8, "modern_style": True})
generate_ai_move(game, AI_HUMAN, {"human_kyu_rank": -1, "modern_style": True})
generate_ai_move(game, AI_HUMAN, {"human_kyu_rank": 5, "modern_style": True})
generate_ai_move(game, AI_PRO, {"pro_year": 1850})

game = Game(app, engine, move_tree=KaTrainSGF.parse_sgf(MIRROR))
game.redo(99)
move, _ = generate_ai_move(game, AI_ANTIMIRROR, {})
assert move.gtp() == "E5", move.gtp()

engine.shutdown(finish=True)
assert not errors, errors
# The user is told of each player that is not as its label says, and of no other.
for profile in ("preaz_8k", "proyear_1914", "rank_9d", "rank_2d", "proyear_1850"):
    assert profile in shown.pop(0)
assert not shown, shown
