// The packages left after each roll, drawn behind the scrubber.

import { add, update } from "page/dom.js";

/** @import { Timeline } from "page/timeline.js" */

// More points than a screen has pixels would only slow the scrubber.
const MOST_POINTS = 1500;

export class Curve {
  #key = "";
  /** @type {Timeline[]} */
  #plans = [];

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
  }

  /**
   * @param {Timeline[]} plans
   * @param {number} end The roll at the right edge.
   */
  show(plans, end) {
    const key = plans.map((plan) => plan.revision).join();
    if (key === this.#key && plans.every((plan, i) => plan === this.#plans[i])) return;
    [this.#key, this.#plans] = [key, plans];

    const top = Math.max(plans[0].instance.jobs.length, 1);
    const stride = Math.ceil((end + 1) / MOST_POINTS);
    update(this.svg, { viewBox: `0 0 ${Math.max(end, 1)} ${top}` });
    this.svg.replaceChildren();
    plans.forEach(({ frames, length }, side) => {
      const steps = frames.map(({ left }, time) =>
        time % stride === 0 || time === length ? `H${time}V${top - left}` : "",
      );
      const d = `M0 ${top - frames[0].left}${steps.join("")}`;
      if (side === 0) add(this.svg, "path", { class: "area", d: `${d}V${top}H0Z` });
      add(this.svg, "path", { class: `line side${side}`, d });
    });
  }
}
