// The engine's files, each fetched when it is first needed. A bundler finds them by these literal URLs.

import { GoError } from "./errors.js";
import { compile, readFile } from "./host.js";

/** The opcodes of `i8x16.bitselect`, and of `f32x4.relaxed_madd`. Each takes three vectors. */
const PLAIN_SIMD = [0xfd, 0x52];
const RELAXED_SIMD = [0xfd, 0x85, 0x02];

/**
 * Whether a module is valid whose one function applies this instruction to its three arguments.
 * @param {number[]} opcode
 */
function supports(opcode) {
  const [v128, localGet, end] = [0x7b, 0x20, 0x0b];
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, 8, 1, 0x60, 3, v128, v128, v128, 1, v128];
  const functions = [3, 2, 1, 0];
  const body = [0, localGet, 0, localGet, 1, localGet, 2, ...opcode, end];
  const code = [10, body.length + 2, 1, body.length, ...body];
  return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array([...header, ...types, ...functions, ...code]));
}

/**
 * Loads once. A failure is forgotten, so that the next call tries again.
 * @template Loaded
 * @param {() => Promise<Loaded>} load
 * @returns {() => Promise<Loaded>}
 */
function once(load) {
  /** @type {Promise<Loaded> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((cause) => {
      loading = undefined;
      throw cause;
    }));
}

const plainModule = once(() => compile(new URL("./wasm/engine-simd128.wasm", import.meta.url)));
const relaxedModule = once(() => compile(new URL("./wasm/engine-relaxed-simd.wasm", import.meta.url)));

export const mainNetwork = once(() => readFile(new URL("./networks/embedded.bin.xz", import.meta.url)));
export const humanNetwork = once(() => readFile(new URL("./networks/human.bin.gz", import.meta.url)));

/**
 * The fastest module that runs here and has the kernel. One that lacks the kernel refuses it by name.
 * @param {string | undefined} kernel
 */
export async function engineModule(kernel) {
  if (!supports(PLAIN_SIMD)) throw new GoError("unsupported", "the engine needs WebAssembly with SIMD, which this browser lacks");
  return kernel !== "simd128" && supports(RELAXED_SIMD) ? relaxedModule() : plainModule();
}
