// What differs between Node.js and a browser. Node's modules are not imported, so no bundler sees them.

import { GoError } from "./errors.js";

/**
 * A module of Node's, or undefined in a browser.
 * @param {string} name
 * @returns {any}
 */
export function nodeModule(name) {
  return /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);
}

/**
 * One of the package's own files.
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readFile(url) {
  try {
    const files = url.protocol === "file:" ? nodeModule("node:fs/promises") : undefined;
    if (files) return await files.readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // A server for single-page apps answers with its index for a file that it lacks.
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent a web page");
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw loadFailure(url, cause);
  }
}

/** @param {URL} url */
export async function compile(url) {
  if (typeof WebAssembly !== "object") throw new GoError("unsupported", "this browser has no WebAssembly");
  const bytes = await readFile(url);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw loadFailure(url, cause);
  }
}

/**
 * @param {URL} url
 * @param {unknown} cause
 */
function loadFailure(url, cause) {
  return new GoError("load-failed", `cannot load ${url}: ${/** @type {Error} */ (cause).message}`, { cause });
}
