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
  assert.equal(await stones(), 6, "a mistake is shown on the position before it");

  await page.click("#lines button");
  const punished = await stones();
  assert.ok(punished > 7);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await stones(), punished - 1);

  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  assert.equal(await stones(), 1);
  await page.selectOption("#side", "Black");
  await page.keyboard.press("End");
  await page.keyboard.press("p");
  assert.match(await status(), /^Move 7: Black J9 loses/);

  const best = (await page.textContent("#lines li:nth-child(2)")).match(/^A (\w)(\d)/);
  const clickPoint = async (letter, row) => {
    const box = await page.locator("#board > rect").first().boundingBox();
    const at = (line) => ((line + 1.3) * box.width) / 10.1;
    await page.mouse.click(box.x + at("ABCDEFGHJ".indexOf(letter)), box.y + at(9 - row));
  };
  await page.check("#quiz");
  assert.doesNotMatch(await page.innerText("main"), new RegExp(`J9|${best[1]}${best[2]}|oops`), "the quiz hides its answer");
  await clickPoint(best[1], best[2]);
  assert.match(await status(), /Right: /);
  await page.click("#mistakes button");
  await clickPoint("J", 9);
  assert.match(await status(), /J9 is the move of the game/);

  await page.locator("#graph").click();
  assert.equal(await stones(), 4);
  assert.equal(await page.locator(".owner").count(), 0);
  await page.check("#ownership");
  assert.ok((await page.locator(".owner").count()) > 0);

  await page.setViewportSize({ width: 360, height: 640 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page overflows a phone");
  await page.mouse.wheel(0, 2000);
  await page.locator("#mistakes button").last().click();
  const board = await page.locator("#board").boundingBox();
  assert.ok(board.y >= -1 && board.y + board.height <= 640, "the board has left a phone's screen");
  assert.deepEqual([errors, requests.length], [[], 1]);
} finally {
  await browser.close();
}
