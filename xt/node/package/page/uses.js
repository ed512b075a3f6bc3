// What a page does with the package.
import { createEngine } from "go-gtp";
import { Game } from "go-gtp/rules";

export async function bench(kernel) {
  const engine = await createEngine({ kernel });
  const { signature } = await engine.bench({ size: 9, positions: 2, visits: 50 });
  engine.close();
  return { kernel: engine.kernel, signature };
}

export async function reply() {
  const engine = await createEngine({ rank: "12k", seed: 7 });
  const game = new Game({ size: 9, ko: "simple" });
  game.play("black", "E5");
  game.apply((await engine.move(game)).events);
  engine.close();
  return game.moves[1].move;
}

export async function abortAndGoOn() {
  const engine = await createEngine();
  const stop = new AbortController();
  const endless = engine.analyze(new Game(), { visits: 1e6, signal: stop.signal, onProgress: () => stop.abort() });
  const codeOf = (call) => call.catch((error) => error.code);
  const outcomes = [await codeOf(endless), await codeOf(engine.score("no record")), await engine.gtp("protocol_version")];
  engine.close();
  return outcomes;
}
