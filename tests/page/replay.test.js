// The replay page in a real browser, judged by the program's own answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";

import { close, dice, open, path, randomWalk, save, troubles, view } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();

/** @type {(instance: string, plan: string) => string} */
const score = (instance, plan) => dice("score", instance, plan).trim().replace("Score = ", "");

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/**
 * Clicks as a mouse does, on whatever is drawn on top of the first match.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
const clickOn = (page, selector) => page.locator(selector).first().click({ force: true });

// RDRUL takes package 1 from (0,1) to (0,2), and package 2 from (1,1) to (0,1).
save("small.txt", "3 2\n0 1 0\n0 2 0\n0 0 0\n0 2 1\n0 0 0\n0 0 0\n");
save("small.plan", "RDRUL");
save("large.txt", dice("gen", "--seed", "1"));
save("large.plan", dice("solve", "large.txt", "--width", "10"));
save("walk.plan", randomWalk(16, 10000, 1));

afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(close);

test("the last frames of two plans match dice score", async () => {
  const page = await view("large.txt", "large.plan", "walk.plan");
  await press(page, "End");
  const scores = ["large.plan", "walk.plan"].map((plan) => score("large.txt", plan));
  assert.deepEqual(await texts(page, ".score"), scores);
  assert.equal(await page.locator(".panel:first-child .package").count(), 0);
  assert.equal(await page.locator("#curve .line").count(), 2);
});

test("a frame matches the library's picture, from the smallest board to the fullest", async () => {
  /** @type {(page: Page, root: string) => Promise<string[]>} */
  const shapes = (page, root) =>
    page.locator(`${root} :is(.package, .delivered, .awaited, .loaded)`).evaluateAll((groups) =>
      groups.map((group) => {
        const labels = [...group.querySelectorAll("text")].map((label) => label.textContent);
        return `${group.getAttribute("transform")} ${group.classList[1]} ${labels}`;
      }),
    );
  for (const [size, packages] of [
    [2, 0],
    [2, 3],
    [5, 12],
    [16, 255],
  ]) {
    save("any.txt", dice("gen", "--seed", "2", "--size", `${size}`, "--packages", `${packages}`));
    save("any.plan", randomWalk(size, 400, size));
    dice("view", "any.txt", "any.plan", "--roll", "333", "-o", "any.svg");
    const picture = await open("any.svg");
    const page = await view("any.txt", "any.plan");
    await page.locator("#scrubber").fill("333");
    const expected = await shapes(picture, "svg");
    assert.ok(expected.length >= packages);
    assert.deepEqual((await shapes(page, "main")).sort(), expected.sort());
    await press(page, "End");
    assert.deepEqual(await texts(page, ".score"), [score("any.txt", "any.plan")]);
  }
});

test("keys and buttons step, play and pause", async () => {
  const page = await view("large.txt", "walk.plan", "--roll", "3");
  await press(page, "ArrowRight", "PageDown", "ArrowLeft");
  await page.getByLabel("One roll on").click();
  assert.deepEqual(await texts(page, "#time"), ["Roll 29 of 10000"]);
  await press(page, "Home", "+", " ");
  assert.equal(await page.locator("#speed").inputValue(), "20 rolls/s");
  await page.getByText(/^Roll [1-9]/).waitFor();
  await press(page, " ");
  const paused = await texts(page, "#time");
  await page.waitForTimeout(200);
  assert.deepEqual(await texts(page, "#time"), paused);
  await press(page, "End", "ArrowLeft", " ");
  await page.getByText("Roll 10000 of 10000").waitFor();
  assert.equal(await page.getByLabel("Play").getAttribute("aria-pressed"), "false");
});

test("a click on a package shows its journey against its optimal transfer", async () => {
  save("detour.plan", "RLRLRDRUL");
  const page = await view("small.txt", "detour.plan", "small.plan");
  await clickOn(page, '.package[data-id="1"]');
  const transfer = dice("transfer", "--from", "0,1", "--to", "0,2", "--size", "3", "--json");
  assert.equal(JSON.parse(transfer).rolls, 3);
  assert.deepEqual(await texts(page, ".optimal b"), ["3 rolls", "3 rolls"]);
  assert.deepEqual(await texts(page, ".spent b"), ["7 rolls", "3 rolls"]);
  assert.deepEqual(await texts(page, ".details td button"), ["1–3", "5–8", "1–4"]);
  await press(page, "Escape");
  assert.deepEqual(await texts(page, ".panel:first-child .details td"), ["1", "7", "3"]);
});

test("the heat map counts every landing so far", async () => {
  const page = await view("small.txt", "small.plan");
  await press(page, "End", "v");
  assert.deepEqual(await texts(page, ".heat text"), ["", "2", "1", "", "1", "1", "", "", ""]);
});

test("play by hand refuses to leave the board, undoes, and exports a plan", async () => {
  const page = await view("small.txt");
  await press(page, "ArrowUp");
  assert.deepEqual(await texts(page, "#notice"), ["The die cannot leave the board."]);
  await clickOn(page, '.package[data-id="1"]');
  await press(page, "ArrowLeft", "z", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft");
  // A roll made in the past replaces all that follow, and undo brings them back.
  await press(page, "Home", "ArrowDown", "z", "End");
  assert.deepEqual(await texts(page, ".score"), ["6"]);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "e")]);
  assert.equal(readFileSync(await download.path(), "utf8"), "R\nD\nR\nU\nL\n");
});

test("play by hand goes on from a plan's frame and leaves the plan as it was", async () => {
  const page = await view("small.txt", "small.plan", "--roll", "2");
  await press(page, "h", "ArrowDown");
  assert.deepEqual(await texts(page, ".time"), ["3 / 3", "3 / 5"]);
  await page.getByLabel("Plan").first().selectOption({ index: 0 });
  assert.deepEqual(await texts(page, ".time"), ["3 / 5", "3 / 5"]);
});

test("an illegal plan is shown up to its fault, and names stay text", async () => {
  const name = `<img src=x>&amp;"'{{rules}}#é.plan`;
  save(name, "R\nD\nR\nR\nL\n");
  const page = await view("small.txt", name);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".time, .score"), ["3 / 3", "illegal"]);
  assert.deepEqual(await texts(page, ".fault"), [
    `Illegal plan: ${name}:4: roll 4, R from (1,2), leaves the 3x3 board`,
  ]);
  assert.equal(await page.locator("img").count(), 0);
});

test("a report's link opens its run in the shared page, which refuses a damaged link", async () => {
  const solver = `ours=cat '${path("large.plan")}'`;
  const effort = ["--seconds", "10", "--bound-seconds", "0"];
  dice("compare", "large.txt", "--solver", solver, ...effort, "--out", "study");
  const page = await open("study/report.html");
  await page.locator('a[href*="name=ours"]').first().click();
  await page.waitForURL(/replay\.html/);
  await press(page, "End");
  assert.equal((await texts(page, ".score"))[0], score("large.txt", "large.plan"));

  const fragment = new URL(page.url()).hash;
  for (const [link, message] of [
    ["", "through a replay link"],
    [fragment.slice(0, -1), "damaged"],
    [fragment.replace("v=1", "v=2"), "another version"],
    [fragment.replace("16x16", "4x4"), "damaged"],
    [fragment.replace("rolls=", "rolls=9"), "damaged"],
  ]) {
    assert.match(
      (await texts(await open("study/replay.html", link), "#error"))[0],
      RegExp(message),
    );
  }
});
