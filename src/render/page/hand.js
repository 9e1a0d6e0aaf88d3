// A plan that the reader makes, roll by roll.

import { Timeline } from "page/timeline.js";

/** @import { Roll } from "page/rules.js" */

export class HandPlan extends Timeline {
  /** @type {{ time: number, replaced: Roll[] }[]} */
  #edits = [];

  /**
   * Makes `roll` after the first `time` rolls, in place of all that follow.
   * @param {Roll} roll One that meets no objection.
   * @param {number} time
   */
  play(roll, time) {
    this.#edits.push({ time, replaced: this.splice(time, [roll]) });
  }

  /**
   * Takes back the latest edit, or with none left the last roll.
   * @returns {number} The time to show.
   */
  undo() {
    const edit = this.#edits.pop() ?? { time: Math.max(this.length - 1, 0), replaced: [] };
    this.splice(edit.time, edit.replaced);
    return edit.time;
  }

  /** Downloads the plan in contest format. */
  save() {
    const link = document.createElement("a");
    const text = this.rolls.map((roll) => `${roll.letter}\n`).join("");
    link.href = `data:text/plain,${encodeURIComponent(text)}`;
    link.download = "plan.txt";
    link.click();
  }
}
