// What the buttons and keys do. A button names its command in `data-command`.

/**
 * @import { Viewer } from "page/viewer.js"
 *
 * @typedef {object} Command
 * @property {string[]} keys As KeyboardEvent.key has them, letters in lower case.
 * @property {(viewer: Viewer) => unknown} run
 * @property {boolean} [byHand] Whether it belongs to hand play, where it takes its keys first.
 */

const LEAP_ROLLS = 25;

/** @type {Record<string, Command>} */
export const COMMANDS = {
  up: { keys: ["ArrowUp"], byHand: true, run: (viewer) => viewer.roll("U") },
  down: { keys: ["ArrowDown"], byHand: true, run: (viewer) => viewer.roll("D") },
  left: { keys: ["ArrowLeft"], byHand: true, run: (viewer) => viewer.roll("L") },
  right: { keys: ["ArrowRight"], byHand: true, run: (viewer) => viewer.roll("R") },
  undo: { keys: ["z", "Backspace"], byHand: true, run: (viewer) => viewer.undo() },
  export: { keys: ["e"], byHand: true, run: (viewer) => viewer.hand?.save() },
  play: { keys: [" "], run: (viewer) => viewer.togglePlay() },
  back: { keys: ["ArrowLeft", ","], run: (viewer) => viewer.seek(viewer.time - 1) },
  forward: { keys: ["ArrowRight", "."], run: (viewer) => viewer.seek(viewer.time + 1) },
  leapBack: { keys: ["PageUp"], run: (viewer) => viewer.seek(viewer.time - LEAP_ROLLS) },
  leap: { keys: ["PageDown"], run: (viewer) => viewer.seek(viewer.time + LEAP_ROLLS) },
  start: { keys: ["Home"], run: (viewer) => viewer.seek(0) },
  end: { keys: ["End"], run: (viewer) => viewer.seek(viewer.end) },
  slower: { keys: ["-"], run: (viewer) => viewer.setSpeed(viewer.speed - 1) },
  faster: { keys: ["+", "="], run: (viewer) => viewer.setSpeed(viewer.speed + 1) },
  previous: { keys: ["p"], run: (viewer) => viewer.select(viewer.selected - 1) },
  next: { keys: ["n"], run: (viewer) => viewer.select(viewer.selected + 1) },
  deselect: { keys: ["Escape"], run: (viewer) => viewer.select(0) },
  heat: { keys: ["v"], run: (viewer) => (viewer.heat = !viewer.heat) },
  lines: { keys: ["l"], run: (viewer) => (viewer.lines = !viewer.lines) },
  hand: { keys: ["h"], run: (viewer) => viewer.toggleHand() },
};

/**
 * The command for a key, unless the browser or the focused control has a use for it.
 * @param {KeyboardEvent} event
 * @param {Viewer} viewer
 * @returns {Command | undefined}
 */
export function commandFor(event, viewer) {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  if (event.target instanceof HTMLSelectElement) return undefined;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return undefined;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return Object.values(COMMANDS).find(
    (command) => command.keys.includes(key) && (viewer.hand || !command.byHand),
  );
}
