// One worker, from the outside: a request goes in, and a promise of its answer comes out.

import { GoError, errorFrom } from "./errors.js";
import { nodeModule } from "./host.js";

/**
 * @import { Progress } from "./engine-types.js"
 *
 * @typedef {{ options: string, network?: Uint8Array, humanNetwork?: Uint8Array }} Recipe
 * @typedef {{ name: string, options: string, game?: { bytes: Uint8Array, isLog: boolean } }} Call
 * @typedef {{ start?: Recipe & { module: object, main: Uint8Array }, human?: Uint8Array, call?: Call }} Request
 * @typedef {{ progress?: Progress, answer?: string, thrown?: unknown }} Reply
 * @typedef {{ resolve(answer: any): void, reject(error: unknown): void, onProgress?(progress: Progress): void }} Asker
 */

const WORKER_FAILED = "the engine's worker failed; it must be served from the page's own origin";

export class Thread {
  /** @type {Worker & { ref?(): void, unref?(): void }} */
  #worker;
  /** @type {Asker | undefined} */
  #asker;
  /**
   * Why it has ended, if it has.
   * @type {unknown}
   */
  #ending;

  hasHumanNetwork = false;

  constructor() {
    const threads = nodeModule("node:worker_threads");
    if (threads) {
      // The program's own flags, such as --input-type, are not meant for this file. The name is
      // apart from the URL so that a bundler, which takes the browser's line, leaves this one alone.
      const file = "./worker.js";
      const worker = new threads.Worker(new URL(file, import.meta.url), { execArgv: [] });
      worker.on("message", (/** @type {Reply} */ reply) => this.#receive(reply));
      worker.on("error", (/** @type {Error} */ cause) => this.end(errorFrom(cause)));
      worker.unref();
      this.#worker = worker;
      return;
    }
    try {
      this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    } catch (cause) {
      throw new GoError("load-failed", WORKER_FAILED, { cause });
    }
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (cause) => this.end(new GoError("load-failed", WORKER_FAILED, { cause }));
  }

  get hasEnded() {
    return this.#ending !== undefined;
  }

  /**
   * Only one request may be open at a time.
   * @param {Request} request
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<any>}
   */
  ask(request, onProgress) {
    if (this.hasEnded) return Promise.reject(this.#ending);
    return new Promise((resolve, reject) => {
      this.#asker = { resolve, reject, onProgress };
      // An idle worker must not keep Node.js running, and a busy one must.
      this.#worker.ref?.();
      this.#worker.postMessage(request);
    });
  }

  /**
   * Ends the worker, whatever it is doing. An open request fails with the error.
   * @param {unknown} error
   */
  end(error) {
    this.#ending ??= error;
    this.#takeAsker()?.reject(error);
    this.#worker.terminate();
  }

  /** @param {Reply} reply */
  #receive({ progress, answer, thrown }) {
    if (progress) {
      this.#report(progress);
    } else if (answer !== undefined) {
      this.#takeAsker()?.resolve(JSON.parse(answer));
    } else if (typeof thrown === "string") {
      this.#takeAsker()?.reject(errorFrom(thrown));
    } else {
      // After a crash the module's memory cannot be trusted.
      this.end(errorFrom(thrown));
    }
  }

  /** @param {Progress} progress */
  #report(progress) {
    try {
      this.#asker?.onProgress?.(progress);
    } catch (error) {
      this.end(error ?? new GoError("aborted", "onProgress threw"));
    }
  }

  #takeAsker() {
    const asker = this.#asker;
    this.#asker = undefined;
    this.#worker.unref?.();
    return asker;
  }
}
