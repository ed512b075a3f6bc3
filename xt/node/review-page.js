// Uses the pages that `xt/browser.rs` writes. Usage: node review-page.js CHROMIUM FOLDER
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { DESKTOP, PHONE, Reader } from "./reader.js";

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const desktop = await Reader.create(browser, folder, DESKTOP);
const phone = await Reader.create(browser, folder, PHONE);

/** A test that starts on a page, such as `staged#move=3`, and during which the page may not complain. */
function check(name, reader, address, body) {
  test(name, async () => {
    const [page, fragment] = address.split(/(?=#)/);
    reader.complaints = [];
    await reader.open(page, fragment);
    await body(reader);
    assert.deepEqual(reader.complaints, []);
  });
}

function mistakes() {
  check("each player has their own worst moves, with lines", desktop, "staged", async (reader) => {
    assert.equal((await reader.texts(".mistakes li")).length, 10);
    await reader.press("White");
    assert.deepEqual(await reader.texts(".mistakes .cost"), ["−3.5", "−2.0"]);
    await reader.press("See the worst move");
    assert.equal(await reader.title(), "Move 18: White C3 loses 3.5 points");
    await reader.press("A E5 best");
    assert.deepEqual(await reader.points(".label"), ["E5", "B5"]);
  });

  check("a real review gives a list to the player whom the joint list leaves out", desktop, "one-each", async (reader) => {
    assert.equal((await reader.texts(".mistakes li")).length, 1);
    for (const color of ["Black", "White"]) {
      await reader.press(color, "Next mistake");
      assert.match(await reader.title(), new RegExp(`${color} \\w+ loses`));
      assert.ok((await reader.texts(".choice")).length >= 2);
    }
  });

  check("an empty list does not call the play faultless", desktop, "one-color#side=white", async (reader) => {
    assert.match(await reader.text(".mistakes"), /The review lists no mistake by White/);
    await reader.type("ArrowRight", "ArrowRight");
    assert.match(await reader.caption(), /White A9 It may lose about/);
  });

  check("good moves are green and in order, and no blunder is advice", desktop, "staged#move=11", async (reader) => {
    assert.deepEqual(await reader.texts(".choice"), ["× E7 played", "A A8 best", "B D1 good", "C B1 −2.5"]);
    assert.deepEqual(await reader.points(".disc.good"), ["A8", "D1"]);
    assert.deepEqual(await reader.points(".disc:not(.good)"), ["E7", "B1"]);
    const fills = await reader.page.locator(".disc circle").evaluateAll((all) => all.map((disc) => getComputedStyle(disc).fill));
    assert.equal(new Set(fills).size, 3);
  });

  check("a mistake has its kind, its sentence and its stones", desktop, "staged#move=11", async (reader) => {
    assert.match(await reader.caption(), /missed capture E7 leaves the stone at A9\./);
    assert.deepEqual(await reader.points(".triangle"), ["A9"]);
    assert.equal((await reader.texts(".mistakes li"))[0], "Black Move 11 E7 missed capture study −85.0");
  });

  check("a line captures, and has a way to its first move and back to the game", phone, "staged#move=11", async (reader) => {
    await reader.press("A A8 best");
    assert.deepEqual(await reader.points(".label"), ["A8", "B5", "C5", "D5"]);
    await reader.press("First move of the line");
    assert.deepEqual(await reader.points(".label"), ["A8"]);
    assert.ok(!(await reader.points(".stone")).includes("A9"));
    await reader.press("Next move");
    assert.deepEqual(await reader.points(".label"), ["A8", "B5"]);
    await reader.assertInSight(".back");
    await reader.press("Back");
    assert.equal(await reader.title(), "Move 11: Black E7 loses 85.0 points");
    assert.ok((await reader.points(".stone")).includes("A9"));
    await reader.pressPoint("D1");
    assert.equal(await reader.title(), "Move 11: D1 instead");
  });

  check("territory is shown on request, for a line too", desktop, "staged#move=11&line=A8", async (reader) => {
    assert.deepEqual(await reader.points(".owner"), []);
    await reader.press("Territory");
    const blackStones = await reader.points(".stone.black");
    assert.equal((await reader.points(".owner.black")).length, 81 - blackStones.length);
  });
}

function quiz() {
  const assertNothingGivenAway = async (reader) => {
    assert.doesNotMatch(await reader.text("main"), /A8|missed capture|leaves the stone|85\.0/);
    assert.deepEqual(await reader.points(":is(.disc, .triangle, .owner)"), []);
  };

  check("no answer is on screen before it is asked", desktop, "staged", async (reader) => {
    assert.doesNotMatch(await reader.text("main"), /A8/);
    assert.deepEqual(await reader.points(".disc"), []);
    await reader.press("Territory", "Start the quiz");
    assert.equal(await reader.title(), "Question 1 of 10: Black to play");
    await assertNothingGivenAway(reader);
    await reader.press("Black Move 11");
    await assertNothingGivenAway(reader);
    await reader.press("Show the answer");
    assert.match(await reader.caption(), /The answer is A8 missed capture E7 leaves the stone at A9/);
    assert.deepEqual(await reader.points(".triangle"), ["A9"]);
  });

  check("a mistake that was just seen is asked last, and leaving shows no answer", desktop, "staged#move=3", async (reader) => {
    await reader.press("Quiz");
    assert.match(await reader.caption(), /Question 1 of 10.* Move 7 /);
    assert.equal((await reader.texts(".mistakes li")).at(-1), "Black Move 3");
    await reader.press("Quiz");
    assert.deepEqual(await reader.points(".disc"), []);
  });

  check("the next mistake reaches every question, and there is a tally", desktop, "staged#move=14", async (reader) => {
    await reader.press("Quiz");
    const guesses = ["A8", "D1", "A1"];
    for (let question = 1; question <= 10; question++) {
      assert.equal(await reader.title(), `Question ${question} of 10: Black to play`);
      if (guesses.length > 0) await reader.guess(guesses.shift());
      await reader.press("Next mistake");
    }
    assert.equal(await reader.text(".tally"), "2 right, 1 missed, 7 to go");
    await reader.press("Next question");
    assert.equal(await reader.title(), "Question 4 of 10: Black to play");
  });

  check("a finished quiz can be started again", desktop, "staged#side=white", async (reader) => {
    await reader.press("Start the quiz", "Show the answer", "Next question");
    await reader.guess("E5");
    assert.equal(await reader.text(".tally"), "1 right, 1 missed");
    await reader.press("Start again");
    assert.equal(await reader.text(".mistakes h2"), "Quiz: 0 right, 2 to go");
  });

  check("a guess that loses 34 points is wrong, and is drawn", desktop, "staged#move=11&quiz=1", async (reader) => {
    await reader.guess("A1");
    assert.equal(await reader.title(), "No: A1 loses about 34.0 points");
    assert.deepEqual(await reader.points(".ring"), ["A1"]);
    assert.deepEqual(await reader.points(".disc.bad"), ["E7", "A1"]);
  });

  check("a guess that was not searched is unknown", desktop, "staged#move=11&quiz=1", async (reader) => {
    await reader.guess("H2");
    assert.match(await reader.caption(), /Question .* H2.* its worth is unknown/);
    assert.deepEqual(await reader.points(".disc"), ["H2"]);
    await reader.press("Show the answer");
    assert.equal(await reader.text(".tally"), "0 right, 1 not graded, 9 to go");
  });

  check("an illegal guess is refused with its cause", desktop, "staged#move=8&side=white&quiz=1", async (reader) => {
    await reader.guess("J9");
    assert.match(await reader.caption(), /J9 would have no liberties/);
    assert.equal(await reader.text(".mistakes h2"), "Quiz: 0 right, 2 to go");
  });

  check("a slip of the finger can be moved or taken back", phone, "staged#move=11&quiz=1", async (reader) => {
    await reader.pressPoint("A1");
    assert.deepEqual(await reader.points(".trial"), ["A1"]);
    await reader.press("Take back");
    assert.deepEqual(await reader.points(".trial"), []);
    for (const vertex of ["B1", "A8", "A8"]) await reader.pressPoint(vertex);
    assert.equal(await reader.text(".tally"), "1 right, 9 to go");
  });

  check("the keyboard alone can answer", desktop, "staged#side=white", async (reader) => {
    await reader.button("Start the quiz").focus();
    await reader.type("Enter", "ArrowUp", "ArrowLeft");
    assert.deepEqual(await reader.points(".trial"), ["D5"]);
    assert.equal(await reader.text(".go-board [aria-live]"), "D5, empty");
    await reader.type("Escape", "ArrowUp", "Enter");
    assert.equal(await reader.title(), "Right: E5 is the best move found");
    await reader.type("n");
    assert.equal(await reader.title(), "Question 2 of 2: White to play");
  });
}

function facts() {
  check("it says who is Black, the komi, the rules and the network", phone, "staged", async (reader) => {
    assert.match(await reader.text(".player.black"), /^Ben \(7k\) Black/);
    assert.match(await reader.text(".player.white"), /^Ann White/);
    assert.equal(await reader.text(".terms"), "Komi 5.5 · Chinese rules · W+R");
    assert.match(await reader.text(".about"), /Network: staged-net/);
  });

  check("a move that was not reviewed is said to be so", desktop, "part#move=2", async (reader) => {
    assert.match(await reader.caption(), /^Move 2: White A7 This move was not reviewed\./);
    await reader.type("End");
    assert.doesNotMatch(await reader.caption(), /not reviewed/);
    assert.equal((await reader.texts(".coordinates text")).length, 13 + 7);
  });

  for (const [page, stones] of Object.entries({ handicap: 5, "handicap-with-passes": 3 })) {
    check(`a handicap of ${stones} written as moves is no gain`, desktop, page, async (reader) => {
      assert.equal(await reader.text(".terms"), `Komi 0.5 · AGA rules · Handicap ${stones}`);
      const [lead] = (await reader.caption()).match(/Black leads by [\d.]+/);
      for (let move = 1; move <= 5; move++) {
        await reader.type("ArrowRight");
        assert.ok((await reader.caption()).endsWith(`The handicap is being placed. ${lead}`), await reader.caption());
      }
    });
  }

  check("a problem has a fate, and no points", desktop, "problem", async (reader) => {
    assert.match(await reader.caption(), /White dies\./);
    await reader.type("ArrowRight");
    assert.match(await reader.caption(), /A19 fails.* After A19: White lives\. After B19: White dies\./);
    assert.doesNotMatch(await reader.text("main"), /points|leads|Komi/i);
  });

  check("a record's text stays text, and no other script may run", desktop, "markup#move=7", async (reader) => {
    assert.equal(await reader.text(".player.black bdi"), "</script><img src=x onerror=alert(1)>");
    assert.equal(await reader.text(".comment"), "<b>oops</b>");
    assert.equal(await reader.page.locator("img, b").count(), 0);
    assert.deepEqual(reader.complaints, []);
    await reader.page.addScriptTag({ content: "window.hasRun = true" }).catch(() => {});
    assert.equal(await reader.page.evaluate(() => window.hasRun), undefined);
    await reader.page.goto("about:blank");
    reader.complaints = [];
  });
}

function place() {
  check("a reload keeps the place", desktop, "staged#move=11", async (reader) => {
    await reader.press("Black", "A A8 best", "Previous move");
    await reader.reloadAt("#move=11&line=A8&step=3&side=black");
    assert.deepEqual(await reader.points(".label"), ["A8", "B5", "C5"]);
    assert.equal(await reader.text(".mistakes h2"), "Black's worst moves");
  });

  check("a reload keeps the quiz's answers", desktop, "staged#move=3&quiz=1", async (reader) => {
    await reader.guess("A8");
    await reader.press("Next question");
    await reader.reloadAt("#move=7&quiz=1");
    assert.equal(await reader.text(".mistakes h2"), "Quiz: 1 right, 9 to go");
  });

  check("a link goes by the record's numbers, and nonsense in it is harmless", desktop, "declared-handicap#move=3", async (reader) => {
    assert.match(await reader.title(), /^Move 3: White G3/);
    await reader.page.evaluate(() => (location.hash = "#move=999&line=Z99&step=-4&side=red"));
    await reader.page.getByText(/^Move 4: Black C7/).waitFor();
    await reader.open("staged", "#move=many");
    assert.equal(await reader.title(), "The start of the game");
  });
}

function graph() {
  for (const reader of [desktop, phone]) {
    check(`a dot opens its lines, by ${reader.hasTouch ? "finger" : "mouse"}`, reader, "staged", async () => {
      await reader.page.locator(".graph").scrollIntoViewIfNeeded();
      const dot = await reader.centre(reader.page.locator(".dot").first());
      await reader.pressAt({ x: dot.x + 9, y: dot.y });
      assert.match(await reader.title(), /^Move 11: /);
      assert.equal((await reader.texts(".choice")).length, 4);
    });
  }

  check("it can be dragged across mistakes", desktop, "staged", async (reader) => {
    const { x, y, width, height } = await reader.box(".graph");
    await reader.page.mouse.move(x + 5, y + height / 2);
    await reader.page.mouse.down();
    await reader.page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    assert.match(await reader.title(), /^Move 13: /);
    await reader.page.mouse.move(x + width + 10, y - 50, { steps: 4 });
    await reader.page.mouse.up();
    assert.match(await reader.title(), /^Move 26: /);
  });

  check("a finger that goes sideways changes the move, and one that scrolls does not", phone, "staged", async (reader) => {
    await reader.page.locator(".graph").scrollIntoViewIfNeeded();
    const middle = await reader.centre(reader.page.locator(".graph"));
    await reader.swipe(middle, 190, 0);
    assert.match(await reader.title(), /^Move 26: /);
    const before = await reader.page.evaluate(() => scrollY);
    await reader.swipe(middle, 6, -150);
    await reader.page.waitForFunction((earlier) => scrollY > earlier, before);
    assert.match(await reader.title(), /^Move 26: /);
  });
}

function layout() {
  /** The start, a plain move, a mistake with a comment, a line, a question and its answer. */
  async function inEveryKindOfView(reader, look) {
    await look();
    for (const name of ["Next move", "Black Move 11 E7 missed capture study −85.0", "A A8 best", "Quiz", "Show the answer"]) {
      await reader.press(name);
      await look();
    }
  }

  for (const reader of [desktop, phone]) {
    const screen = reader.hasTouch ? "a phone" : "a desktop";

    check(`nothing jumps or overflows on ${screen}, and every button is 44 px`, reader, "staged", async () => {
      const layouts = new Set();
      await inEveryKindOfView(reader, async () => {
        const { parts, smallest, overflow } = await reader.page.evaluate(() => {
          const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
          const fixedParts = boxes(".go-board, .navigation button, .card, .graph, .switches button");
          return {
            parts: fixedParts.map((box) => [box.x, box.y + scrollY, box.width, box.height].map(Math.round)),
            smallest: Math.min(...boxes("button").flatMap((box) => [box.width, box.height])),
            overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
          };
        });
        layouts.add(JSON.stringify(parts));
        assert.ok(smallest >= 44, `a button has a side of ${smallest} px`);
        assert.equal(overflow, 0);
      });
      assert.equal(layouts.size, 1);
    });

    check(`the board and the lines are in sight together on ${screen}`, reader, "staged", async () => {
      await reader.assertInSight(".go-board, .card button");
      await reader.press("Black Move 21 E6 missed capture −8.0");
      await reader.assertInSight(".go-board, .caption, .choice");
    });

    check(`axe finds nothing on ${screen}`, reader, "staged", async () => {
      await inEveryKindOfView(reader, () => reader.assertAccessible());
    });
  }

  check("the keyboard keeps its place when a part is redrawn", desktop, "staged#move=11", async (reader) => {
    await reader.button("A A8 best").focus();
    await reader.type("Enter", "Tab", "Enter");
    assert.equal(await reader.title(), "Move 11: D1 instead");
    await reader.type("Escape", "p");
    assert.match(await reader.title(), /^Move 9: /);
  });
}

function pupilIndex() {
  const openExamples = async (reader) => {
    for (const kind of await reader.page.locator("summary").all()) await kind.click();
  };

  check("names stay text, and each game's link opens its page on the pupil's side", desktop, "pupil/index", async (reader) => {
    for (const [game, side] of [["Black against <img src=x onerror=alert(1)>", "Black"], ["White against AVeryLong", "White"]]) {
      await reader.page.getByRole("link", { name: game }).click();
      await reader.page.getByRole("heading", { name: `${side}'s worst moves` }).waitFor();
      await reader.page.goBack();
    }
  });

  check("a worst move and an example open that mistake, with the same loss", desktop, "pupil/index", async (reader) => {
    for (const selector of ["td:last-child", "details li"]) {
      await openExamples(reader);
      const entry = reader.page.locator(selector).first();
      const [, number, loss] = (await entry.innerText()).match(/^move (\d+).*?loses (\d+\.\d)/is);
      await entry.getByRole("link").click();
      await reader.page.locator(".choice").first().waitFor();
      assert.match(await reader.title(), new RegExp(`^Move ${number}: .* loses ${loss} points$`));
      await reader.open("pupil/index");
    }
  });

  check("a finger on a dot of the chart opens its game", phone, "pupil/index", async (reader) => {
    await reader.page.locator(".chart circle").last().tap();
    await reader.page.waitForURL(/later\.html/);
  });

  for (const reader of [desktop, phone]) {
    const screen = reader.hasTouch ? "a phone" : "a desktop";

    check(`it fits ${screen}, and axe finds nothing`, reader, "pupil/index", async () => {
      await openExamples(reader);
      // A phone widens its layout to hold what overflows, so the screen's own width is the measure.
      assert.equal(await reader.page.evaluate(() => document.documentElement.scrollWidth), reader.page.viewportSize().width);
      const [trend, kinds] = [await reader.box(".trend"), await reader.box(".kinds")];
      assert.equal(kinds.y > trend.y, reader.hasTouch, "only a phone has one column");
      await reader.assertAccessible();
    });
  }
}

describe("the pages", () => {
  after(() => browser.close());
  for (const group of [mistakes, quiz, facts, place, graph, layout, pupilIndex]) describe(group.name, group);
});
