// Uses a review page in a real browser. Usage: node review-page.js CHROMIUM PAGE
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.argv[2] });
try {
  const page = await browser.newPage();
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(process.argv[3]).href);
  const status = () => page.textContent("#status");
  const stones = () => page.locator("#board .stone").count();

  assert.match(await page.textContent("#players"), /^<\/script><img src=x onerror=alert\(1\)> against/);
  assert.match(await status(), /^Move 7: Black J9 loses/);
  assert.equal(await page.textContent("#comment"), "<b>oops</b>");
  assert.equal(await page.locator("img, b").count(), 0);

  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  assert.equal(await stones(), 1);

  const graph = await page.locator("#graph").boundingBox();
  await page.mouse.click(graph.x + graph.width / 2, graph.y + 20);
  assert.equal(await stones(), 4);

  await page.click("#mistakes button");
  assert.equal(await stones(), 7);
  assert.ok((await page.locator(".owner").count()) > 0);
  await page.uncheck("#ownership");
  assert.equal(await page.locator(".owner").count(), 0);

  await page.setViewportSize({ width: 360, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page overflows a phone");
  assert.deepEqual([errors, requests.length], [[], 1]);
} finally {
  await browser.close();
}
