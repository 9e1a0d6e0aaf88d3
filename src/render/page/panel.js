// All that the page shows of one plan: its figures, board, die and details.

import { Board } from "page/board.js";
import { showDetails } from "page/details.js";
import { counted, find, write } from "page/dom.js";
import { Net } from "page/net.js";

/**
 * @import { Look } from "page/board.js"
 * @import { Actions } from "page/details.js"
 * @import { Instance } from "page/scene.js"
 * @import { Timeline } from "page/timeline.js"
 *
 * @typedef {object} PanelActions
 * @property {(cell: number) => void} touch A click on the board.
 * @property {(plan: number) => void} choose
 */

export class Panel {
  #detailsKey = "";
  #choicesKey = "";

  /**
   * @param {Element} parent
   * @param {Instance} instance
   * @param {Actions & PanelActions} actions
   */
  constructor(parent, instance, actions) {
    const copy = document.importNode(find("#panel", HTMLTemplateElement).content, true);
    this.root = parent.appendChild(find(".panel", HTMLElement, copy));
    this.actions = actions;
    this.board = new Board(find(".board", SVGSVGElement, this.root), instance, actions.touch);
    this.net = new Net(find(".net", SVGSVGElement, this.root), instance, actions.select);
    this.choice = find("select", HTMLSelectElement, this.root);
    this.choice.addEventListener("change", () => actions.choose(this.choice.selectedIndex));
  }

  /**
   * @param {Timeline[]} plans
   * @param {number} index The plan to show. One that has ended stays on its last frame.
   * @param {Look} look
   */
  show(plans, index, look) {
    const plan = plans[index];
    const time = Math.min(look.time, plan.length);
    this.board.show(plan, { ...look, time });
    this.net.show(plan.frames[time], look.selected);
    write(this.#part(".time"), `${time} / ${plan.length}`);
    write(this.#part(".left"), plan.frames[time].left);
    write(this.#part(".score"), plan.fault && time === plan.length ? "illegal" : plan.score(time));
    write(this.#part(".fault"), plan.fault && `Illegal plan: ${plan.fault}`);

    const choicesKey = `${index} ${plans.map((each) => each.revision)}`;
    if (choicesKey !== this.#choicesKey) {
      const labels = plans.map((each) => `${each.name} · ${counted(each.length, "roll")}`);
      this.choice.replaceChildren();
      for (const label of labels) this.choice.add(new Option(label));
      this.choice.selectedIndex = index;
    }
    const detailsKey = `${index} ${plan.revision} ${look.selected}`;
    if (detailsKey !== this.#detailsKey) {
      showDetails(this.#part(".details"), plan, look.selected, this.actions);
    }
    [this.#choicesKey, this.#detailsKey] = [choicesKey, detailsKey];
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  #part(selector) {
    return find(selector, HTMLElement, this.root);
  }
}
