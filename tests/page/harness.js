// Runs the program named by $DICE in a temporary folder, and opens its pages in Chromium.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const folder = mkdtempSync(join(tmpdir(), "dice-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

/** @type {string[]} Script errors, and requests for anything but the page, in any page so far. */
export const troubles = [];

/** @type {(name: string) => string} */
export const path = (name) => join(folder, name);

/** @type {(name: string, text: string) => void} */
export const save = (name, text) => writeFileSync(path(name), text);

/** @type {(...words: string[]) => string} */
export const dice = (...words) =>
  execFileSync(process.env.DICE ?? "dice", words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/**
 * @param {string} name
 * @param {string} fragment
 * @returns {Promise<Page>}
 */
export async function open(name, fragment = "") {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) troubles.push(request.url());
  });
  await page.goto(pathToFileURL(path(name)) + fragment);
  return page;
}

/**
 * The page of `dice view` with these arguments.
 * @param {string[]} words
 * @returns {Promise<Page>}
 */
export function view(...words) {
  dice("view", ...words, "-o", "page.html");
  return open("page.html");
}

/**
 * A legal plan of random rolls, the same for the same arguments.
 * @param {number} size
 * @param {number} length
 * @param {number} seed Positive.
 * @returns {string}
 */
export function randomWalk(size, length, seed) {
  let [plan, row, column] = ["", 0, 0];
  while (plan.length < length) {
    seed = (seed * 48271) % 2147483647;
    const roll = (seed >> 8) % 4;
    const [r, c] = [row + [-1, 1, 0, 0][roll], column + [0, 0, -1, 1][roll]];
    if (Math.min(r, c) < 0 || Math.max(r, c) >= size) continue;
    [plan, row, column] = [plan + "UDLR"[roll], r, c];
  }
  return plan;
}

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}
