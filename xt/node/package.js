// Installs the npm package in an empty folder, beside the files of `package/`, and uses it from there in every way.
// Usage: node package.js PACKED_FILE CHROMIUM NATIVE_PROGRAM
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import * as vite from "vite";

const [packed, executablePath, native] = process.argv.slice(2).map((path) => resolve(path));
const here = import.meta.dirname;
const folder = mkdtempSync(join(tmpdir(), "go-gtp-package-"));
const installed = join(folder, "node_modules/go-gtp");

const KERNELS = ["simd128", "relaxed-simd"];
const BENCH = "bench --size 9 --positions 2 --visits 50".split(" ");
const signature = execFileSync(native, BENCH, { encoding: "utf8" }).trim().split(" ").at(-1);
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** No script from a string or from another origin. */
const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

function run(program, ...words) {
  const env = { ...process.env, GO_NATIVE: native, GO_NETWORK: join(here, "../../src/net/embedded.bin"), GO_GTP_NETWORKS: join(folder, "no networks") };
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: folder, env, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
cpSync(join(here, "package"), folder, { recursive: true });
cpSync(join(here, "../../web/examples"), folder, { recursive: true });
const browser = await chromium.launch({ executablePath });

function inNode() {
  test("the rules", () => void run(process.execPath, "rules.js"));
  test("the engine", () => void run(process.execPath, "engine.js"));

  for (const kernel of KERNELS) {
    test(`the bench signature is the native one on ${kernel}`, () => {
      // Node.js 20 has relaxed SIMD only behind a flag, which later versions no longer know.
      const flags = process.versions.node.startsWith("20.") ? ["--experimental-wasm-relaxed-simd"] : [];
      const script = `import { bench } from "./page/uses.js"; console.log(JSON.stringify(await bench("${kernel}")));`;
      assert.deepEqual(JSON.parse(run(process.execPath, ...flags, "--input-type=module", "-e", script)), { kernel, signature });
    });
  }

  test("the types fit real results and the examples, and refuse mistakes", () => {
    writeFileSync(join(folder, "results.ts"), run(process.execPath, "results.js"));
    const types = ["--types", "node", "--typeRoots", join(here, "node_modules/@types")];
    const flags = ["--strict", "--noEmit", "--allowJs", "--checkJs", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", ...types];
    run(join(here, "node_modules/.bin/tsc"), ...flags, "results.ts", "mistakes.ts", "site.js", "player.js");
  });

  test("the example site goes through a takeback, a dispute and a timeout, and stores only logs", () => {
    run(process.execPath, "player.js", "games");
    assert.deepEqual(readdirSync(join(folder, "games")), ["1.json", "2.json"]);
    const kinds = (file) => JSON.parse(readFileSync(join(folder, "games", file))).events.map(({ event }) => event);
    for (const kind of ["take-back", "dispute", "accept"]) assert.ok(kinds("1.json").includes(kind), kind);
    assert.equal(kinds("2.json").at(-1), "timeout");
    assert.equal(JSON.parse(run(native, "score", "--json", "games/1.json")).winner, "white");
  });

  test("gzipped, the rules are under 400 kB and the engine under 5 MB", (context) => {
    const size = (files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(join(installed, file))).length, 0);
    const scripts = readdirSync(installed).filter((file) => file.endsWith(".js"));
    const networks = ["networks/embedded.bin.xz", "networks/human.bin.gz"];
    const rules = size([...scripts, "wasm/rules.js", "wasm/rules.wasm"]);
    const engine = Math.max(...KERNELS.map((kernel) => size([...scripts, ...networks, "wasm/engine.js", `wasm/engine-${kernel}.wasm`])));
    context.diagnostic(`rules ${rules} bytes, engine ${engine} bytes`);
    assert.ok(rules < 400_000 && engine < 5_000_000, `${rules}, ${engine}`);
  });
}

/** A static host on loopback, which knows nothing of WebAssembly. It lacks the files that `isMissing` picks. */
async function serve(context, root, isMissing = () => false) {
  const server = createServer((request, response) => {
    const file = join(root, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(file) || isMissing(file)) return response.writeHead(404).end();
    const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
    const policy = file.endsWith("plain.html") ? {} : { "content-security-policy": STRICT_POLICY };
    return response.writeHead(200, { "content-type": type, ...policy }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A page that has the functions of `page/uses.js`, and the names of the files that it has fetched. */
async function open(context, url) {
  const page = await browser.newPage();
  context.after(() => page.close());
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url().split("/").at(-1)));
  await page.goto(url);
  await page.locator("body.ready").waitFor({ state: "attached" });
  return { fetched, use: (name, argument) => page.evaluate(([called, given]) => globalThis.uses[called](given), [name, argument]) };
}

async function assertPlays(use) {
  const commands = "boardsize 9\nplay black E5\ngenmove white\n";
  const nativeMove = execFileSync(native, ["--rank", "12k", "--seed", "7"], { input: commands, encoding: "utf8" });
  assert.equal(await use("reply"), nativeMove.trim().split(" ").at(-1));
  assert.deepEqual(await use("abortAndGoOn"), ["aborted", "bad-record", "= 2\n\n"]);
}

function inChromium() {
  test("a plain page, which fetches each file only when it is needed", async (context) => {
    const { use, fetched } = await open(context, `${await serve(context, folder)}/page/plain.html`);
    const large = () => fetched.filter((name) => /\.(wasm|gz|xz)$/.test(name)).sort();
    assert.deepEqual(large(), ["rules.wasm"]);
    assert.deepEqual(await use("bench", "auto"), { kernel: "relaxed-simd", signature });
    assert.deepEqual(large(), ["embedded.bin.xz", "engine-relaxed-simd.wasm", "rules.wasm"]);
    assert.deepEqual(await use("bench", "simd128"), { kernel: "simd128", signature });
    await assertPlays(use);
  });

  test("a failed download is named, and tried again", async (context) => {
    let isDown = true;
    const { use } = await open(context, `${await serve(context, folder, (file) => isDown && file.endsWith(".xz"))}/page/plain.html`);
    await assert.rejects(use("reply"), /cannot load .*embedded\.bin\.xz: the server answered 404/);
    isDown = false;
    await assertPlays(use);
  });

  const project = { root: join(folder, "page"), logLevel: "warn", base: "./" };

  test("a Vite project, built and served under a strict policy", async (context) => {
    await vite.build(project);
    const { use } = await open(context, `${await serve(context, folder)}/page/dist/index.html`);
    await assertPlays(use);
  });

  test("a Vite project, on its development server", async (context) => {
    const server = await vite.createServer({ ...project, server: { host: "127.0.0.1", port: 0, fs: { allow: [folder] } } });
    context.after(() => server.close());
    await server.listen();
    const { use } = await open(context, server.resolvedUrls.local[0]);
    await assertPlays(use);
  });
}

describe("the package", () => {
  after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  describe("in Node.js", inNode);
  describe("in Chromium", inChromium);
});
