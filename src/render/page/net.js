// The die unfolded, as seen from above, with what each face holds.

import { add, update, write } from "page/dom.js";
import { cellName, rules } from "page/rules.js";

/**
 * @import { Instance } from "page/scene.js"
 * @import { Frame } from "page/timeline.js"
 */

const FACE = 48;

/** @type {Record<string, [number, number]>} The row and column of each face. */
const PLACES = {
  north: [0, 1],
  west: [1, 0],
  top: [1, 1],
  east: [1, 2],
  bottom: [1, 3],
  south: [2, 1],
};

export class Net {
  /**
   * @param {SVGSVGElement} svg
   * @param {Instance} instance
   * @param {(id: number) => void} onSelect
   */
  constructor(svg, instance, onSelect) {
    this.instance = instance;
    update(svg, { viewBox: `0 0 ${4 * FACE} ${3 * FACE}` });
    this.faces = rules.faces.map((name) => {
      const [row, column] = PLACES[name];
      const transform = `translate(${(column + 0.5) * FACE} ${(row + 0.5) * FACE})`;
      const group = add(svg, "g", { transform, "data-face": name });
      add(group, "rect", { x: -22.5, y: -22.5, width: 45, height: 45, rx: 7 });
      add(group, "text", { class: "side", y: -14 }, name);
      const cargo = add(group, "text", { class: "cargo" });
      group.addEventListener("click", () => onSelect(Number(cargo.textContent)));
      return { group, cargo, aim: add(group, "text", { class: "side", y: 14 }) };
    });
  }

  /**
   * @param {Frame} frame
   * @param {number} selected
   */
  show({ load }, selected) {
    this.faces.forEach(({ group, cargo, aim }, face) => {
      const job = this.instance.jobs[load[face] - 1];
      const mark = load[face] === selected ? " selected" : "";
      update(group, { class: job ? `face loaded${mark}` : "face" });
      write(cargo, job ? load[face] : "");
      write(aim, job ? cellName(job.destination) : "");
    });
  }
}
