// The games that are in WebAssembly's memory.
//
// The garbage collector cannot see that memory, so a busy server would fill it long before its old games were
// collected. Only the most recently used stay there. The others wait as their logs, and are replayed if they are used.

import { Referee } from "./wasm/rules.js";

const MOST_IN_MEMORY = 256;

/**
 * The least recently used comes first.
 * @type {Set<Seat>}
 */
const inMemory = new Set();

/** Holds one game's referee, or its log. */
export class Seat {
  /** @type {Referee | string} */
  #held;

  /** @param {Referee} referee */
  constructor(referee) {
    this.#held = referee;
    this.#use();
  }

  get referee() {
    if (typeof this.#held === "string") this.#held = Referee.fromLog(this.#held);
    this.#use();
    return this.#held;
  }

  #use() {
    inMemory.delete(this);
    inMemory.add(this);
    if (inMemory.size > MOST_IN_MEMORY) {
      const [oldest] = inMemory;
      oldest.#putAway();
    }
  }

  #putAway() {
    const referee = /** @type {Referee} */ (this.#held);
    this.#held = referee.ask("stored", "null");
    referee.free();
    inMemory.delete(this);
  }
}
