// The text beside a board: the selected package's journey, or else the plan's longest detours.

import { add, counted } from "page/dom.js";
import { FETCH_ROLLS } from "page/journey.js";
import { cellName } from "page/rules.js";

/**
 * @import { Journey } from "page/journey.js"
 * @import { Timeline } from "page/timeline.js"
 *
 * @typedef {object} Actions
 * @property {(id: number) => void} select
 * @property {(time: number) => void} seek
 */

const DETOURS_LISTED = 8;
const LEGS_LISTED = 50;

/** @type {(journey: Journey) => number} */
const detour = (journey) => journey.rolls - journey.job.transfer;

/**
 * A table whose rows act when clicked.
 * @param {Element} parent
 * @param {string[]} headings
 * @param {{ cells: (string | number)[], act: () => void }[]} rows
 */
function addTable(parent, headings, rows) {
  const table = add(parent, "table");
  const head = add(table, "tr");
  for (const heading of headings) add(head, "th", {}, heading);
  for (const { cells, act } of rows) {
    const row = add(table, "tr", { class: "action" });
    add(add(row, "td"), "button", {}, cells[0]);
    for (const cell of cells.slice(1)) add(row, "td", {}, cell);
    row.addEventListener("click", act);
  }
}

/**
 * @param {Element} parent
 * @param {Timeline} plan
 * @param {Actions} actions
 */
function addDetours(parent, plan, actions) {
  const detours = plan.journeys.filter((journey) => journey.delivered && detour(journey) > 0);
  detours.sort((a, b) => detour(b) - detour(a));
  add(parent, "h2", {}, "Longest detours");
  const rows = detours.slice(0, DETOURS_LISTED).map(({ id, rolls, job }) => ({
    cells: [id, rolls, job.transfer],
    act: () => actions.select(id),
  }));
  if (rows.length > 0) addTable(parent, ["Package", "Rolls", "Optimal"], rows);
  add(parent, "p", {}, `${rows.length > 0 ? "" : "None. "}Click a package to see its journey.`);
}

/**
 * @param {Element} parent
 * @param {Timeline} plan
 * @param {Journey} journey
 * @param {Actions} actions
 */
function addJourney(parent, plan, { id, job, legs, carried, rolls, delivered }, actions) {
  const heading = add(parent, "h2", {}, `Package ${id}`);
  const close = add(heading, "button", { "aria-label": "Close the journey" }, "×");
  close.addEventListener("click", () => actions.select(0));
  const ends = `${cellName(job.start)} → ${cellName(job.destination)}`;
  add(parent, "p", {}, delivered ? ends : `${ends}, not delivered`);
  for (const [label, count, kind] of /** @type {const} */ ([
    ["This plan", rolls, "spent"],
    ["Optimal transfer", job.transfer, "optimal"],
  ])) {
    const bar = add(parent, "div", { class: `bar ${kind}` }, label);
    add(bar, "b", {}, counted(count, "roll"));
    add(bar, "i", { style: `width: ${(100 * count) / Math.max(rolls, job.transfer, 1)}%` });
  }
  if (legs.length === 0) return;
  const fetches = `, and ${FETCH_ROLLS} each time it is fetched again`;
  add(parent, "p", {}, `${carried} on the die${legs.length > 1 ? fetches : ""}.`);
  const rows = legs.slice(0, LEGS_LISTED).map(({ lifted, dropped }) => ({
    cells: [`${lifted}–${dropped}`, ...[lifted, dropped].map((t) => cellName(plan.frames[t].die))],
    act: () => actions.seek(lifted),
  }));
  addTable(parent, ["Rolls", "From", "To"], rows);
  if (legs.length > rows.length) add(parent, "p", {}, `And ${legs.length - rows.length} more.`);
}

/**
 * @param {Element} parent
 * @param {Timeline} plan
 * @param {number} selected
 * @param {Actions} actions
 */
export function showDetails(parent, plan, selected, actions) {
  parent.replaceChildren();
  if (selected > 0) addJourney(parent, plan, plan.journeys[selected - 1], actions);
  else addDetours(parent, plan, actions);
}
