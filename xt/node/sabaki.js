// Drives the engine through Sabaki's own controller. Usage: node sabaki.js ENGINE
import assert from "node:assert/strict";
import gtp from "@sabaki/gtp";

const controller = new gtp.Controller(process.argv[2], ["--seed", "1", "--level", "7"]);
const tracker = new gtp.ControllerStateTracker(controller);
const sent = [];
controller.on("command-sent", ({ command }) => sent.push(command.name));
controller.start();

async function ask(name, args = [], subscriber = undefined) {
  const response = await controller.sendCommand({ name, args }, subscriber);
  assert.equal(response.error, false, `${name}: ${response.content}`);
  return response.content;
}

const history = (...moves) => moves.map((vertex, index) => ({ name: "play", args: [index % 2 ? "W" : "B", vertex] }));
const sync = (moves) => tracker.sync({ komi: 7, boardsize: [9, 9], history: moves });

try {
  await sync(history("E5", "C3", "G3"));
  assert.equal(await ask("list_stones", ["b"]), "E5 G3");

  await sync(history("E5", "C3", "G7"));
  assert.equal(await ask("list_stones", ["b"]), "G7 E5");
  assert.ok(sent.includes("undo"), "the controller should have stepped back with undo");

  // Sabaki interrupts an analysis with protocol_version.
  let interruption;
  const analysis = await ask("kata-analyze", ["W", "5"], ({ line }) => {
    if (line.startsWith("info ")) interruption ??= ask("protocol_version");
  });
  assert.match(analysis, /info move [A-J]\d visits \d+ .*winrate [01]\.\d+ .*scoreLead -?\d.* pv [A-J]\d/);
  assert.equal(await interruption, "2");

  const generated = (await ask("kata-genmove_analyze", ["W", "50"])).match(/^play ([A-J]\d)$/m)[1];
  assert.ok((await ask("list_stones", ["w"])).includes(generated));
  assert.equal(tracker.state.history.length, 4);
} finally {
  await controller.stop();
}
