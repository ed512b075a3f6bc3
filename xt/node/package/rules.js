import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, GoError, readRecords } from "go-gtp/rules";
import { BYO_YOMI, FINISHED } from "./samples.js";

test("a timed game is stored, replayed and lost on time", () => {
  const begun = new Game({ size: 9, handicap: 2, white: { name: "李]", rank: "3d" } });
  begun.startClocks(BYO_YOMI, new Date(1000));
  begun.play("white", "e5", 71_000.5);
  const game = Game.fromJSON(JSON.stringify(begun));
  assert.deepEqual([game.waitingFor, game.deadline, game.settings.komi], ["black", 221_000, 0.5]);
  assert.deepEqual(game.clocks(171_000).black, { main_ms: 0, period_ms: 20_000, periods: 2, stones: null, left_ms: 50_000 });
  assert.throws(() => game.timeOut("white", 300_000), { code: "has-time-left", detail: "white" });
  assert.deepEqual([game.enforceDeadline(220_999), game.enforceDeadline(221_000)], [null, "black"]);
  assert.match(game.toSGF().replaceAll("\n", ""), /PW\[李\\\]\]WR\[3d\]TM\[60\].*RE\[W\+T\].*WL\[30\]OW\[3\]/);
});

test("a copy follows a game by the entries that are new", () => {
  const [game, copy] = [new Game({ size: 9 }), new Game({ size: 9 })];
  game.startClocks(BYO_YOMI, 0);
  game.play("black", "E5", 10);
  copy.apply(game.log);
  game.takeBack(game.movesBackTo("black"), 20);
  copy.apply(game.log.slice(copy.log.length));
  assert.deepEqual(copy.toJSON(), game.toJSON());
  assert.deepEqual(copy.moves, []);
});

test("marks are previewed, agreed and counted", () => {
  const game = Game.fromSGF(FINISHED, { resume: true });
  assert.equal(game.toggleDead("black", "B9"), true);
  assert.equal(game.points().territory.black.length, 36);
  assert.equal(game.count({ dead: [] }).winner, "white");
  game.done("black");
  game.accept("white");
  assert.equal(game.result.sentence, "Black wins by 3.5 points.");
});

test("records are read from bytes in any encoding, and up to any move", () => {
  const shiftJis = Buffer.concat([Buffer.from("(;CA[Shift_JIS]RU[odd]PB["), Buffer.from([0x95, 0x5c]), Buffer.from("];B[dd];W[pp])(;SZ[9])")]);
  const [first, second] = readRecords(shiftJis);
  assert.deepEqual([first.warnings.length, second.warnings.length], [1, 0]);
  assert.deepEqual(Game.fromSGF(shiftJis).warnings, first.warnings);
  assert.equal(Game.fromSGF(first.sgf).players.black.name, "表");
  assert.deepEqual(Game.fromSGF(shiftJis, { played: 1 }).moves, [{ color: "black", move: "D16" }]);
});

test("whatever is bad throws with a code and a sentence, and changes nothing", () => {
  const game = new Game({ size: 9 });
  game.play("black", "E5");
  const stored = JSON.stringify(game);
  const circular = {};
  circular.size = circular;
  const pass = { event: "play", color: "white", at: "pass" };
  for (const [code, message, attempt] of [
    ["illegal", /E5 is occupied/, () => game.play("white", "E5")],
    ["illegal", /off the board/, () => game.play("white", "T19")],
    ["out-of-turn", /white's turn/, () => game.play("black", "C3")],
    ["out-of-turn", /black's turn/, () => game.apply([pass, pass])],
    ["not-marking", /not stopped/, () => game.setMarks("white", {})],
    ["nothing-to-undo", /no move/, () => game.takeBack(2)],
    ["needs-time", /time/, () => game.startClocks(BYO_YOMI)],
    ["time-control", /no time/, () => game.startClocks({ main_ms: 0 }, 0)],
    ["bad-argument", /`main`/, () => game.startClocks({ main: 60 }, 0)],
    ["bad-argument", /NaN/, () => game.play("white", "C3", new Date("never"))],
    ["bad-argument", /-1/, () => game.play("white", "C3", -1)],
    ["bad-argument", /red/, () => game.play("red", "C3")],
    ["bad-argument", /I3/, () => game.play("white", "I3")],
    ["bad-argument", /`at`/, () => game.play("white")],
    ["bad-argument", /size/, () => new Game({ size: 26 })],
    ["bad-argument", /komi is NaN/, () => new Game({ komi: NaN })],
    ["bad-argument", /komi/, () => new Game({ komi: 6.3 })],
    ["bad-argument", /boardSize/, () => new Game({ boardSize: 9 })],
    ["bad-argument", /chess/, () => new Game({ rules: "chess" })],
    ["bad-argument", /object/, () => new Game(9)],
    ["bad-argument", /circular|stack/i, () => new Game(circular)],
    ["bad-argument", /text or bytes/, () => Game.fromSGF(null)],
    ["handicap-count", /10/, () => new Game({ handicap: 10 })],
    ["bad-record", /no game/, () => Game.fromSGF("hello")],
    ["bad-record", /move 2/, () => Game.fromSGF("(;B[aa];W[aa])")],
    ["bad-record", /32 MB/, () => readRecords(new Uint8Array(40e6))],
    ["bad-log", /not a game log/, () => Game.fromJSON(stored.slice(0, 50))],
    ["bad-log", /not a game log/, () => Game.fromJSON("[".repeat(1e6))],
    ["bad-log", /format 99/, () => Game.fromJSON({ ...game.toJSON(), format: 99 })],
  ]) {
    assert.throws(attempt, (error) => {
      assert.ok(error instanceof GoError, `${attempt}: ${error}`);
      assert.equal(error.code, code, `${attempt}: ${error}`);
      assert.match(error.message, message);
      return true;
    });
    assert.equal(JSON.stringify(game), stored);
  }
  game.play("white", "C3");
  assert.equal(game.legalPoints("black").length, 79);
});

test("games need no freeing: many take no more memory than a few, and an old one still works", () => {
  const first = Game.fromJSON({ ...new Game({ size: 9 }).toJSON(), room: 7 });
  first.startClocks(BYO_YOMI, 0);
  const memoryAfter = (count) => {
    for (let made = 0; made < count; made += 1) new Game({ handicap: 9 });
    return process.memoryUsage().external;
  };
  const few = memoryAfter(1000);
  assert.ok(memoryAfter(20_000) < few + 5e6);
  first.play("black", "E5", 5000);
  assert.deepEqual([first.deadline, first.toJSON().room], [155_000, 7]);
});
