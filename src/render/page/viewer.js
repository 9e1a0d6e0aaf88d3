// The page's state, and all that the reader can do to it.

import { HandPlan } from "page/hand.js";
import { neighbour, rules } from "page/rules.js";

/** @import { Scene } from "page/scene.js" */

/** In rolls per second. */
export const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 300, 1000];

export class Viewer {
  time = 0;
  selected = 0;
  heat = false;
  lines = false;
  playing = false;
  speed = SPEEDS.indexOf(10);
  /** Why the last roll by hand was refused. */
  notice = "";
  /** @type {HandPlan | undefined} The plan being played by hand, which the first panel shows. */
  hand;
  /** The part of a roll that playback has run ahead of `time`. */
  #carry = 0;

  /** @param {Scene} scene */
  constructor({ instance, plans, roll }) {
    this.instance = instance;
    this.plans = [...plans];
    /** The plan in each panel. */
    this.shown = plans.length > 1 ? [0, 1] : [0];
    if (plans.length === 0) {
      this.hand = new HandPlan(instance, "By hand");
      this.plans.push(this.hand);
    }
    this.seek(roll);
  }

  /** @returns {number} The length of the longest plan on show. */
  get end() {
    return Math.max(...this.shown.map((index) => this.plans[index].length));
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(0, Math.min(time, this.end));
    this.playing = false;
    this.notice = "";
  }

  togglePlay() {
    if (!this.playing && this.time === this.end) this.time = 0;
    this.playing = !this.playing;
  }

  /** @param {number} seconds The time that playback has run since the last call. */
  advance(seconds) {
    const rolls = this.#carry + seconds * SPEEDS[this.speed];
    this.#carry = rolls % 1;
    this.seek(this.time + Math.floor(rolls));
    this.playing = this.time < this.end;
  }

  /** @param {number} index */
  setSpeed(index) {
    this.speed = Math.max(0, Math.min(index, SPEEDS.length - 1));
  }

  /** @param {number} id Wraps around, through 0 for none. */
  select(id) {
    const choices = this.instance.jobs.length + 1;
    this.selected = (id + choices) % choices;
  }

  /**
   * @param {number} side
   * @param {number} index
   */
  choose(side, index) {
    this.shown[side] = index;
    if (side === 0) this.hand = undefined;
    this.seek(this.time);
  }

  /**
   * A click on a cell rolls the die there by hand, or else selects the package that lies there or
   * is bound for it.
   * @param {number} side
   * @param {number} cell
   */
  touch(side, cell) {
    const plan = this.plans[this.shown[side]];
    const { die, floor } = plan.frames[Math.min(this.time, plan.length)];
    const roll = rules.rolls.find((each) => neighbour(this.instance.size, die, each) === cell);
    if (roll && plan === this.hand) {
      this.roll(roll.letter);
    } else {
      const id = floor[cell] || this.instance.jobs.findIndex((job) => job.destination === cell) + 1;
      this.select(id === this.selected ? 0 : id);
    }
  }

  /** Hand play goes on from the moment on show, with the plan that it leaves beside it. */
  toggleHand() {
    const plan = this.plans[this.shown[0]];
    this.seek(Math.min(this.time, plan.length));
    if (plan instanceof HandPlan) {
      this.hand = this.hand ? undefined : plan;
      return;
    }
    const number = this.plans.filter((each) => each instanceof HandPlan).length + 1;
    this.hand = new HandPlan(this.instance, number > 1 ? `By hand ${number}` : "By hand");
    this.hand.splice(0, plan.rolls.slice(0, this.time));
    this.shown = [this.plans.push(this.hand) - 1, this.shown[0]];
  }

  /** @param {string} letter */
  roll(letter) {
    const roll = rules.rolls.find((each) => each.letter === letter);
    if (!roll || !this.hand) return;
    const time = Math.min(this.time, this.hand.length);
    const objection = this.hand.objection(roll, time);
    if (!objection) this.hand.play(roll, time);
    this.seek(objection ? time : time + 1);
    this.notice = objection;
  }

  undo() {
    if (this.hand) this.seek(this.hand.undo());
  }
}
