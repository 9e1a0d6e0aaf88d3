// A plan with the state after each of its rolls, so that any moment is shown in constant time.

import { journeysOf } from "page/journey.js";
import { neighbour, rules } from "page/rules.js";

/**
 * @import { Journey } from "page/journey.js"
 * @import { Roll } from "page/rules.js"
 * @import { Instance } from "page/scene.js"
 *
 * @typedef {object} Frame Packages go by their numbers, with 0 for none.
 * @property {number} die
 * @property {Uint8Array} floor By cell.
 * @property {Uint8Array} load By face.
 * @property {number} left The packages that do not lie on their destinations.
 */

export class Timeline {
  /** @type {Roll[]} */
  rolls = [];
  /** @type {Frame[]} One more than there are rolls. */
  frames = [];
  /** Changes whenever the rolls do. */
  revision = 0;
  /** @type {{ revision: number, all: Journey[] } | undefined} */
  #journeys;

  /**
   * @param {Instance} instance
   * @param {string} name
   * @param {string} fault Why the plan ends early, if it does.
   */
  constructor(instance, name = "", fault = "") {
    this.instance = instance;
    this.name = name;
    this.fault = fault;
    const floor = new Uint8Array(rules.stride ** 2);
    instance.jobs.forEach((job, i) => (floor[job.start] = i + 1));
    const left = instance.jobs.filter((job) => job.start !== job.destination).length;
    this.frames.push({ die: rules.origin, floor, load: new Uint8Array(rules.faces.length), left });
  }

  /** @returns {number} */
  get length() {
    return this.rolls.length;
  }

  /** @returns {Journey[]} By package, as the instance's jobs are. */
  get journeys() {
    if (this.#journeys?.revision !== this.revision) {
      this.#journeys = { revision: this.revision, all: journeysOf(this.instance, this.frames) };
    }
    return this.#journeys.all;
  }

  /**
   * Why `roll` may not follow the first `time` rolls; empty if it may.
   * @param {Roll} roll
   * @param {number} time
   * @returns {string}
   */
  objection(roll, time) {
    if (time >= rules.maxRolls) return `A plan has at most ${rules.maxRolls} rolls.`;
    const cell = neighbour(this.instance.size, this.frames[time].die, roll);
    return cell === undefined ? "The die cannot leave the board." : "";
  }

  /** @param {Roll} roll One that meets no objection. */
  push(roll) {
    const last = this.frames[this.length];
    const die = neighbour(this.instance.size, last.die, roll) ?? last.die;
    const [floor, load] = [last.floor.slice(), last.load.slice()];
    roll.turns.forEach((turned, face) => (load[turned] = last.load[face]));
    const [lifted, dropped] = [floor[die], load[rules.swappingFace]];
    [floor[die], load[rules.swappingFace]] = [dropped, lifted];
    /** @type {(id: number) => number} */
    const belongs = (id) => Number(this.instance.jobs[id - 1]?.destination === die);
    this.frames.push({ die, floor, load, left: last.left + belongs(lifted) - belongs(dropped) });
    this.rolls.push(roll);
    this.revision++;
  }

  /**
   * Keeps the first `time` rolls and puts `tail` after them.
   * @param {number} time
   * @param {Roll[]} tail
   * @returns {Roll[]} The rolls that `tail` replaces.
   */
  splice(time, tail) {
    const removed = this.rolls.splice(time);
    this.frames.splice(time + 1);
    this.revision++;
    for (const roll of tail) this.push(roll);
    return removed;
  }

  /**
   * The contest's score of the first `time` rolls.
   * @param {number} time
   * @returns {number}
   */
  score(time) {
    return rules.baseScore + time + rules.penalty * this.frames[time].left;
  }

  /**
   * How many of the first `time` rolls land on each cell.
   * @param {number} time
   * @returns {Uint16Array}
   */
  visits(time) {
    const visits = new Uint16Array(rules.stride ** 2);
    for (let i = 1; i <= time; i++) visits[this.frames[i].die]++;
    return visits;
  }
}
