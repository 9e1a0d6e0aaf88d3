// The puzzle's rules, which the library writes into the page as data.

import { find } from "page/dom.js";

/**
 * @typedef {object} Roll
 * @property {string} letter
 * @property {number} rowStep
 * @property {number} columnStep
 * @property {number[]} turns For each face, the face that it becomes.
 *
 * @typedef {object} Rules
 * @property {number} stride A cell is numbered stride * row + column.
 * @property {number} origin The cell on which the die starts.
 * @property {string[]} faces
 * @property {number} swappingFace
 * @property {Roll[]} rolls
 * @property {number} maxRolls
 * @property {number} baseScore
 * @property {number} penalty For each package not delivered.
 */

/** @type {Rules} */
export const rules = JSON.parse(find("#rules", HTMLScriptElement).text);

/** @type {(cell: number) => number} */
export const rowOf = (cell) => Math.floor(cell / rules.stride);

/** @type {(cell: number) => number} */
export const columnOf = (cell) => cell % rules.stride;

/** @type {(cell: number) => string} */
export const cellName = (cell) => `(${rowOf(cell)},${columnOf(cell)})`;

/**
 * The cell at `row` and `column`, if a board of `size` cells a side has one.
 * @type {(size: number, row: number, column: number) => number | undefined}
 */
export const cellAt = (size, row, column) =>
  Math.min(row, column) >= 0 && Math.max(row, column) < size
    ? row * rules.stride + column
    : undefined;

/** @type {(size: number, cell: number, roll: Roll) => number | undefined} */
export const neighbour = (size, cell, roll) =>
  cellAt(size, rowOf(cell) + roll.rowStep, columnOf(cell) + roll.columnStep);
