// Reads a scene from a URL fragment, as ReplayFragment writes it.

import { cellAt, columnOf, rowOf, rules } from "page/rules.js";
import { Timeline } from "page/timeline.js";

/**
 * @typedef {object} Job
 * @property {number} start
 * @property {number} destination
 * @property {number} transfer The fewest rolls that deliver it, from its pick-up on.
 *
 * @typedef {object} Instance
 * @property {number} size
 * @property {Job[]} jobs Package k is jobs[k - 1].
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {Instance} instance
 * @property {Timeline[]} plans
 * @property {number} roll The roll after which the page opens.
 */

const VERSION = "1";

/** @type {(condition: unknown) => asserts condition} */
const intact = (condition) => {
  if (!condition) throw new Error("The link to this replay is damaged or cut short.");
};

/**
 * @param {string | null | undefined} text In the base64 alphabet for URLs, without padding.
 * @returns {number[]}
 */
function bytesOf(text) {
  intact(typeof text === "string" && /^[\w-]*$/.test(text) && text.length % 4 !== 1);
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Array.from(binary, (byte) => byte.charCodeAt(0));
}

/**
 * @param {URLSearchParams} fields
 * @returns {Instance}
 */
function readInstance(fields) {
  const size = Number(/^(\d+)x\1$/.exec(fields.get("size") ?? "")?.[1]);
  const bytes = bytesOf(fields.get("jobs"));
  intact(size >= 1 && size <= rules.stride && bytes.length % 3 === 0);
  const jobs = Array.from({ length: bytes.length / 3 }, (_, i) => {
    const [start, destination, transfer] = bytes.slice(3 * i, 3 * i + 3);
    return { start, destination, transfer };
  });
  for (const cells of [jobs.map((job) => job.start), jobs.map((job) => job.destination)]) {
    intact(new Set([rules.origin, ...cells]).size === cells.length + 1);
    intact(cells.every((cell) => cellAt(size, rowOf(cell), columnOf(cell)) === cell));
  }
  return { size, jobs };
}

/**
 * @param {Timeline} timeline
 * @param {string} packed
 * @returns {Timeline}
 */
function withRolls(timeline, packed) {
  const [count, text] = packed.split(".");
  const bytes = bytesOf(text);
  intact(bytes.length === Math.ceil(Number(count) / 4));
  for (let i = 0; i < Number(count); i++) {
    const roll = rules.rolls[(bytes[i >> 2] >> (2 * (i % 4))) & 3];
    intact(!timeline.objection(roll, i));
    timeline.push(roll);
  }
  return timeline;
}

/**
 * Throws an error whose message is meant for the reader.
 * @param {string} fragment
 * @returns {Scene}
 */
export function readScene(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) throw new Error("Open this page through a replay link in its report.");
  if (fields.get("v") !== VERSION) throw new Error("This link is from another version of dice.");
  const instance = readInstance(fields);
  const [names, faults] = [fields.getAll("name"), fields.getAll("fault")];
  const plans = fields
    .getAll("rolls")
    .map((packed, i) => withRolls(new Timeline(instance, names[i], faults[i]), packed));
  const roll = Number.parseInt(fields.get("roll") ?? "") || 0;
  return { title: fields.get("title") ?? "", instance, plans, roll };
}
