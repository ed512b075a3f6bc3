"""Has KaTrain analyse a game and move with each of its players, through the engine whose command line is given."""

import signal
import sys
import time

from katrain.core.ai import generate_ai_move
from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import AI_STRATEGIES, OUTPUT_ERROR
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game, KaTrainSGF

RECORD = "(;SZ[9]KM[6.5]RU[Japanese];B[ee];W[cc];B[gc];W[dg];B[fg];W[ce];B[ia];W[eb])"
BLUNDER = 7
errors = []


class App(KaTrainBase):
    def log(self, message: str, level: int = 0) -> None:
        if level == OUTPUT_ERROR:
            errors.append(message)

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
engine.shutdown(finish=True)
assert not errors, errors
