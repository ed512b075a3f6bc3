import { createEngine } from "go-gtp";
import { Game } from "go-gtp/rules";

const game = new Game();
const engine = await createEngine();
// @ts-expect-error
game.play("red", "D4");
// @ts-expect-error
game.result.winner;
// @ts-expect-error
await engine.move(game, { rnak: "5k" });
// @ts-expect-error
(await engine.score(game)).teritory;
