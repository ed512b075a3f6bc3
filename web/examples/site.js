// A Go site where people play timed games as Black against the bot. All that it stores is each game's log.
//
// Each request is a run of its own, so the site restarts between any two moves. `player.js` plays on it.
// Usage: node site.js FOLDER GAME_NUMBER TIME ACTION [POINT]

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "go-gtp";
import { Game, GoError } from "go-gtp/rules";

const [folder, number, time, action, point] = process.argv.slice(2);
const file = join(folder, `${number}.json`);
// A real site would call Date.now(). Here the request gives the time, so that nobody need wait for a timeout.
const now = () => Number(time) + performance.now();
// The game's number is its seed: games differ, and each can be replayed.
const engine = await createEngine({ rank: "12k", seed: Number(number), resigns: false });

function newGame() {
  const game = new Game({ size: 7, black: { name: "Ann", rank: "15k" }, white: { name: "go-gtp", rank: "12k" } });
  game.startClocks({ main_ms: 300_000, overtime: { system: "byo-yomi", period_ms: 30_000, periods: 3 } }, now());
  return game;
}

/** @type {Record<string, (game: Game) => unknown>} */
const ACTIONS = {
  look: () => {},
  play: (game) => game.play("black", point, now()),
  undo: (game) => game.takeBack(game.movesBackTo("black") ?? 0, now()),
  dead: (game) => game.toggleDead("black", point, now()),
  suggest: async (game) => game.setMarks("black", await engine.judge(game), now()),
  done: (game) => game.done("black", now()),
  accept: (game) => game.accept("black", now()),
  dispute: (game) => game.dispute("black", now()),
};

/** @param {Game} game */
async function takeBotTurns(game) {
  while (game.waitingFor === "white") {
    const turn = game.phase === "play" ? await engine.move(game, { now: now() }) : await engine.mark(game);
    game.apply(turn.events, now());
  }
}

const game = existsSync(file) ? Game.fromJSON(readFileSync(file)) : newGame();
let refusal = null;
game.enforceDeadline(now());
try {
  await ACTIONS[action](game);
  await takeBotTurns(game);
} catch (error) {
  if (!(error instanceof GoError)) throw error;
  refusal = error.message;
}

// By way of another name, so that a crash leaves the old log whole.
writeFileSync(`${file}.new`, JSON.stringify(game));
renameSync(`${file}.new`, file);

const { phase, deadline, board, marking, disputes, result } = game;
console.log(JSON.stringify({ refusal, phase, deadline, board, marking, disputes, result, time: Math.ceil(now()) }));
