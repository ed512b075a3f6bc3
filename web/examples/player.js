// A scripted player on `site.js`. In one game she takes a move back and marks falsely; from another she walks away.
// Usage: node player.js FOLDER

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Game } from "go-gtp/rules";

/** @typedef {Pick<Game, "phase" | "deadline" | "board" | "marking" | "disputes" | "result"> & { refusal: string | null }} Page */

const THINKING_MS = 4000;
const SITE = fileURLToPath(new URL("site.js", import.meta.url));
const folder = process.argv[2] ?? "games";
let time = Date.UTC(2026, 0, 1);

/**
 * @param {number} game
 * @param {string[]} words
 * @returns {Page}
 */
function request(game, ...words) {
  const page = JSON.parse(execFileSync(process.execPath, [SITE, folder, `${game}`, `${time}`, ...words], { encoding: "utf8" }));
  time = page.time + THINKING_MS;
  console.log(`game ${game}: ${words.join(" ")}: ${page.refusal ?? page.result?.sentence ?? page.phase}`);
  return page;
}

/**
 * Passes until play stops. The first time that she marks, she claims one of the bot's living stones.
 * @param {number} game
 * @param {Page} page
 */
function goOn(game, page) {
  if (page.phase === "play") return request(game, "play", "pass");
  if (page.marking?.proposed) return request(game, page.disputes === 0 ? "dispute" : "accept");
  if (page.disputes === 0) {
    page.board.white.some((stone) => request(game, "dead", stone).refusal === null);
  } else {
    request(game, "suggest");
  }
  return request(game, "done");
}

mkdirSync(folder, { recursive: true });
request(1, "play", "A1");
request(1, "undo");
let page = request(1, "play", "B2");
while (page.phase !== "over") page = goOn(1, page);

time = request(2, "play", "D4").deadline ?? time;
request(2, "play", "pass");

for (const game of [1, 2]) console.log(Game.fromJSON(readFileSync(join(folder, `${game}.json`))).toSGF());
