// The one kind of error, and the checks on arguments that JSON or WebAssembly would blur.

/** Whatever the package refuses. Nothing has then changed, and the next call works. */
export class GoError extends Error {
  /**
   * @param {import("./rules-types.js").ErrorCode} code
   * @param {string} message
   * @param {{ detail?: unknown, cause?: unknown }} [more]
   */
  constructor(code, message, more = {}) {
    super(message, "cause" in more ? { cause: more.cause } : {});
    // Code that takes an AbortSignal knows an abort by this name.
    this.name = code === "aborted" ? "AbortError" : "GoError";
    /** What went wrong, for a program to test. */
    this.code = code;
    /** What a refusal of the rules is about, such as a colour or a point; otherwise null. */
    this.detail = more.detail ?? null;
  }
}

/**
 * The bindings refuse by throwing a string of JSON. Anything else that they throw is a crash.
 * @param {unknown} thrown
 */
export function errorFrom(thrown) {
  if (typeof thrown !== "string") {
    return new GoError("crashed", `go-gtp stopped, perhaps for lack of memory: ${thrown}`, { cause: thrown });
  }
  const { code, message, detail } = JSON.parse(thrown);
  return new GoError(code, message, { detail });
}

/**
 * As `JSON.stringify`, but NaN is refused: as null it would pass for an option left out.
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(value) {
  try {
    return JSON.stringify(value ?? null, (key, part) => {
      if (typeof part === "number" && !Number.isFinite(part)) throw new RangeError(`${key || "a number"} is ${part}`);
      if (typeof part === "function" || typeof part === "symbol") throw new TypeError(`${key || "a value"} is a ${typeof part}`);
      return part;
    });
  } catch (cause) {
    throw new GoError("bad-argument", /** @type {Error} */ (cause).message, { cause });
  }
}

/**
 * @template {object} T
 * @param {T} options
 * @returns {T}
 */
export function checkedOptions(options) {
  if (typeof options !== "object" || options === null || Array.isArray(options) || isBytes(options)) {
    throw new GoError("bad-argument", "the options must be an object");
  }
  return options;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayBuffer | ArrayBufferView}
 */
export function isBytes(value) {
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

/**
 * A copy, so that the caller may go on using the original.
 * @param {unknown} file
 * @param {string} what
 * @returns {Uint8Array}
 */
export function bytesOf(file, what) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (!isBytes(file)) throw new GoError("bad-argument", `${what} must be a file's text or bytes`);
  const view = ArrayBuffer.isView(file) ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength) : new Uint8Array(file);
  return view.slice();
}

/**
 * Whole milliseconds. Anything else is left for the bindings to refuse.
 * @param {import("./rules-types.js").Time | undefined} time
 */
export function millisecondsOf(time) {
  if (time instanceof Date) return time.getTime();
  return typeof time === "number" ? Math.floor(time) : time;
}
