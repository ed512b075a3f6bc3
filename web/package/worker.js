// The worker. It answers each message from `thread.js` once, and may report progress before that.

import { nodeModule } from "./host.js";
import { Core, initSync, supplyHumanNetwork, supplyMainNetwork } from "./wasm/engine.js";

/** @import { Reply, Request } from "./thread.js" */

const MS_BETWEEN_REPORTS = 50;

/** @type {{ postMessage(reply: Reply): void, addEventListener(type: string, listener: (event: MessageEvent) => void): void }} */
const port = nodeModule("node:worker_threads")?.parentPort ?? globalThis;

/** @type {Core} */
let core;

/** Reports the first step and the last, and between them no more than a page can draw. */
function progressListener() {
  let lastReport = -Infinity;
  return {
    /**
     * @param {number} done
     * @param {number} [total]
     */
    progress(done, total) {
      if (done !== total && performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
      lastReport = performance.now();
      port.postMessage({ progress: { done, total: total ?? null } });
    },
  };
}

/** @param {Request} request */
function answer({ start, human, call }) {
  if (start) {
    initSync({ module: start.module });
    supplyMainNetwork(start.main);
    core = new Core(start.options, start.network, start.humanNetwork);
  }
  if (human) supplyHumanNetwork(human);
  if (!call) return "null";
  return core.call(call.name, call.options, call.game?.bytes ?? new Uint8Array(), call.game?.isLog ?? false, progressListener());
}

port.addEventListener("message", ({ data }) => {
  try {
    port.postMessage({ answer: answer(data) });
  } catch (thrown) {
    port.postMessage({ thrown: typeof thrown === "string" ? thrown : new Error(String(thrown)) });
  }
});
